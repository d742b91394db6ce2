import { expect, type Locator, type Page } from '@playwright/test';

/** The window as a user finds things in it: by role and by English name. */
export class AppWindow {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  button(name: string | RegExp, within: Locator | Page = this.page): Locator {
    return within.getByRole('button', { name, exact: true });
  }

  region(name: string | RegExp): Locator {
    return this.page.getByRole('region', { name, exact: true });
  }

  dialog(name: string | RegExp): Locator {
    return this.page.getByRole('dialog', { name, exact: true });
  }

  tab(name: string | RegExp): Locator {
    return this.page.getByRole('tab', { name, exact: true });
  }

  job(name: string): Locator {
    return this.page.getByRole('listitem', { name, exact: true });
  }

  get feed(): Locator {
    return this.region('Conversation');
  }

  get approval(): Locator {
    return this.region('The agent asks for approval');
  }

  get messageBox(): Locator {
    return this.page.getByRole('textbox', { name: 'Message', exact: true });
  }

  get statusBar(): Locator {
    return this.page.getByRole('contentinfo');
  }

  get toasts(): Locator {
    return this.region('Notifications');
  }

  get terminal(): Locator {
    return this.page.locator('.xterm-rows');
  }

  async expectState(job: string, state: string): Promise<void> {
    await expect(this.job(job).getByRole('img').first()).toHaveAccessibleName(state);
  }

  async trust(): Promise<void> {
    await this.button('Trust and run').click();
    await expect(this.dialog(/^Trust/)).toBeHidden();
  }

  async send(text: string): Promise<void> {
    await this.messageBox.fill(text);
    await this.messageBox.press('Enter');
  }

  async openChat(title: string): Promise<void> {
    await this.region('Chats').getByTitle(title, { exact: true }).click();
  }

  async chooseMode(mode: string): Promise<void> {
    await this.button(/^Mode:/).click();
    await this.page.getByRole('menuitemradio', { name: new RegExp(`^${mode}`) }).click();
  }

  async switchAutofixOn(): Promise<void> {
    await this.page.getByRole('switch', { name: 'Autofix' }).click();
    await this.button('Errors only').click();
    await expect(this.page.getByRole('switch', { name: 'Autofix' })).toBeChecked();
  }

  async openSettings(page: string): Promise<Locator> {
    await this.button('Settings').click();
    await this.tab(page).click();
    return this.dialog('Settings');
  }

  /** Drags over the terminal's line that holds `text`. */
  async selectOutput(text: string): Promise<void> {
    const line = this.terminal.locator('> div', { hasText: text });
    await expect(line).toBeVisible();
    // The rows are drawn anew at every change, so one may be gone by the time it is measured.
    await expect(async () => {
      const box = await line.boundingBox();
      if (!box) throw new Error(`“${text}” is not on the screen.`);
      const middle = box.y + box.height / 2;
      await this.page.mouse.move(box.x + 1, middle);
      await this.page.mouse.down();
      await this.page.mouse.move(box.x + box.width * 0.7, middle, { steps: 3 });
      await this.page.mouse.up();
    }).toPass();
  }
}
