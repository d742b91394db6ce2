import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import { expectAccessible } from './support/accessibility.ts';
import { TYPES_BUILD, test } from './support/fixtures.ts';
import { BROKEN, CART, freePort, SOUND, writeCall } from './support/script.ts';

const CONFIG = '.greenloop/build.yml';

test('the result view shows output and problems, jumps to a line and sends the selected ones', async ({
  start,
  shop,
  model,
}) => {
  shop.edit(CART, SOUND, BROKEN);
  shop.edit('src/receipt.ts', 'total(items)', 'total(items, 1)');
  shop.write({
    [CONFIG]: `builds:\n${TYPES_BUILD}  test:\n    command: node --test test/cart.js\n    needs: [types]\n    watch: ["src/**"]\n`,
    'tools/editor.cjs': "require('node:fs').writeFileSync(`${__dirname}/opened.txt`, process.argv[2]);",
  });
  model.push({ text: 'I see one error.' });
  const app = await start();
  await app.trust();
  await app.expectState('test', 'blocked');
  await app.button('failed types').click();
  await expect(app.terminal).toContainText("Property 'cost' does not exist");
  await app.page.getByRole('textbox', { name: 'Terminal of types' }).press('ControlOrMeta+K');
  await app.dialog('Commands').press('Escape');
  await app.tab('Warnings').click();
  await expect(app.page.getByRole('heading', { name: 'No warnings' })).toBeVisible();

  await app.button('2 errors').click();
  await app.page.getByRole('checkbox', { name: /cart\.ts/ }).press('ArrowDown');
  await expect(app.page.getByRole('checkbox', { name: /receipt\.ts/ })).toBeFocused();
  await app.button(/^src\/cart\.ts:9:/).click();
  await expect(app.page.locator('.view-lines')).toContainText('item.cost');
  await expect(app.page.locator('.active-line-number')).toHaveText('9');

  const settings = await app.openSettings('Builds and editor');
  await settings
    .getByLabel('Editor command')
    .fill(`node "${path.join(shop.root, 'tools', 'editor.cjs')}" {file}:{line}`);
  await app.page.keyboard.press('Escape');
  await expect(app.button('Open in editor')).toBeVisible();
  await app.tab('types').click();
  await app.button(/^src\/receipt\.ts:4:/).click();
  await expect
    .poll(() => existsSync(path.join(shop.root, 'tools', 'opened.txt')) && shop.read('tools/opened.txt'))
    .toMatch(/receipt\.ts:4$/);

  await app.page.getByRole('checkbox', { name: /receipt\.ts/ }).click();
  await app.button('Send').click();
  const log = app.feed.getByRole('figure', { name: 'build.log' });
  await expect(log).toContainText('TS2554');
  await expect(log).not.toContainText('TS2339');
  await expect(app.feed).toContainText('I see one error.');

  shop.edit(CART, BROKEN, SOUND);
  shop.edit('src/receipt.ts', 'total(items, 1)', 'total(items)');
  await expect(app.button('Tests: 2 passed, 0 failed, 0 skipped')).toBeVisible();
});

test('the heading leads to a failed build far down a long list, whose unknown output can be sent', async ({
  start,
  shop,
  model,
}) => {
  model.push({ text: 'No rule is needed.' });
  const passing = Array.from({ length: 12 }, (_, index) => `  part-${index}: node --version\n`).join('');
  shop.write({
    [CONFIG]: `builds:\n${passing}  last: node odd.js\n`,
    'odd.js': "console.log('ODD'); process.exitCode = 1;",
  });
  const app = await start();
  await app.trust();
  await app.button('1 failing', app.region('Builds')).click();
  await expect(app.tab('last')).toHaveAttribute('aria-selected', 'true');
  await expect(app.tab('Errors 1')).toHaveAttribute('aria-selected', 'true');
  await app.button('Fix parser').press('Enter');
  await expect(app.feed).toContainText('No rule is needed.');
  expect(model.requests[0]?.messages[0]?.text).toMatch(/build\.parser[^]*ODD/);
});

test('"Fix parser" sends the selection, and the stored output is parsed again', async ({ start, shop, model }) => {
  shop.write({
    [CONFIG]: 'builds:\n  prices:\n    command: node tools/prices.js\n    watch: ["tools/**"]\n',
    'tools/prices.js': "console.log(`run ${process.pid}`); console.log('ODD [src/cart.ts @ 4] price has no currency');",
  });
  const rule = String.raw`warning: ^ODD \[(?<file>\S+) @ (?<line>\d+)\] (?<message>.+)`;
  model.push({ calls: [writeCall('.greenloop/build.parser', `${rule}\n`)] }, { text: 'Added the rule.' });
  const app = await start();
  await app.trust();
  await app.button('passed prices').click();
  await app.selectOutput('ODD [src');
  const run = /run \d+/.exec(await app.terminal.innerText())?.[0];
  await app.button('Fix parser').click();

  await expect(app.feed).toContainText('Added the rule.');
  expect(model.requests[0]?.messages[0]?.text).toMatch(
    /\.greenloop\/build\.parser[^]*ODD \[src\/cart\.ts @ 4\] price has no currency/,
  );
  await app.button('1 warning').click();
  await expect(app.button('src/cart.ts:4')).toBeVisible();
  await app.tab('Output').click();
  await expect(app.terminal).toContainText(String(run));
});

test('a deploy entry starts, links and stops, and a script takes typing', async ({ start, shop }) => {
  const url = `http://127.0.0.1:${await freePort()}/`;
  const web = `  web:\n    command: node tools/serve.js\n    env: { PORT: "${new URL(url).port}" }\n    ready: ${url}\n`;
  shop.write({ [CONFIG]: `builds:\n${TYPES_BUILD}deploy:\n${web}scripts:\n  greet: node tools/greet.js\n` });
  const app = await start();
  await app.trust();
  await app.expectState('types', 'passed');

  await app.button('Start web').click();
  await expect(app.button(`Open ${url}`)).toBeVisible();
  expect(await (await fetch(url)).text()).toBe('The shop is open.');
  await app.button('ready web').click();
  await expect(app.terminal).toContainText('Listening on port');
  await app.button('Stop web').click();
  await app.expectState('web', 'stopped');
  await expect(app.button(`Open ${url}`)).toHaveCount(0);

  await app.button('not run greet').click();
  await app.button('Run').click();
  await expect(app.terminal).toContainText('Your name:');
  await app.page.getByRole('textbox', { name: 'Terminal of greet' }).pressSequentially('Ann\n');
  await expect(app.terminal).toContainText('Hello, Ann!');
  await expectAccessible(app.page, 'main');
  await app.expectState('greet', 'passed');
  await app.button('Run').click();
  await expect(app.terminal).toHaveText(/^\s*Your name:\s*$/);
  await app.button('Stop').click();
  await expect(app.button('Run greet')).toBeVisible();
  await app.expectState('greet', 'stopped');
});
