import { expect, type Locator } from '@playwright/test';
import { git } from '#e2e/support/folders.ts';
import { addRemote, commitFiles, initRepository, pushFromElsewhere, writeHook } from '#e2e/support/git.ts';
import { DIALOG, expectAccessible } from './support/accessibility.ts';
import type { AppWindow } from './support/app-window.ts';
import { test } from './support/fixtures.ts';
import { writeCall } from './support/script.ts';

const NO_BUILDS = { '.greenloop/build.yml': 'builds:\n  ok:\n    command: node --version\n    manual: true\n' };

/** Sixty lines, with CRLF and no final newline, of which those named are changed. */
function prices(...changed: number[]): string {
  const line = (row: number) => `export const price${row} = ${changed.includes(row) ? 'null' : row};`;
  return Array.from({ length: 60 }, (_, row) => line(row)).join('\r\n');
}

const group = (app: AppWindow, name: string): Locator => app.page.getByRole('group', { name, exact: true });
const newText = (app: AppWindow): Locator => app.page.locator('.editor.modified');

test.beforeEach(({ shop }) => {
  shop.write({ ...NO_BUILDS, 'prices.ts': prices() });
  initRepository(shop.root);
});

test('hunks are staged, discarded and brought back, and a commit gets past its hook', async ({
  start,
  shop,
  model,
}) => {
  shop.write({ 'prices.ts': prices(0, 30, 59), 'notes.md': 'Later.\n' });
  writeHook(shop.root, 'commit-msg', 'grep -q SHOP-1 "$1" || { echo "<b>Name a ticket</b>"; exit 1; }');
  model.push({ text: 'Drop the first price' });
  const app = await start();
  await app.trust();
  const panel = app.region('Git');

  await app.button(/^Modified prices\.ts/, panel).click();
  await app.button('Stage hunk', group(app, 'Hunk 1 of 3')).click();
  await expect(group(app, 'Staged')).toContainText('prices.ts');
  expect(git(shop.root, 'show', ':prices.ts')).toBe(prices(0));

  await app.button('Inline').click();
  await app.button('Discard hunk', group(app, 'Hunk 1 of 2')).click();
  await expect(group(app, 'Hunk 1 of 1')).toBeVisible();
  expect(shop.read('prices.ts')).toBe(prices(0, 59));
  await app.page.setViewportSize({ width: 480, height: 860 });
  await expect.poll(async () => (await app.toasts.boundingBox())?.y).toBeGreaterThan(700);
  await app.button('Undo', app.toasts).click();
  await app.page.setViewportSize({ width: 1360, height: 860 });
  await expect(group(app, 'Hunk 2 of 2')).toBeVisible();
  expect(shop.read('prices.ts')).toBe(prices(0, 30, 59));

  const message = panel.getByRole('textbox', { name: 'Commit message' });
  await app.button('Draft a message with the model').click();
  await expect(message).toHaveValue('Drop the first price');
  await app.button('Commit 1 file').click();
  await expect(panel.getByRole('log')).toHaveText('<b>Name a ticket</b>');
  await expectAccessible(app.page, '[aria-label=Git]', { minorToo: true });
  await expectAccessible(app.page, 'main');
  await message.fill('SHOP-1 Drop the first price');
  await message.press('ControlOrMeta+Enter');
  await expect(message).toHaveValue('');
  expect(git(shop.root, 'show', 'HEAD:prices.ts')).toBe(prices(0));

  await app.button('Discard all').click();
  await app.button('Discard', app.dialog('Discard the changes to 2 files?')).click();
  await expect(panel).toContainText('No uncommitted changes');
  await app.page.reload();
  await app.button('Undo the discard of 2 files').click();
  await expect(group(app, 'Not staged')).toContainText(/prices\.ts.*notes\.md/);
  expect(shop.read('prices.ts')).toBe(prices(0, 30, 59));
});

test('a rejected push is pulled and merged, a branch is published, and history shows it', async ({ start, shop }) => {
  const remote = addRemote(shop.root);
  pushFromElsewhere(remote, { 'prices.ts': prices(1) });
  commitFiles(shop.root, { 'prices.ts': prices(2) }, 'Drop the third price');
  const app = await start();
  await app.trust();
  const panel = app.region('Git');

  await expect(panel.getByRole('img', { name: '1 commit ahead' })).toBeVisible();
  await app.button('Push').click();
  await expect(panel.getByRole('alert')).toContainText('Pull, then push again');
  await app.button('Pull').click();
  await expect(panel).toContainText('Under way: git merge. Resolve the conflicts');
  await expect(app.button('Commit the merge')).toBeDisabled();
  await app.button(/^In conflict prices\.ts/, panel).click();
  await expect(newText(app)).toContainText('<<<<<<<');
  shop.write({ 'prices.ts': prices(1, 2) });
  await app.button('Stage').click();
  await expect(group(app, 'Staged')).toContainText('prices.ts');
  await app.button('Commit the merge').click();
  await expect(panel).toContainText('No uncommitted changes');

  await app.button('Branch: main').click();
  await app.page.keyboard.type('new prices');
  await expect(app.button('Create branch “new-prices”')).toBeVisible();
  await expectAccessible(app.page, DIALOG);
  await app.page.keyboard.press('Enter');
  await app.button('Publish').click();
  await expect(app.button('Pull')).toBeVisible();
  expect(git(remote, 'show', 'new-prices:prices.ts')).toBe(prices(1, 2));
  await app.button('Branch: new-prices').click();
  await app.button(/^main /, app.dialog('Switch branch')).click();
  await expect(app.button('Branch: main')).toBeVisible();

  await app.button('History', panel).click();
  await expect(app.page.getByRole('heading', { name: /^Merge branch 'main'/ })).toBeVisible();
  await app.button(/^Drop the third price/).click();
  await expect(newText(app)).toContainText(/price1\s=\s1;.*price2\s=\snull/);
  await expectAccessible(app.page, 'main');

  await expect(newText(app)).toContainText(/\d+ hidden lines/);
  await (await app.openSettings('Appearance')).getByRole('radio', { name: 'Русский' }).click();
  await expect(newText(app)).toContainText(/скрыт/i);
});

test("the filter shows one chat's files, and staging all takes only those", async ({ start, shop, model }) => {
  shop.write({ 'mine.md': 'Mine.\n' });
  model.push({ calls: [writeCall('notes.md', 'Prices are in cents.\n')] }, { text: 'Written.' });
  const app = await start();
  await app.trust();
  await app.send('Write some notes');
  await expect(group(app, 'Not staged')).toContainText(/mine\.md.*notes\.md/);

  await app.button('Filter by chat').click();
  await app.page.getByRole('menuitemradio', { name: 'Write some notes' }).click();
  await expect(group(app, 'Not staged')).not.toContainText('mine.md');
  await app.button('Stage all').click();
  await expect(group(app, 'Staged')).toContainText('notes.md');
  expect(git(shop.root, 'status', '--porcelain')).toBe('A  notes.md\n?? mine.md\n');
  await app.button('Show just its edits').click();
  await expect(app.page.locator('.view-lines')).toHaveText(/cents/);
  await expect(app.page.locator('.line-delete')).toHaveCount(0);
  await app.button('Clear the filter').click();
  await expect(group(app, 'Not staged')).toContainText('mine.md');
});
