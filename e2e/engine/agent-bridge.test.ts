import { expect, test } from 'vitest';
import { agentChat, TEXT } from '#e2e/support/agent-chat.ts';
import { checkedProject } from '#e2e/support/bug-checker.ts';

const texts = (agent) => agent.saw('result').map(({ content }) => content[0].text);
const QUESTION = { questions: [{ question: 'Which?', options: ['This', 'That'] }] };

test('the agent plans through the bridge, and may write once the user starts execution', async () => {
  const { app, agent, chatId, calls } = await agentChat(
    {
      prompts: [
        [
          { listTools: true },
          { tool: 'write_plan', input: { spec: 'A spec.', plan: 'A plan.', steps: ['Edit'] } },
          { listTools: true },
          { edit: 'a.txt', text: 'new\n', via: 'itself' },
          {
            tool: 'use_tool',
            input: { name: 'update_steps', input: '{"steps": [{"text": "Edit", "status": "done"}]}' },
          },
          { tool: 'attempt_completion', input: { result: 'All done.' } },
          { edit: 'a.txt', text: 'too late\n' },
        ],
      ],
    },
    { mode: 'plan' },
  );
  const { callId } = await app.waitFor('card.opened');
  await app.call('chat.answerCard', { chatId, callId, answer: { kind: 'start', mode: 'auto' } });
  expect((await app.waitFor('turn.ended')).ending).toEqual({ kind: 'completed', result: 'All done.' });

  const [planning, working] = agent.saw('tools');
  expect(planning).toEqual(expect.arrayContaining(['write_plan', 'ask_followup_question', 'attempt_completion']));
  expect(working).toContain('update_steps');
  expect(working.filter((name) => /write_|_file|execute|web_fetch/.test(name))).toEqual([]);
  expect(agent.prompts[0]).toContain('You are in Plan mode');
  expect(texts(agent)[0]).toMatch(/Approved[^]*instructions from Greenloop are now[^]*"name":"update_steps"/);
  expect(await calls()).toEqual(['write_plan ok', 'apply_diff ok', 'update_steps ok', 'attempt_completion ok']);
  expect([app.read('a.txt'), await app.logged('writes.forbidden'), await app.logged('approval.requested')]).toEqual([
    'new\n',
    [],
    [],
  ]);
});

test('an agent with no HTTP gets the bridge over stdio, and a bridged tool is asked about once', async () => {
  const { app, agent, answer } = await agentChat(
    {
      capabilities: {},
      prompts: [
        [
          { tool: 'run_builds' },
          { tool: 'run_builds', input: { builds: 7 } },
          { tool: 'use_tool', input: { name: 'write_to_file', input: '{"path":"a.txt","content":""}' } },
        ],
      ],
    },
    { mode: 'manual', files: checkedProject({ 'src/a.ts': 'BUG x\n' }) },
  );
  await answer(1, 'approve');
  await app.waitFor('turn.ended');
  expect(agent.saw('session/new')[0].mcpServers[0].args.join()).not.toMatch(/Bearer \w/);
  expect(texts(agent)).toEqual([
    expect.stringContaining('src/a.ts:1'),
    expect.stringContaining('Invalid parameters'),
    expect.stringContaining('There is no tool'),
  ]);
  expect([(await app.logged('approval.requested')).length, app.read('a.txt')]).toEqual([1, TEXT]);
});

test('the bridge answers only to its secret, never to a page, and only during the turn', async () => {
  const { app, agent } = await agentChat({ prompts: [[{ wait: 'release' }]] });
  await expect.poll(() => agent.saw('waiting')).toHaveLength(1);
  const { url, headers } = agent.saw('session/new')[0].mcpServers[0];
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
  const statusWith = async (more) => {
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params });
    const accept = 'application/json, text/event-stream';
    return (
      await fetch(url, { method: 'POST', body, headers: { 'content-type': 'application/json', accept, ...more } })
    ).status;
  };
  const authorization = headers[0].value;
  const tries = [
    {},
    { authorization: 'Bearer wrong' },
    { authorization, origin: 'https://example.invalid' },
    { authorization },
  ];
  expect(await Promise.all(tries.map(statusWith))).toEqual([401, 401, 401, 200]);
  agent.release();
  await app.waitFor('turn.ended');
  await expect(statusWith({ authorization })).rejects.toThrow('fetch failed');
  expect(JSON.stringify(app.events)).not.toContain(authorization.slice(7));
});

test('an answer that comes after the agent has given up waiting is sent as a further prompt', async () => {
  const { app, agent, chatId } = await agentChat({
    prompts: [[{ tool: 'ask_followup_question', input: QUESTION, leaves: true }, { say: 'No answer.' }]],
  });
  const { callId } = await app.waitFor('card.opened');
  agent.release();
  await expect.poll(async () => (await app.call('chat.load', { chatId })).draft.text).toBe('No answer.');
  await app.call('chat.answerCard', { chatId, callId, answer: { kind: 'answers', answers: [['That']] } });
  await app.waitFor('turn.ended');
  expect(agent.prompts[1]).toContain('Answer: That');
});

test('a card ends with the agent that waits for it', async () => {
  const { app, agent, calls } = await agentChat({ prompts: [[{ tool: 'ask_followup_question', input: QUESTION }]] });
  await app.waitFor('card.opened');
  process.kill(agent.saw('pid')[0], 'SIGKILL');
  expect((await app.waitFor('turn.ended')).ending).toMatchObject({ kind: 'failed', failure: { code: 'agentExited' } });
  expect(await calls()).toEqual(['ask_followup_question interrupted']);
  await expect.poll(() => app.view.chats[0].activity).toEqual({ kind: 'idle' });
});

const ASK = { tool: 'ask_followup_question', input: QUESTION };
test.each([
  ['a retry', ASK],
  ['its next call', { tool: 'switch_mode', input: { mode: 'manual', reason: 'To be careful' } }],
])('a call that outlasts the agent runs once, and %s brings the result', async (_name, next) => {
  const { app, agent, chatId } = await agentChat({ prompts: [[{ ...ASK, leaves: true }, next]] });
  const { callId } = await app.waitFor('card.opened');
  agent.release();
  await expect.poll(() => agent.saw('session/request_permission')).toHaveLength(2);
  await app.call('chat.answerCard', { chatId, callId, answer: { kind: 'answers', answers: [['That']] } });
  await expect.poll(() => texts(agent)).toEqual([expect.stringContaining('Answer: That')]);
  await app.waitFor('turn.ended');
  expect([agent.prompts.length, (await app.logged('card.opened')).length]).toEqual([1, 1]);
});

test("the bridge's secret is hidden in whatever the agent repeats of it", async () => {
  const { app, agent } = await agentChat({
    prompts: [[{ say: 'I use BRIDGE_KEY' }, { ask: { kind: 'read', rawInput: { path: 'BRIDGE_KEY' } } }]],
  });
  await app.waitFor('turn.ended');
  expect((await app.waitFor('assistant')).text).toBe('I use Bearer ***');
  expect(JSON.stringify(app.events)).not.toContain(agent.saw('session/new')[0].mcpServers[0].headers[0].value.slice(7));
});
