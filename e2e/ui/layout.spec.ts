import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import { commitAll } from '#e2e/support/folders.ts';
import { test } from './support/fixtures.ts';
import { BROKEN, CART, commandCall, completionCall, editCall, SOUND } from './support/script.ts';

async function expectAccessible(page: Page): Promise<void> {
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await expect(page.locator('html')).toHaveCSS('color-scheme', colorScheme);
    // The legacy mode needs no second page, which Electron cannot open.
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ['violations'] })
      .analyze();
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect
      .soft(
        serious.flatMap(({ id, nodes }) =>
          nodes.map(({ html, failureSummary }) => `${colorScheme} ${id}: ${html} ${failureSummary}`),
        ),
      )
      .toEqual([]);
  }
}

test('axe finds nothing serious in either theme', async ({ start, shop, model }) => {
  commitAll(shop.root);
  shop.edit(CART, SOUND, BROKEN);
  model.push(
    {
      reasoning: 'Hm.',
      text: 'Use `price`:\n\n```ts\nconst a: Item = f(1, "b"); // c\n```',
      calls: [commandCall('node tools/other.js')],
    },
    { calls: [editCall(BROKEN, SOUND), completionCall('Done.')] },
  );
  const app = await start();
  await expect(app.dialog('Trust “shop”?')).toBeVisible();
  await expectAccessible(app.page);
  await app.trust();
  await app.button('1 error').click();
  await expect(app.button('Send')).toBeVisible();
  await expectAccessible(app.page);

  await app.tab('New chat').click();
  await app.switchAutofixOn();
  await expect(app.approval).toBeVisible();
  await expectAccessible(app.page);
  await app.button('Reject').click();
  await expect(app.region('Autofix fixed “types”')).toBeVisible();
  await expectAccessible(app.page);

  await app.button('View diff').last().click();
  await expect(app.page.locator('.line-insert').first()).toBeAttached();
  await expectAccessible(app.page);
  await app.openSettings('Model');
  await expectAccessible(app.page);
});

test('panels resize and collapse, tabs close from the keyboard, and both are remembered', async ({ start }) => {
  const app = await start();
  await app.trust();
  const side = (name: string) => app.page.getByRole('complementary', { name });
  const width = async () => Math.round((await side('Builds and Git').boundingBox())?.width ?? 0);
  const first = await width();
  await app.page.getByRole('separator', { name: 'Builds and Git' }).press('ArrowLeft');
  await expect.poll(width).toBeGreaterThan(first + 20);
  const widened = await width();

  await app.button('passed types').click();
  await app.button('Open build.yml').click();
  await app.tab('build.yml').press('Delete');
  await expect(app.tab('types')).toBeFocused();
  await app.page.keyboard.press('ControlOrMeta+b');
  await app.button('Builds and Git').click();
  await expect(app.button('passed types', app.region('State of the builds'))).toBeVisible();

  await app.page.reload();
  await expect(app.page.getByRole('tablist', { name: 'Open tabs' }).getByRole('tab')).toHaveText(['New chat', 'types']);
  await expect(side('Projects and chats')).toBeHidden();
  await app.button('Builds and Git').click();
  await expect.poll(async () => Math.abs((await width()) - widened)).toBeLessThan(3);
});

test('at 480 px the sides are drawers, and the builds stay in sight', async ({ start, shop, model }) => {
  shop.edit(CART, SOUND, BROKEN);
  model.push({ calls: [commandCall(`node tools/other.js --name=${'long'.repeat(40)}`)] });
  const app = await start();
  await app.trust();
  await app.page.setViewportSize({ width: 480, height: 860 });
  await expect(app.button('failed types 1 error', app.region('State of the builds'))).toBeInViewport({ ratio: 1 });
  await app.send('Run it');
  for (const name of ['Approve', 'Reject', 'Stop', 'Mode: Auto', 'Settings']) {
    await expect(app.button(name)).toBeInViewport({ ratio: 1 });
  }

  await app.button('Builds and Git').click();
  await app.button('1 error', app.dialog('Builds and Git')).click();
  await expect(app.dialog('Builds and Git')).toBeHidden();
  await expect(app.button('Send')).toBeInViewport({ ratio: 1 });
  await app.button('Projects and chats').click();
  await app.button(/Run it/, app.dialog('Projects and chats')).click();
  await expect(app.dialog('Projects and chats')).toBeHidden();
  await expect(app.approval).toBeVisible();

  await app.page.setViewportSize({ width: 1360, height: 860 });
  await expect(app.button('Run types')).toBeInViewport({ ratio: 1 });
  await expect(app.button('Open a project')).toBeInViewport({ ratio: 1 });
});
