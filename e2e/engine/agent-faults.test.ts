import { expect, test } from 'vitest';
import { agentChat, TEXT } from '#e2e/support/agent-chat.ts';
import { checkedProject } from '#e2e/support/bug-checker.ts';
import { FakeAgent, nodeCommand } from '#e2e/support/fake-agent.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { TestApp } from '#e2e/support/test-app.ts';
import { describeFailure } from '#shared/domain/failure.ts';

const LAST = { stderr: `${'chatter\n'.repeat(5000)}\u001B[31mits last words\u001B[0m\n` };
const SILENCE = { GREENLOOP_AGENT_SILENCE_SECONDS: '0.5' };
const running = (code) => ({
  agent: { agent: 'command', command: nodeCommand('-e', `console.error('its last words'); ${code}`) },
});

test.each([
  ['agentVersion', /version 7 .* version 1/, { atStart: [LAST], protocolVersion: 7 }, {}],
  ['agentLogin', /needs a login/, { atStart: [LAST], needsLogin: true }, {}],
  ['agentError', /Out of credit/, { prompts: [[LAST, { fail: { code: -32_603, message: 'Out of credit' } }]] }, {}],
  ['agentDeclined', /declined/, { prompts: [[LAST, { end: { stopReason: 'refusal' } }]] }, {}],
  ['agentExited', /status: 9/, { prompts: [[{ child: true }, LAST, { exit: 9 }]] }, {}],
  ['agentStalled', /nothing for 0.5 s/, { atStart: [LAST], prompts: [[{ wait: 'cancel' }]] }, { env: SILENCE }],
  ['agentNoProtocol', /Usage: x/, {}, { settings: running("console.log('Usage: x')") }],
  [
    'agentNoProtocol',
    /does not answer in/,
    {},
    {
      settings: running("console.log('noise '.repeat(200000)); setInterval(() => {}, 999)"),
    },
  ],
])('%s: %s, with the end of its stderr and no process left', async (code, message, script, options) => {
  const { app, agent } = await agentChat(script, options);
  const { ending } = await app.waitFor('turn.ended');
  expect(ending).toMatchObject({ kind: 'failed', failure: { code } });
  const text = describeFailure(ending['failure']);
  expect(text).toMatch(message);
  expect(text).toMatch(/^its last words$/m);
  expect(text.length).toBeLessThan(2000);
  expect(agent.survivors).toEqual([]);
});

test.each([
  ['agentNoAnswer', { settings: running('setInterval(() => {}, 999)'), env: { GREENLOOP_AGENT_START_SECONDS: '0.3' } }],
  ['agentBadSeconds', { env: { GREENLOOP_AGENT_START_SECONDS: 'soon' } }],
  ['agentUnknown', { settings: { agent: { agent: 'preset', name: 'nobody' } } }],
  ['agentMissing', { settings: { agent: { agent: 'preset', name: 'Qwen Code' } }, env: { PATH: '' } }],
  ['agentCommandMissing', { settings: { agent: { agent: 'oneshot', command: './no-such-agent --go' } } }],
] as const)('%s', async (code, options) => {
  const { app } = await agentChat({}, options);
  expect((await app.waitFor('turn.ended')).ending).toMatchObject({ kind: 'failed', failure: { code } });
});

test('noise between the messages is skipped, and said once', async () => {
  const { app } = await agentChat({
    atStart: [{ stdout: 'Welcome!\r\n{"level":"info"}\n[1]\n' }],
    prompts: [[{ stdout: 'Loading… ' }, { say: 'Hello.' }]],
  });
  expect((await app.waitFor('turn.ended')).ending).toEqual({ kind: 'replied' });
  expect((await app.waitFor('assistant')).text).toBe('Hello.');
  expect((await app.logged('note')).map(({ failure }) => describeFailure(failure))).toEqual([
    expect.stringMatching(/skipped.*\nWelcome!$/),
  ]);
});

test('an agent that ignores a stop, and SIGTERM too, is ended by force', async () => {
  const { app, agent, chatId } = await agentChat({ prompts: [[{ child: true }, LAST, { wait: 'ever' }]] });
  await expect.poll(() => agent.saw('waiting')).toHaveLength(1);
  await app.call('chat.stop', { chatId });
  expect((await app.waitFor('turn.ended')).ending).toEqual({ kind: 'stopped' });
  expect(describeFailure((await app.waitFor('note')).failure)).toMatch(/did not stop[^]*its last words/);
  expect([agent.saw('session/cancel'), agent.survivors]).toEqual([[true], []]);
});

test("a task's token budget stops an agent that reports no usage, and its edits go back", async () => {
  const looks = Array.from({ length: 100 }, (_, index) => ({
    ask: { kind: 'search', rawInput: { pattern: `x${index}` } },
  }));
  const agent = new FakeAgent(temporaryProject(), {
    prompts: [[{ edit: 'a.txt', text: 'x\n', via: 'itself' }, ...looks, { wait: 'cancel' }]],
  });
  const app = await TestApp.open({
    files: checkedProject({ 'a.txt': TEXT, 'src/a.ts': 'BUG x\n' }),
    env: { GREENLOOP_MODEL: undefined },
    settings: { agent: { agent: 'command', command: agent.command }, taskTokens: 3000 },
  });
  await app.call('autofix.set', { enabled: true });
  expect((await app.waitFor('task.ended')).report).toMatchObject({ outcome: 'stuck', reason: { code: 'taskTokens' } });
  expect((await app.logged('tool.finished')).length).toBeLessThan(20);
  expect([app.read('a.txt'), agent.survivors]).toEqual([TEXT, []]);
});
