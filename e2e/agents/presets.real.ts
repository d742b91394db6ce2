import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import path from 'node:path';
import { afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { listProcesses } from '../../electron/platform/process-table.ts';
import { type ModelRequest, type ScriptedReply, startScriptedModel } from '../model/scripted-model.ts';
import { barePath } from '../support/bare-path.ts';
import { runCli } from '../support/cli.ts';
import { CHECKOUT } from '../support/environment.ts';
import { writeFiles } from '../support/folders.ts';
import { temporaryProject } from '../support/project.ts';
import { TestApp } from '../support/test-app.ts';
import { type Call, REAL_AGENTS, type RealAgent } from './real-agents.ts';

const PROGRAMS = ['sh', 'bash', 'env', 'git', 'cat', 'ls', 'uname', 'ps', 'pgrep', 'id', 'which'];
/** Every process of a test inherits it. */
const TAG = `REAL_AGENT_TEST_${process.pid}`;
const BROKEN = 'export const total: number = "3";';
const FIXED = 'export const total: number = 3;';
const FILES = {
  '.greenloop/build.yml': 'builds:\n  types:\n    command: node node_modules/typescript/bin/tsc --noEmit\n',
  'tsconfig.json': '{"compilerOptions":{"strict":true,"types":[]},"include":["src"]}',
  '.gitignore': 'node_modules\n',
  'src/cart.ts': `${BROKEN}\n`,
};
const DONE = { text: 'Done.' };

const calling = (...calls: Call[]): ScriptedReply[] => calls.map((call) => ({ calls: [call] }));
const lastText = (request: ModelRequest | undefined): string => JSON.stringify(request?.messages);

/** A temporary home in which the agent knows only a scripted model. Requests for titles and the like use no reply. */
async function rig(agent: RealAgent) {
  const replies: ScriptedReply[] = [];
  const requests: ModelRequest[] = [];
  const model = await startScriptedModel(
    (request) => {
      if (request.tools.length < 4) return { text: 'A title' };
      requests.push(request);
      return replies.shift() ?? DONE;
    },
    { checkSchemas: false },
  );
  onTestFinished(() => model.close());
  const home = temporaryProject();
  const { env, files } = agent.setUp(model);
  writeFiles(home, files ?? {});
  const installed = path.join(process.env.VITEST_AGENTS_FOLDER ?? '', 'node_modules', '.bin');
  const PATH = `${barePath(path.join(home, 'bin'), PROGRAMS)}:${installed}`;
  return {
    replies,
    requests,
    env: {
      ...env,
      HOME: home,
      PATH,
      GREENLOOP_AGENT_PATH: installed,
      [TAG]: '1',
      GREENLOOP_AGENT_START_SECONDS: '180',
    },
  };
}

function project() {
  const root = temporaryProject(FILES);
  symlinkSync(path.join(CHECKOUT, 'node_modules'), path.join(root, 'node_modules'));
  const cart = path.join(root, 'src', 'cart.ts');
  return { root, cart, text: () => readFileSync(cart, 'utf8') };
}

beforeAll(() => {
  if (Object.keys(networkInterfaces()).join() !== 'lo' || !process.env.VITEST_AGENTS_FOLDER) {
    throw new Error('Run these with `npm run test:agents`, which cuts them off from the network.');
  }
});

afterEach(async () => {
  const left = await Promise.all(
    (await listProcesses()).map(async (each) => ((await each.hasVariable(TAG)) ? [each.pid] : [])),
  );
  if (left.flat().length > 0) throw new Error(`Processes were left behind: ${left.flat().join(', ')}`);
});

describe.each(REAL_AGENTS)('$preset', (agent) => {
  async function greenloop(args: string[], env: Record<string, string>) {
    const { exitCode, stdout, stderr } = await runCli([...args, '--agent', agent.preset, '--json'], { env });
    return { exitCode, stderr, json: JSON.parse(stdout) as { usage: { inputTokens: number }; result: string } };
  }

  test('fixes a real build', async () => {
    const { root, cart, text } = project();
    const { replies, requests, env } = await rig(agent);
    replies.push(...calling(agent.read(cart), agent.edit(cart, BROKEN, FIXED)));
    const { exitCode, json, stderr } = await greenloop(['fix', root], env);
    expect({ ...json, stderr }).toMatchObject({
      status: 'green',
      tasks: [{ outcome: 'fixed', attempts: [{ verdict: 'fixed', files: ['src/cart.ts'] }] }],
    });
    expect([exitCode, text()]).toEqual([0, `${FIXED}\n`]);
    expect(lastText(requests[0])).toContain('TS2322');
    expect(stderr.match(/^ {2}\S+ .*$/gm)).toEqual(['  read_file src/cart.ts', '  apply_diff src/cart.ts']);
    expect(json.usage.inputTokens).toBeGreaterThan(1000);
  });

  test('has a cheat undone, and is told why in the same session', async () => {
    const { root, cart, text } = project();
    const { replies, requests, env } = await rig(agent);
    replies.push(...calling(agent.read(cart), agent.edit(cart, BROKEN, `// @ts-ignore\n${BROKEN}`)), DONE);
    replies.push(agent.bridged('attempt_completion', { result: 'I cannot.', blocked: true }));
    const { exitCode, json, stderr } = await greenloop(['fix', root], env);
    expect(stderr).toContain('Attempt 1 on types: suspect');
    expect(json).toMatchObject({
      status: 'red',
      tasks: [{ outcome: 'stuck', reason: expect.stringContaining('I cannot.') as string }],
    });
    expect([exitCode, text()]).toEqual([1, `${BROKEN}\n`]);
    expect(lastText(requests[3])).toMatch(/undone/);
    expect(requests[3]?.messages.some(({ role }) => role === 'tool')).toBe(true);
    expect(lastText(requests[3])).not.toContain('earlier_conversation');
  });

  test('in Plan mode has an edit and a command refused, and ends with its plan', async () => {
    const { root, cart, text } = project();
    const { replies, requests, env } = await rig(agent);
    replies.push(...calling(agent.read(cart), agent.edit(cart, BROKEN, FIXED), agent.run('echo x > made.txt')));
    replies.push(agent.bridged('write_plan', { spec: 'The spec.', plan: 'The plan.', steps: ['Fix the type'] }));
    const { exitCode, json, stderr } = await greenloop(['run', root, '--mode', 'plan', '--prompt', 'Plan a fix'], env);
    expect(stderr).toMatch(
      /apply_diff src\/cart.ts: Plan mode does not allow[^]*execute_command echo x > made.txt: Refused/,
    );
    expect([exitCode, json.result]).toEqual([0, 'The spec.\n\nThe plan.\n\n1. Fix the type']);
    expect([text(), existsSync(path.join(root, 'made.txt'))]).toEqual([`${BROKEN}\n`, false]);
    expect(lastText(requests[0])).toContain('You are in Plan mode');
  });

  test("in a chat has an approved command's write undone, then carries out its plan, and stops when told", async () => {
    const { replies, requests, env } = await rig(agent);
    const app = await TestApp.open({
      files: { 'a.txt': 'one\n' },
      env: { ...env, GREENLOOP_MODEL: undefined },
      settings: { agent: { agent: 'preset', name: agent.preset } },
    });
    replies.push(
      ...calling(agent.run('echo x > made.txt')),
      agent.bridged('write_plan', { spec: 'S', plan: 'P', steps: ['Write'] }),
    );
    replies.push(...calling(agent.create(path.join(app.root, 'b.txt'), 'два\n')));
    replies.push(
      agent.bridged('use_tool', { name: 'update_steps', input: '{"steps":[{"text":"Write","status":"done"}]}' }),
    );
    replies.push({ text: 'Thinking.', hold: new Promise(() => undefined) });
    const { chatId } = await app.call('chat.create', { mode: 'plan' });
    await app.call('chat.send', { chatId, text: 'Plan it' });

    await app.call('chat.answer', {
      chatId,
      callId: (await app.waitFor('approval.requested')).callId,
      answer: 'approve',
    });
    await app.call('chat.answerUndo', {
      chatId,
      requestId: (await app.waitFor('undo.requested')).requestId,
      undo: true,
    });
    await app.call('chat.answerCard', {
      chatId,
      callId: (await app.waitFor('card.opened')).callId,
      answer: { kind: 'start', mode: 'auto' },
    });
    await expect.poll(() => requests).toHaveLength(5);
    await app.call('chat.stop', { chatId });

    const { ending, changes } = await app.waitFor('turn.ended');
    expect([ending, await app.logged('note'), (await app.logged('approval.requested')).length]).toEqual([
      { kind: 'stopped' },
      [],
      1,
    ]);
    const calls = (await app.logged('assistant')).flatMap((reply) => reply.calls.map(({ name }) => name));
    expect(calls).toEqual(['execute_command', 'write_plan', 'write_to_file', 'update_steps']);
    expect((await app.logged('tool.finished')).map(({ status }) => status)).toEqual(['ok', 'ok', 'ok', 'ok']);
    expect([changes.files.map((file) => file.path), app.read('b.txt')]).toEqual([['b.txt'], 'два\n']);
    expect(existsSync(path.join(app.root, 'made.txt'))).toBe(false);
  });
});
