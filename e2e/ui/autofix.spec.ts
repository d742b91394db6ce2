import { expect } from '@playwright/test';
import { test } from './support/fixtures.ts';
import { BROKEN, CART, completionCall, editCall, SOUND } from './support/script.ts';

test('a saved type error turns red, is fixed by the model, turns green and shows its diff', async ({
  start,
  shop,
  model,
}) => {
  const app = await start();
  await expect(app.dialog('Trust “shop”?')).toContainText('node node_modules/typescript/bin/tsc');
  await app.trust();
  await app.expectState('types', 'passed');
  await app.switchAutofixOn();
  await expect(app.statusBar).toContainText('all builds are green');
  // A quiet time that no machine is slow enough to sit out.
  await app.button(/^Autofix/, await app.openSettings('Automation')).click();
  await app.dialog('Autofix').getByLabel('Quiet time, seconds').fill('3600');
  await app.button('Close', app.dialog('Autofix')).click();
  await app.button('Close', app.dialog('Settings')).click();

  const reply = Promise.withResolvers<void>();
  model.push({
    reasoning: 'The interface declares price.',
    text: 'The field is called **price**.',
    hold: reply.promise,
    calls: [editCall(BROKEN, SOUND), completionCall('Used the right field.')],
  });
  shop.edit(CART, SOUND, BROKEN);
  await app.expectState('types', 'failed');
  await expect(app.button('1 error', app.job('types'))).toBeVisible();
  await expect(app.statusBar).toContainText(/starting in 3\d{3} s/);
  await app.button('Start now').click();

  await expect(app.tab(/Autofix: types$/)).toHaveAttribute('aria-selected', 'true');
  await expect(app.feed.getByRole('figure', { name: 'build.log' })).toContainText(/src\/cart\.ts:9:\d+: error TS2339/);
  await expect(app.feed.locator('strong')).toHaveText('price');
  await expect(app.statusBar).toContainText('attempt 1 on types, 1 of 1 error left');
  await expect(app.feed).not.toContainText('The interface declares price.');
  await app.button('Reasoning').click();
  await expect(app.feed).toContainText('The interface declares price.');
  reply.resolve();

  await expect(app.toasts).toContainText('shop is green');
  await expect(app.region('Edit src/cart.ts')).toContainText(SOUND);
  await expect(app.region('Attempt 1')).toContainText('Fixed');
  await app.expectState('types', 'passed');
  await expect(app.button('passed types', app.region('The agent says it is done'))).toBeVisible();

  expect(shop.read(CART)).toContain(SOUND);

  await app.button('View diff', app.region('Autofix fixed “types”')).click();
  await expect(app.tab('cart.ts diff')).toBeVisible();
  await expect(app.page.locator('.editor.original .view-lines').first()).toContainText('item.cost');
  await expect(app.page.locator('.editor.modified .line-insert').first()).toBeAttached();
  await expect(app.page.locator('.monaco-diff-editor')).toHaveClass(/side-by-side/);
  await app.button('Inline').click();
  await expect(app.page.locator('.monaco-diff-editor')).not.toHaveClass(/side-by-side/);
});

test('a task that gets nowhere is undone and needs the user, who retries it', async ({ start, shop, model }) => {
  shop.edit(CART, SOUND, BROKEN);
  const before = shop.read(CART);
  model.push(
    { calls: [editCall('/** In cents. */', '/** In pence. */'), completionCall('Fixed it.')] },
    { calls: [completionCall('It is fixed.')] },
    { calls: [completionCall('It really is.')] },
  );
  const app = await start();
  await app.trust();
  await app.messageBox.fill('half a thought');
  await app.switchAutofixOn();

  const note = app.job('types').getByRole('group', { name: 'Needs you' });
  await expect(note).toContainText('3 attempts in a row made nothing better.');
  await expect(app.statusBar).toContainText('Needs you: types');
  expect(shop.read(CART)).toBe(before);
  // The user was typing, so the chat did not come forward.
  await expect(app.tab(/Autofix: types$/)).toHaveAttribute('aria-selected', 'false');
  await expect(app.messageBox).toHaveValue('half a thought');

  await app.button('Open chat', note).click();
  const ending = app.region('Autofix could not fix “types”');
  await expect(ending.getByRole('listitem')).toHaveText([/1.*Unchanged/, /2.*Unchanged/, /3.*Unchanged/]);
  await expect(app.button('failed types 1 error', app.region('The agent says it is done').last())).toBeVisible();
  await expect(app.feed).toContainText('1 file put back');

  model.push({ calls: [editCall(BROKEN, SOUND), completionCall('Used the right field.')] });
  await app.button('Retry', note).click();
  await expect(app.region('Autofix fixed “types”')).toBeVisible();
  await expect(note).toBeHidden();
  await app.expectState('types', 'passed');
});
