import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { agentChat, TEXT } from '#e2e/support/agent-chat.ts';
import { png } from '#e2e/support/rigor.ts';

const UNO = TEXT.replace('one', 'uno');
const answers = (agent) =>
  agent.saw('session/request_permission').map(({ outcome }) => outcome.optionId ?? outcome.outcome);
const read = (file, more = {}) => ({ request: 'fs/read_text_file', params: { path: file, ...more } });
const write = (file, content) => ({ request: 'fs/write_text_file', params: { path: file, content } });

test('a turn streams, shows its calls and steps, counts its cost, can be undone, and leaves no process', async () => {
  const entries = [{ content: 'Rename', priority: 'high', status: 'completed' }];
  const { app, agent, chatId, calls } = await agentChat({
    prompts: [
      [
        { child: true },
        { think: 'Hm.' },
        { say: 'On ' },
        { update: { sessionUpdate: 'plan', entries } },
        { say: 'it.' },
        { wait: 'release' },
        { edit: 'a.txt', text: UNO },
        { edit: 'b.txt', text: 'new\n', via: 'itself', asks: false },
        { update: { sessionUpdate: 'usage_update', used: 900, size: 8000, cost: { amount: 0.25, currency: 'USD' } } },
        { say: 'Renamed.' },
        { end: { usage: { inputTokens: 40_000, outputTokens: 500, totalTokens: 40_500 } } },
      ],
    ],
  });
  await expect
    .poll(async () => (await app.call('chat.load', { chatId })).draft)
    .toMatchObject({ text: 'On it.', reasoning: 'Hm.' });
  agent.release();
  const { ending, changes } = await app.waitFor('turn.ended');

  expect(ending).toEqual({ kind: 'replied' });
  expect((await app.logged('assistant')).map(({ text }) => text)).toEqual(['On it.', '', 'Renamed.']);
  expect(await calls()).toEqual(['apply_diff ok', 'write_to_file ok']);
  expect((await app.logged('tool.finished')).map(({ card }) => card)).toMatchObject([
    { kind: 'edit', path: 'a.txt', linesAdded: 1, linesRemoved: 1 },
    { kind: 'edit', path: 'b.txt', linesAdded: 1 },
  ]);
  expect(answers(agent)).toEqual(['allow_once']);
  await expect
    .poll(() => app.view.chats[0])
    .toMatchObject({
      plan: { steps: [{ text: 'Rename', status: 'done' }] },
      usage: { inputTokens: 40_000, outputTokens: 500, cost: 0.25 },
      context: { used: 900, window: 8000 },
    });
  expect(agent.saw('pid')).toHaveLength(2);
  expect(agent.survivors).toEqual([]);
  expect(JSON.stringify(agent.saw('start'))).not.toContain(app.model.apiKey);

  await app.call('chat.undo', { chatId, changeSet: changes.id });
  expect([app.read('a.txt'), existsSync(path.join(app.root, 'b.txt'))]).toEqual([TEXT, false]);
});

describe('permission', () => {
  test('is asked once for an edit and the write behind it, and a reason for a no reaches the agent', async () => {
    const { app, agent, answer, calls } = await agentChat(
      {
        prompts: [
          [{ edit: 'a.txt', text: UNO }, write('a.txt', 'more\n'), { edit: 'b.txt', text: 'x' }, { say: 'Well.' }],
        ],
      },
      { mode: 'manual' },
    );
    expect(await app.waitFor('approval.requested')).toMatchObject({
      expires: true,
      preview: { kind: 'edit', path: 'a.txt' },
    });
    await answer(1, 'always');
    const [rule] = (await app.waitFor('approval.requested')).rules;
    await answer(2, 'reject', 'One file is enough');
    await app.waitFor('turn.ended');

    expect(rule).toEqual({ kind: 'tool', name: 'apply_diff' });
    expect(await calls()).toEqual(['apply_diff ok', 'apply_diff ok', 'write_to_file rejected']);
    expect(answers(agent)).toEqual(['allow_once', 'reject_once']);
    expect(agent.prompts[1]).toContain('One file is enough');
  });

  test('for one write does not cover a second, and a call that is never ended shows what was written', async () => {
    const toolCall = { toolCallId: 'x', kind: 'edit', locations: [{ path: 'a.txt' }] };
    const options = [{ optionId: 'yes', kind: 'allow_once', name: 'Yes' }];
    const { app, answer, calls } = await agentChat(
      {
        prompts: [
          [
            { request: 'session/request_permission', params: { toolCall, options } },
            write('a.txt', UNO),
            write('a.txt', 'other\n'),
          ],
        ],
      },
      { mode: 'manual' },
    );
    await answer(1, 'approve');
    await answer(2, 'reject');
    await app.waitFor('turn.ended');
    expect([app.read('a.txt'), await calls()]).toEqual([UNO, ['apply_diff ok', 'apply_diff rejected']]);
  });

  test('follows the mode table, and "always" is never chosen', async () => {
    const asks = [
      { kind: 'read', locations: [{ path: 'a.txt' }] },
      { kind: 'read', locations: [{ path: '.env' }] },
      { kind: 'edit', locations: [{ path: 'a.txt' }, { path: '../outside.txt' }] },
      { kind: 'execute', rawInput: { command: ['bash', '-lc', 'git status && git push'] } },
      { kind: 'fetch', rawInput: { url: 'https://Example.invalid/a' } },
      { kind: 'other', title: 'deploy' },
      { kind: 'execute', title: 'mcp__greenloop__attempt_completion' },
      { kind: 'delete', locations: [{ path: '.' }] },
    ];
    const { app, agent, answer } = await agentChat({
      prompts: [
        [
          ...asks.map((ask) => ({ ask })),
          { ask: asks[0], options: ['allow_always', 'reject_always'] },
          { say: 'Done.' },
        ],
      ],
    });
    for (let nth = 1; nth < asks.length; nth++) await answer(nth, 'reject');
    await app.waitFor('turn.ended');

    expect((await app.logged('approval.requested')).map(({ reason, rules }) => [reason, rules.at(-1)])).toEqual([
      ['protectedFile', undefined],
      ['outsideProject', undefined],
      ['notAllowed', { kind: 'command', prefix: 'git push' }],
      ['notAllowed', { kind: 'host', host: 'example.invalid' }],
      ['notAllowed', { kind: 'tool', name: 'agent: deploy' }],
      ['notAllowed', expect.objectContaining({ kind: 'command' })],
      ['destructive', undefined],
    ]);
    expect(answers(agent)).toEqual(['allow_once', ...Array(7).fill('reject_once'), 'cancelled']);
    expect((await app.logged('note')).map(({ failure }) => failure.code)).toEqual(['agentOnlyAlways']);
  });

  test('that is open at a stop is answered "cancelled", and late updates still count', async () => {
    const { app, agent, chatId, calls } = await agentChat(
      { prompts: [[{ edit: 'a.txt', text: UNO }, { wait: 'cancel' }, { say: 'Stopping.' }]] },
      { mode: 'manual' },
    );
    await app.waitFor('approval.requested');
    await app.call('chat.stop', { chatId });
    expect((await app.waitFor('turn.ended')).ending).toEqual({ kind: 'stopped' });
    expect(answers(agent)).toEqual(['cancelled']);
    expect((await app.logged('assistant')).at(-1).text).toBe('Stopping.');
    expect(await calls()).toEqual(['apply_diff interrupted']);
    expect([app.read('a.txt'), agent.survivors]).toEqual([TEXT, []]);
  });
});

describe('files', () => {
  test('keep their encoding and line ends, and their keys, which the agent never sees', async () => {
    const key = 'a-key-that-must-stay-0123456789';
    const wide = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
    const { app, agent } = await agentChat(
      {
        prompts: [
          [
            read('wide.txt', { line: 2, limit: 1 }),
            read('gone.txt'),
            read('key.txt'),
            write('wide.txt', 'раз\nтри\n'),
            write('key.txt', 'key=[API key]\nb\n'),
            write('bare.txt', 'x\n'),
          ],
        ],
      },
      {
        files: { 'wide.txt': wide('раз\r\nдва\r\n'), 'key.txt': `key=${key}\na\n`, 'bare.txt': 'x' },
        env: { GREENLOOP_API_KEY: key },
      },
    );
    await app.waitFor('turn.ended');
    expect(agent.saw('fs/read_text_file')).toMatchObject([
      { content: 'два\r\n' },
      { code: -32_002 },
      { content: 'key=[API key]\na\n' },
    ]);
    expect(readFileSync(path.join(app.root, 'wide.txt'))).toEqual(wide('раз\r\nтри\r\n'));
    expect([app.read('key.txt'), app.read('bare.txt')]).toEqual([`key=${key}\nb\n`, 'x\n']);
    expect(JSON.stringify(app.events)).not.toContain(key);
  });

  test('are not written over a save that the agent has not seen', async () => {
    const { app, agent, answer, calls } = await agentChat(
      { prompts: [[{ edit: 'a.txt', text: UNO }]] },
      { mode: 'manual' },
    );
    await app.waitFor('approval.requested');
    app.save({ 'a.txt': 'mine\n' });
    await answer(1, 'approve');
    await app.waitFor('turn.ended');
    expect(agent.saw('fs/write_text_file')[0].error).toContain('has changed since you saw it');
    expect([app.read('a.txt'), await calls()]).toEqual(['mine\n', ['apply_diff error']]);
  });

  test("that the user saved before the agent's own edit are not undone without a question", async () => {
    const saved = TEXT.replace('five', 'FIVE');
    const { app, agent, chatId } = await agentChat({
      prompts: [[{ wait: 'release' }, { edit: 'a.txt', text: saved.replace('one', 'uno'), via: 'itself' }]],
    });
    await expect.poll(() => agent.saw('waiting')).toHaveLength(1);
    app.save({ 'a.txt': saved });
    agent.release();
    await app.call('chat.undo', { chatId, changeSet: (await app.waitFor('turn.ended')).changes.id });
    const { requestId } = await app.waitFor('undo.requested');
    await app.call('chat.answerUndo', { chatId, requestId, undo: false });
    expect(app.read('a.txt')).toBe(saved);
  });

  test('in Plan mode are refused, undone if the agent says it wrote them, and asked about otherwise', async () => {
    const { app, agent } = await agentChat(
      {
        prompts: [
          [
            write('c.txt', 'x'),
            { edit: 'a.txt', text: UNO, via: 'itself', ignoresNo: true },
            { sneak: 'b.txt', text: 'x' },
          ],
        ],
      },
      { mode: 'plan' },
    );
    await app.waitFor('turn.ended');
    expect(agent.saw('fs/write_text_file')[0].error).toContain('Plan mode');
    expect(agent.prompts[1]).toContain('Plan mode does not allow');
    expect((await app.logged('writes.forbidden')).flatMap(({ paths }) => paths).sort()).toEqual(['a.txt', 'b.txt']);
    expect((await app.logged('undo.requested')).flatMap(({ paths }) => paths)).toEqual(['b.txt']);
    expect([app.read('a.txt'), existsSync(path.join(app.root, 'c.txt'))]).toEqual([TEXT, false]);
  });
});

test('a terminal is asked for once, gives its output and exit code, and can be killed', async () => {
  const files = {
    'fail.cjs': 'console.log("привет"); process.exit(3)',
    'stay.cjs': 'console.log("up"); setInterval(() => {}, 1000)',
  };
  const { app, agent, answer, calls } = await agentChat(
    {
      prompts: [
        [
          { run: 'node fail.cjs', limit: 6, env: { NO_COLOR: '1' } },
          { run: 'node stay.cjs', killAt: 'up' },
          { run: 'node fail.cjs', env: { NODE_OPTIONS: '--version' } },
        ],
      ],
    },
    { files },
  );
  await answer(1, 'always');
  await answer(2, 'approve');
  // The saved rule covers the command, and not a variable that changes what it does.
  await answer(3, 'reject');
  await app.waitFor('turn.ended');
  expect(agent.saw('terminal/output')[0]).toMatchObject({
    output: expect.stringMatching(/^в?ет\s*$/),
    truncated: true,
    exitStatus: { exitCode: 3 },
  });
  expect(await calls()).toEqual([
    'execute_command error',
    'execute_command interrupted',
    'execute_command error',
    'execute_command rejected',
  ]);
  expect((await app.waitFor('tool.finished')).card).toMatchObject({ kind: 'command', exitCode: 3 });
});

test.each([true, false])('a mentioned file goes along, and an image if the agent takes them: %s', async (image) => {
  const data = png(1, 1, () => '000000').toString('base64');
  const { app, agent } = await agentChat(
    { capabilities: { promptCapabilities: { image } } },
    { message: { text: 'See @a.txt', images: [data] } },
  );
  await app.waitFor('turn.ended');
  const [text, ...others] = agent.saw('session/prompt')[0].prompt;
  expect(text.text).toMatch(/See @a\.txt[^]*three/);
  expect(others).toEqual(image ? [{ type: 'image', mimeType: 'image/png', data }] : []);
  expect((await app.logged('note')).map(({ failure }) => failure.code)).toEqual(image ? [] : ['agentNoImages']);
});

describe('a second turn', () => {
  async function twoTurns(script) {
    const prompts = [[{ edit: 'a.txt', text: UNO }, { say: 'First answer.' }], [{ say: 'Second answer.' }]];
    const { app, agent, chatId } = await agentChat({ capabilities: { loadSession: true }, prompts, ...script });
    await app.call('chat.undo', { chatId, changeSet: (await app.waitFor('turn.ended')).changes.id });
    await app.restart();
    await app.call('chat.send', { chatId, text: 'And now?' });
    await app.waitFor('turn.ended', 2);
    expect((await app.logged('assistant')).at(-1).text).toBe('Second answer.');
    expect(agent.prompts[1]).toMatch(/undone.*a\.txt[^]*And now\?$/);
    return agent;
  }

  test('resumes the session, also after a restart, and shows no replay', async () => {
    const agent = await twoTurns({});
    expect(agent.saw('session/load')[0].sessionId).toBe(agent.saw('session/prompt')[0].sessionId);
    expect(agent.prompts[1]).not.toMatch(/First answer|greenloop_instructions/);
  });

  test('hands the conversation over where the session is lost', async () => {
    const agent = await twoTurns({ forgetsSessions: true });
    expect(agent.prompts[1]).toMatch(/greenloop_instructions[^]*User: Do the task[^]*Assistant: First answer\./);
  });
});
