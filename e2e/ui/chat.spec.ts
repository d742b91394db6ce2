import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import { test } from './support/fixtures.ts';
import { CART, commandCall, completionCall, editCall, writeCall } from './support/script.ts';

test('approval cards approve, reject with a reason and save a rule', async ({ start, shop, model }) => {
  model.push(
    { calls: [writeCall('notes.md', 'Prices are in cents.\n')] },
    { calls: [writeCall('spare.md', 'Not wanted.\n')] },
    { text: 'Left it out.' },
  );
  const app = await start();
  await app.trust();
  await app.chooseMode('Manual');
  await app.send('Write some notes');

  await expect(app.approval).toContainText('write_to_file');
  await expect(app.approval).toContainText('Prices are in cents.');
  expect(existsSync(path.join(shop.root, 'notes.md'))).toBe(false);
  await app.button('Save', app.approval).dblclick();
  await expect(app.approval).toContainText('Not wanted.');
  expect(shop.read('notes.md')).toBe('Prices are in cents.\n');
  await app.approval.getByRole('textbox').fill('One file is enough');
  await app.button('Reject').click();
  await expect(app.feed).toContainText('Left it out.');
  await expect(app.messageBox).toBeFocused();
  await expect(app.region('Write spare.md')).toContainText('rejected');
  expect(model.requests.at(-1)?.messages.at(-1)?.text).toContain('One file is enough');
  expect(existsSync(path.join(shop.root, 'spare.md'))).toBe(false);

  const greet = commandCall('node tools/greet.js');
  model.push({ calls: [greet] }, { calls: [greet] }, { text: 'Greeted both.' });
  await app.chooseMode('Auto');
  await app.send('Greet twice');
  await expect(app.approval).toContainText(/will allow in this project:\s*node tools\/greet\.js/);
  await app.button('Auto-approve').click();
  for (const name of ['Ann', 'Boris']) {
    await expect(app.terminal).toHaveText(/^\s*Your name:\s*$/);
    await app.page.getByRole('textbox', { name: 'Terminal of the running command' }).pressSequentially(`${name}\n`);
    await expect(app.feed.locator('pre', { hasText: `Hello, ${name}!` })).toBeVisible();
  }
  await expect(app.feed).toContainText('Greeted both.');

  const settings = await app.openSettings('Approval rules');
  await app.button(/^Remove node tools\/greet\.js/, settings).click();
  await expect(settings).toContainText('No rules yet.');
});

test('a chat and its open card survive a restart', async ({ start, shop, model }) => {
  model.push({ text: 'This needs a setting.', calls: [writeCall('.env', 'TAX=20\n')] }, { text: 'The tax is set.' });
  const first = await start();
  await first.trust();
  await first.send('Set the tax');
  await expect(first.approval).toContainText('This touches a protected file.');
  await first.messageBox.fill('not sent yet');
  await first.page.reload();
  await expect(first.approval).toContainText('TAX=20');
  await expect(first.messageBox).toHaveValue('not sent yet');
  await first.stop();

  const app = await start();
  await expect(app.feed).toContainText('This needs a setting.');
  await app.button('Save', app.approval).click();
  await expect(app.feed).toContainText('The tax is set.');
  expect(shop.read('.env')).toBe('TAX=20\n');
  expect(model.rejections).toEqual([]);
});

test('a turn is undone and applied again, and what a command wrote is asked about', async ({ start, shop, model }) => {
  const before = shop.read(CART);
  model.push({ calls: [editCall('In cents', 'In pence'), completionCall('Changed the comment.')] });
  const app = await start();
  await app.trust();
  await app.send('Use pence');
  const changes = app.region('1 file changed');
  await app.button('Undo', changes).click();
  await expect(changes).toContainText('Undone');
  expect(shop.read(CART)).toBe(before);
  await app.button('Apply again').click();
  await expect(app.feed).toContainText('Edits applied again to 1 file');
  expect(shop.read(CART)).toContain('In pence');
  await app.button('Undo', changes).click();
  await expect(changes).toContainText('Undone');
  expect(shop.read(CART)).toBe(before);

  shop.write({ 'tools/stamp.cjs': "require('node:fs').writeFileSync('stamp.txt', 'today');" });
  model.push({ calls: [commandCall('node tools/stamp.cjs')] }, { text: 'Stamped.' });
  await app.send('Stamp it');
  await app.button('Approve').click();
  await app.button('Undo', changes.filter({ hasText: 'stamp.txt' })).click();
  await expect(app.region('Undo these files too?')).toContainText('stamp.txt');
  await expect(app.button('Stop')).toBeHidden();
  expect(shop.read('stamp.txt')).toBe('today');
  await app.button('Undo them').click();
  await expect(app.region('Undo these files too?')).toBeHidden();
  expect(existsSync(path.join(shop.root, 'stamp.txt'))).toBe(false);
});

test('the message box queues, stops, retries, and leaves Enter to an input method', async ({ start, model }) => {
  model.push({ text: 'Let me think', hold: new Promise(() => {}) }, { text: 'Apples are red.' }, { text: 'Yellow.' });
  const app = await start();
  await app.trust();
  await app.messageBox.fill('りんご');
  await app.messageBox.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await app.messageBox.dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
  await app.messageBox.press('Shift+Enter');
  await expect(app.messageBox).toHaveValue('りんご\n');

  await app.send('Tell me about fruit');
  await expect(app.feed).toContainText('Let me think');
  await app.send('first in line');
  await app.send('second in line');
  const queue = app.page.getByRole('list', { name: 'Queued messages' }).getByRole('listitem');
  await expect(queue).toHaveText([/first in line/, /second in line/]);
  await app.button('Remove from the queue', queue.last()).click();
  await expect(queue).toHaveCount(1);
  await app.button('Edit the message').click();
  const edited = queue.getByRole('textbox');
  await edited.pressSequentially(', changed');
  await edited.dispatchEvent('keydown', { key: 'Escape', isComposing: true });
  await edited.press('Enter');
  await expect(edited).toBeHidden();
  await expect(queue).toHaveText([/first in line, changed/]);
  await app.button('Remove from the queue').click();
  await expect(queue).toHaveCount(0);
  await app.button('Stop').click();
  await app.button('Retry', app.feed).click();
  await expect(app.feed).toContainText('Apples are red.');
  await expect(app.page.getByText(/^[\d.]+K? tokens$/)).toBeVisible();

  await app.button('New chat', app.region('Chats')).click();
  await app.chooseMode('Unrestricted');
  await app.button('Cancel', app.dialog(/^Lift every restriction/)).click();
  await expect(app.button('Mode: Auto')).toBeVisible();
  await app.send('What colour is a lemon?');
  await expect(app.feed).toContainText('Yellow.');
  await app.page.getByRole('searchbox').fill('apples');
  await expect(app.button(/\d\d:\d\d$/, app.region('Chats'))).toHaveText([/^Tell me about fruit/]);
});

test('a long chat draws only what is near, and follows its end until the user scrolls away', async ({
  start,
  model,
}) => {
  const paragraphs = (name: string) =>
    Array.from({ length: 30 }, (_, index) => `${name}, paragraph ${index}.`).join('\n\n');
  const last = Promise.withResolvers<void>();
  for (let step = 0; step < 10; step++) {
    const calls = [{ name: 'read_file', input: { path: CART, start_line: step + 1 } }];
    model.push({ text: paragraphs(`Step ${step}`), calls, hold: step === 9 ? last.promise : undefined });
  }
  model.push({ text: `${paragraphs('Summary')}\n\nThat is all.` });
  const app = await start();
  await app.trust();
  await app.send('Read it all');
  await expect(app.feed.getByText('Step 9, paragraph 29.')).toBeInViewport();
  await expect(app.feed).not.toContainText('Step 0,');

  await app.feed.hover();
  await app.page.mouse.wheel(0, -600);
  await expect(app.button('Go to the latest')).toBeVisible();
  last.resolve();
  await expect(app.button('Stop')).toBeHidden();
  await expect(app.feed.getByText('That is all.')).not.toBeInViewport();
  await app.button('Go to the latest').click();
  await expect(app.feed.getByText('That is all.')).toBeInViewport();
  await app.page.reload();
  await expect(app.feed.getByText('That is all.')).toBeVisible();
  await expect(app.feed.getByText('That is all.')).toBeInViewport();
  await app.feed.press('Home');
  await expect(app.feed.getByText('Read it all')).toBeInViewport();
});

test('Markdown from a model runs nothing and fetches nothing', async ({ start, model }) => {
  const address = model.baseUrl;
  const text = [
    `<script>document.title = 'ran'</script><img src="${address}/tag.png" onerror="document.title = 'ran'">`,
    `<iframe src="${address}/frame"></iframe><style>body { display: none }</style>`,
    `![a picture](${address}/picture.png)`,
    `[script](javascript:document.title='ran') [file](file:///notes.txt) [relative](/socket) [web](${address}/page)`,
    '```html\n</pre><b onclick="ran()">bold</b>\n```',
    'The end.',
  ].join('\n\n');
  model.push({ text });
  const app = await start();
  await app.trust();
  await app.send('<i>Say</i> __something__');

  await expect(app.feed).toContainText('The end.');
  await expect(app.feed).toContainText('<i>Say</i> __something__');
  await expect(app.feed).toContainText("<script>document.title = 'ran'</script>");
  await expect(app.feed.locator('pre')).toHaveText('</pre><b onclick="ran()">bold</b>');
  await expect(app.feed.locator('pre span[style*="color"]').first()).toBeVisible();
  await expect(app.feed.locator('script, img, iframe, style, b, i')).toHaveCount(0);
  await expect(app.feed.getByRole('link')).toHaveText(['a picture', 'web']);
  await expect(app.page).toHaveTitle('shop – Greenloop');
  // The model's server would have turned down any request for these.
  expect(model.rejections).toEqual([]);
});
