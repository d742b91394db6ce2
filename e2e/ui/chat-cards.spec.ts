import { expect } from '@playwright/test';
import { call } from '#e2e/support/replies.ts';
import type { Rule } from '#shared/domain/approval.ts';
import { type ChatEvent, NO_USAGE, type ToolCall } from '#shared/domain/chat.ts';
import { expectAccessible } from './support/accessibility.ts';
import { test } from './support/fixtures.ts';
import { BROKEN, CART, commandCall, completionCall, editCall, SOUND } from './support/script.ts';
import { ENDED, replied, said, storeChats } from './support/stored-chats.ts';

test('builds and a freer mode are asked for, a command is stopped alone, and a claim meets the builds', async ({
  start,
  model,
}) => {
  const steps = [{ text: 'Look', status: 'done' }, { text: 'Change' }];
  model.push(
    { calls: [call('update_steps', { steps }), call('run_builds', { builds: ['types'] })] },
    { calls: [call('switch_mode', { mode: 'full', reason: 'Many commands to run' })] },
    { text: 'Now a greeting.', calls: [commandCall('node tools/greet.js')] },
    { calls: [call('read_file', { path: CART, start_line: 9, end_line: 9 }), call('fly', { to: 'the moon' })] },
    { calls: [editCall(SOUND, BROKEN), completionCall('All is **well**.')] },
  );
  const app = await start();
  await app.trust();
  await app.chooseMode('Manual');
  await app.send('Rename the price');

  await expect(app.region('Steps')).toContainText('1 of 2 done');
  await expect(app.approval).toContainText('Run the project’s builds.');
  await expect(app.approval.getByRole('definition')).toHaveText('[ "types" ]');
  await expect(app.button('Approve')).not.toBeFocused();
  await app.page.keyboard.press('ControlOrMeta+Shift+Y');
  await expect(app.button('Approve')).toBeFocused();
  await expect(app.button('Approve')).toHaveCSS('outline-style', 'solid');
  await app.page.keyboard.press('Enter');
  await expect(app.approval).toContainText('Switch this chat to Full.');
  await expect(app.approval.getByRole('definition')).toHaveText(['full', 'Many commands to run']);
  await expect(app.button('Auto-approve')).toBeHidden();
  await app.button('Approve').click();
  await expect(app.button('Mode: Full')).toBeVisible();

  await expect(app.terminal).toContainText('Your name:');
  await expectAccessible(app.page, 'main');
  await app.page.reload();
  await expect(app.terminal).toContainText('Your name:');
  await app.button(/^Stop this command/).click();
  await expect(app.region('Run node tools/greet.js')).toContainText('interrupted');

  const claim = app.region('The agent says it is done');
  await expect(claim.locator('strong')).toHaveText('well');
  await expect(claim.getByRole('img', { name: 'Failed' })).toBeVisible();
  await app.button(/^Run builds/, app.feed).click();
  await expect(app.region('Run builds types')).toContainText('types: passed');
  await app.button(/^fly/, app.feed).click();
  await expect(app.region('fly the moon').getByRole('definition')).toHaveText('the moon');
  await expect(app.region('fly the moon')).toContainText('failed');
  await app.button('Open the file', app.region(`Read ${CART}:9–9`)).click();
  await expect(app.tab('cart.ts')).toBeVisible();
});

test('a subtask shows its state, its card and its result in its parent, and links back', async ({ start, model }) => {
  model.push(
    { calls: [call('new_task', { mode: 'auto', message: 'Find the version of Node' })] },
    { calls: [commandCall('node --version')] },
    { calls: [completionCall('It is a **recent** one.')] },
    { text: 'So we can go on with [the total](src/cart.ts#L9).' },
  );
  const app = await start();
  await app.trust();
  await app.send('Check the tools');

  const card = app.region('Subtask');
  await expect(card).toContainText('Find the version of Node');
  await expect(card).toContainText('Waiting for your answer');
  await expect(app.tab(/^A subtask is waiting for your answer/)).toBeVisible();
  await expect(app.button(/\d\d:\d\d$/, app.region('Chats'))).toHaveText([/^Check the tools/, /^Find the version/]);
  await expect(app.button('Show', app.toasts)).toHaveCount(0);
  await expectAccessible(app.page, 'main');
  await app.button('Go to it', app.region('A subtask is waiting for your answer')).click();
  await expect(app.feed.getByRole('article', { name: 'Task from another chat' })).toBeVisible();
  await app.button('Approve').click();
  await app.button('Subtask of “Check the tools”').click();
  await expect(app.feed).toContainText('So we can go on');
  await expect(card).toContainText('Done');
  await expect(card.locator('strong')).toHaveText('recent');
  await app.button('the total', app.feed).click();
  await expect(app.page.locator('.active-line-number')).toHaveText('9');
  await expectAccessible(app.page, 'main');
  await app.openChat('Check the tools');
  await app.button('Open chat', card).click();
  await expect(app.region('Run node --version')).toBeVisible();
});

test('stored notes, pages, MCP calls and open cards show as they were left', async ({ start, home }) => {
  const fetch: ToolCall = { id: 'fetch', name: 'web_fetch', input: { url: 'https://docs.example/tax' } };
  const note: ToolCall = { id: 'note', name: 'mcp__notes__add', input: { title: 'Tax\u202e', tags: ['a'] } };
  const asks = (about: ToolCall, rule: Rule): ChatEvent[] => [
    said(`Ask about ${about.id}`),
    replied('', about),
    { type: 'approval.requested', callId: about.id, actionId: 'a', reason: 'notAllowed', rules: [rule] },
  ];
  const page = { kind: 'page', url: 'https://docs.example/tax', title: 'Rates of tax' } as const;
  const past: ChatEvent[] = [
    said('Look it up'),
    replied('', fetch, note),
    { type: 'tool.finished', callId: 'fetch', status: 'ok', output: 'It is 20%.', card: page },
    {
      type: 'tool.finished',
      callId: 'note',
      status: 'ok',
      output: 'Added.',
      images: [{ id: 'ab', mediaType: 'image/png' }],
    },
    { type: 'note', failure: { code: 'entryUnreadable' } },
    { type: 'context.compacted', summary: 'The tax is **twenty**.', keptFrom: 0, usage: NO_USAGE },
    { type: 'writes.forbidden', paths: ['src/tax.ts'] },
    ENDED,
  ];
  const undo: ChatEvent = { type: 'undo.requested', requestId: 'u', undone: ['none'], paths: ['src/tax.ts'] };
  const card = { kind: 'plan' as const, steps: Array.from({ length: 30 }, (_, step) => `Step ${step}`) };
  const plan = [said('Plan it'), replied('', { id: 'p', name: 'write_plan', input: {} })];
  const first = await start();
  await first.trust();
  await first.stop();
  storeChats(home, [
    { id: 'past', events: past },
    { id: 'host', unsettled: true, events: asks(fetch, { kind: 'host', host: 'cdn.example' }) },
    { id: 'mcp', unsettled: true, events: asks(note, { kind: 'tool', name: note.name }) },
    {
      id: 'both',
      unsettled: true,
      events: [...past, undo, ...plan, { type: 'card.opened', callId: 'p', card }],
      title: 'Both',
    },
  ]);
  const app = await start();

  await app.openChat('Look it up');
  await expect(app.region('Fetch https://docs.example/tax')).toContainText('Rates of tax');
  await app.button(/^notes add/).click();
  await expect(app.region('notes add')).toContainText('Added.');
  await expect(app.region('notes add')).toContainText('This could not be loaded');
  await expect(app.feed).toContainText('One entry of this chat cannot be read');
  await expect(app.feed.getByRole('group', { name: /forbidden/ })).toContainText('src/tax.ts');
  await expect(app.feed).not.toContainText('twenty');
  await app.button('Earlier messages were summarized').click();
  await expect(app.feed.locator('strong')).toHaveText('twenty');
  await expectAccessible(app.page, 'main');

  await app.openChat('Ask about fetch');
  await expect(app.approval).toContainText('Connect to cdn.example.');
  await expect(app.approval.getByRole('definition')).toHaveText('https://docs.example/tax');
  await app.openChat('Ask about note');
  await expect(app.approval).toContainText('Call “add” on the MCP server “notes”.');
  await expect(app.approval.getByRole('definition')).toHaveText(['Tax\\u{202e}', '[ "a" ]']);

  await app.openChat('Both');
  await expectAccessible(app.page, 'main');
  await app.page.setViewportSize({ width: 480, height: 720 });
  for (const name of ['Undo them', 'Start execution', 'Stop', /^Mode:/])
    await expect(app.page.getByRole('button', { name }).first()).toBeInViewport({ ratio: 1 });
});
