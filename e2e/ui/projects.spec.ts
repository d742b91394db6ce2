import { globSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import { commitAll, writeFiles } from '#e2e/support/folders.ts';
import { DIALOG, expectAccessible } from './support/accessibility.ts';
import { removeConfiguration, TYPES_BUILD, test } from './support/fixtures.ts';
import { CART, freePort } from './support/script.ts';

const CONFIG = '.greenloop/build.yml';

test('nothing runs until it is trusted, and a changed command is confirmed again', async ({ start, shop }) => {
  const app = await start();
  await app.button('Not now').click();
  await app.expectState('types', 'not run');
  await expect(app.button('Run types')).toBeDisabled();
  await app.button('Review').click();
  await app.trust();
  await app.expectState('types', 'passed');

  shop.write({ [CONFIG]: `builds:\n${TYPES_BUILD}  lint:\n    command: node --version\n    env: { STRICT: "1" }\n` });
  const dialog = app.dialog('Commands changed in “shop”');
  await expect(dialog.getByRole('listitem')).toHaveText([/lint.*node --version.*STRICT=1/]);
  await app.page.keyboard.press('Escape');
  await app.expectState('lint', 'not run');
  await app.button('Review').click();
  await app.button('Confirm', dialog).click();
  await app.expectState('lint', 'passed');
});

test('an answer holds only for the commands that were listed', async ({ start, shop }) => {
  const app = await start();
  await expect(app.dialog(/^Trust/)).toContainText('typescript/bin/tsc');
  shop.write({ [CONFIG]: 'builds:\n  types: node --version\n' });
  await app.trust();
  const dialog = app.dialog('Commands changed in “shop”');
  await expect(dialog.getByRole('listitem')).toHaveText([/node --version/]);

  await app.button('Confirm').focus();
  shop.write({ [CONFIG]: 'builds:\n  types: node --version\n  more: node --help\n' });
  await expect(dialog).toContainText('2 commands');
  await expect(dialog).toBeFocused();
  await app.page.keyboard.press('Enter');
  await app.button('Not now').click();
  await app.expectState('types', 'not run');
  await app.expectState('more', 'not run');
});

test('broken YAML is named with its line, and the last good builds stay', async ({ start, shop }) => {
  const app = await start();
  await app.trust();
  shop.write({ [CONFIG]: `builds:\n${TYPES_BUILD}\tlint: eslint .\n` });
  await expect(app.region('Builds').getByRole('alert')).toContainText('.greenloop/build.yml, line 5');
  await app.expectState('types', 'passed');
  await app.button('Go to line 5').click();
  await expect(app.page.locator('.view-lines')).toContainText('lint: eslint .');
  await expect(app.page.locator('.active-line-number')).toHaveText('5');

  shop.write({ [CONFIG]: `builds:\n${TYPES_BUILD}` });
  await expect(app.region('Builds').getByRole('alert')).toBeHidden();
  await expect(app.page.locator('.view-lines')).not.toContainText('eslint');
});

test('detected builds run, "Customize" writes them down, and Git lists what changed', async ({ start, shop }) => {
  removeConfiguration(shop);
  commitAll(shop.root);
  const app = await start();
  await expect(app.dialog('Trust “shop”?')).toContainText('tsc --noEmit');
  await app.trust();
  await app.expectState('typecheck', 'passed');
  await expect(app.region('Git')).toContainText(/main.*No uncommitted changes/);

  await app.button('Customize').click();
  await expect(app.page.locator('.view-lines')).toContainText('typecheck');
  expect(shop.read(CONFIG)).toContain('typecheck');
  await expect(app.button('Customize')).toBeHidden();

  shop.edit(CART, 'In cents', 'In pence');
  await app.button(/^Modified cart\.ts/, app.region('Git')).click();
  await expect(app.page.locator('.editor.modified')).toContainText('In pence');
});

test('a project is not green once its failing build is stopped', async ({ start, shop }) => {
  shop.write({
    [CONFIG]: `builds:\n${TYPES_BUILD}  slow:\n    command: node slow.cjs\n    watch: [slow.cjs]\n`,
    'slow.cjs': 'process.exit(1);',
  });
  const app = await start();
  await app.trust();
  await expect(app.button('A build is failing shop')).toBeVisible();
  shop.write({ 'slow.cjs': 'setInterval(() => {}, 1000);' });
  await app.button('Stop slow').click();
  await app.expectState('slow', 'not checked');
  await expect(app.button('Not checked yet shop')).toBeVisible();
});

test('a project whose folder is gone says so once, and is not green', async ({ start, shop }) => {
  test.skip(process.platform === 'win32', 'Windows does not move a folder that is being watched.');
  removeConfiguration(shop);
  const app = await start();
  await app.trust();
  await expect(app.button('Green shop')).toBeVisible();
  renameSync(shop.root, `${shop.root} moved`);
  await expect(app.button('Needs you shop')).toBeVisible();
  await expect(app.region('Builds').getByRole('alert')).toHaveText([/does not exist/]);
});

test('a folder that cannot be opened at the start is explained on the welcome screen', async ({ start, home }) => {
  const first = await start();
  await first.trust();
  await first.stop();
  const [database] = globSync('greenloop/**/project.db', { cwd: home });
  writeFileSync(path.join(home, database!), 'This is no database, and long enough to be read as one.'.repeat(100));
  for (const journal of globSync('greenloop/**/project.db-*', { cwd: home })) rmSync(path.join(home, journal));

  const app = await start();
  await expect(app.toasts).toContainText('Greenloop cannot open its data');
  await expect(app.button('Open folder…')).toBeVisible();
});

test.describe('in a browser', () => {
  test.skip(({ front }) => front !== 'browser', 'The desktop window has native dialogs, and no socket.');

  test('folders open from the dialog and the recent list, side by side', async ({ start, home }) => {
    writeFiles(path.join(home, 'work', 'api'), { [CONFIG]: 'builds:\n  check: node missing.js\n' });
    const app = await start();
    await app.trust();
    await app.button('Open a project').click();
    const dialog = app.dialog('Open a folder');
    await dialog.getByLabel('Path').fill(path.join(home, 'nowhere'));
    await app.page.keyboard.press('Enter');
    await expect(dialog).toContainText('nowhere does not exist.');
    await expectAccessible(app.page, DIALOG);
    await dialog.getByLabel('Path').fill('');
    await app.button('work', dialog).click();
    await app.button('api', dialog).click();
    await app.button('Open', dialog).click();
    await app.trust();

    await expect(app.button('A build is failing api')).toHaveAttribute('aria-current', 'true');
    await app.button('Green shop').click();
    await app.expectState('types', 'passed');
    await app.button('Close shop').click();
    await app.expectState('check', 'failed');
    await app.button('Close api').click();
    await expect(app.page.getByRole('heading', { name: 'Greenloop' })).toBeVisible();

    const dataTransfer = await app.page.evaluateHandle(() => {
      const data = new DataTransfer();
      data.items.add(new File([], 'folder'));
      return data;
    });
    await app.page.dispatchEvent('main', 'dragenter', { dataTransfer });
    await expect(app.page.getByText('In a browser, folders are opened from a dialog')).toBeVisible();
    await app.page.dispatchEvent('main', 'drop', { dataTransfer });
    await app.button('Choose it…', app.toasts).click();
    await app.button('Cancel', dialog).click();

    await app.button(/^shop/, app.region('Recent')).click();
    await app.expectState('types', 'passed');
  });

  test('the token leaves the address, and a missing one, a stale one and a lost connection are each explained', async ({
    start,
    context,
  }) => {
    const port = await freePort();
    const app = await start({ port });
    await app.trust();
    await expect(app.page).toHaveURL(`http://127.0.0.1:${port}/`);

    const other = await context.newPage();
    await other.goto(app.page.url());
    await expect(other.getByRole('heading')).toHaveText('This address has no token');
    await other.goto(`${app.page.url()}?token=stale`);
    await expect(other.getByRole('heading')).toHaveText('This token is not valid');

    await app.stop();
    await expect(app.page.getByRole('alert')).toContainText('The connection was lost');
    await app.send('Anyone there?');
    await expect(app.toasts).toContainText('The connection to Greenloop was lost.');
    await expectAccessible(app.page);
    await expect(app.messageBox).toHaveValue('Anyone there?');
  });

  test('after a dropped connection the window catches up on what it missed', async ({ start, page, model }) => {
    let online = true;
    let cut = async () => {};
    await page.routeWebSocket(/\/socket/, async (socket) => {
      if (!online) return socket.close();
      socket.connectToServer();
      cut = () => socket.close();
    });
    await page.route(
      ({ pathname }) => pathname === '/',
      (route) => (online ? route.continue() : route.abort()),
    );
    const reply = Promise.withResolvers<void>();
    model.push({ text: 'Looking.', hold: reply.promise, calls: [{ name: 'list_files' }] }, { text: 'Found them.' });
    const app = await start();
    await app.trust();
    await app.send('List the files');
    await expect(app.feed).toContainText('Looking.');

    online = false;
    await cut();
    await expect(page.getByRole('alert')).toContainText('The connection was lost');
    reply.resolve();
    await expect.poll(() => model.requests.length).toBe(2);
    online = true;
    await expect(app.feed.getByRole('article', { name: 'The agent’s reply' })).toHaveText(['Looking.', 'Found them.']);
    await expect(page.getByRole('alert')).toBeHidden();
  });
});
