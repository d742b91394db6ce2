import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import { done, edit } from '#e2e/support/replies.ts';
import { DIALOG, expectAccessible } from './support/accessibility.ts';
import { test } from './support/fixtures.ts';

test('the palette finds commands, chats and files, and the shortcuts work without it', async ({ start, model }) => {
  model.push({ text: 'In cents.' });
  const app = await start();
  const { keyboard } = app.page;
  const palette = app.dialog('Commands');
  const choose = async (typed, title) => {
    await keyboard.press('ControlOrMeta+K');
    await expect(palette.getByRole('combobox')).toBeFocused();
    await keyboard.type(typed);
    await expect(palette.getByRole('option', { selected: true })).toContainText(title);
    await keyboard.press('Enter');
    await expect(palette).toBeHidden();
  };
  await app.trust();
  await app.send('How are prices kept?');
  await expect(app.feed).toContainText('In cents.');

  await choose('receipt', 'src/receipt.ts');
  await expect(app.tab(/^receipt.ts/)).toHaveAttribute('aria-selected', 'true');
  await keyboard.press('ControlOrMeta+Shift+X');
  await keyboard.press('ControlOrMeta+Shift+O');
  await expect(app.page.getByRole('tab')).toHaveText([/How are prices/, /New chat/]);
  await choose('KEPT prices', 'How are prices kept?');
  await expect(app.messageBox).toBeFocused();
  await choose('mode plan', 'Mode: Plan');
  await expect(app.button('Mode: Plan')).toBeVisible();
  await choose('switch autofix', 'Switch autofix on');
  await app.button('Close', app.dialog('Switch autofix on')).click();
  await choose('theme dark', 'Theme: Dark');
  await expect(app.page.locator('html')).toHaveAttribute('data-theme', 'dark');

  await keyboard.press('ControlOrMeta+Comma');
  const settings = app.dialog('Settings');
  await expect(settings.getByRole('searchbox')).toBeFocused();
  await keyboard.type('editor command');
  await expect(settings.getByRole('tab')).toHaveText(['Builds and editor']);
  await expect(settings.getByRole('textbox', { name: 'Editor command' })).toBeVisible();
  await settings.getByRole('searchbox').fill('zzz');
  await expect(settings).toContainText('No setting matches.');
});

test('the sample project goes from the welcome screen to a first fix', async ({ start, model, home }) => {
  model.push(done(edit('src/split.js', '() => share', '(_, index) => share + (index < cents % people ? 1 : 0)')));
  const app = await start();
  await app.trust();
  await app.page.keyboard.press('ControlOrMeta+K');
  await expect(app.dialog('Commands')).toBeVisible();
  await expectAccessible(app.page, DIALOG);
  await app.page.getByRole('option', { name: 'Close shop' }).click();
  await expect(app.region('Recent')).toBeVisible();
  await expectAccessible(app.page);
  await app.button('Try a sample project').click();
  await app.trust();
  await app.expectState('test', 'failed');
  await app.button('Switch autofix on and fix “test”').click();
  await app.button('Errors only').click();
  await app.expectState('test', 'passed');
  expect(model.requests[0].messages[0].text).toContain('the first people pay');
  expect(readFileSync(path.join(home, 'greenloop-sample', 'src', 'split.js'), 'utf8')).toContain('cents % people');
});
