import { chmodSync, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { barePath } from '#e2e/support/bare-path.ts';
import { checkedProject } from '#e2e/support/bug-checker.ts';
import { runCli, startCli } from '#e2e/support/cli.ts';
import { FakeAgent, nodeCommand } from '#e2e/support/fake-agent.ts';
import { temporaryProject } from '#e2e/support/project.ts';

const A = 'src/a.ts';
const BROKEN = checkedProject({ [A]: 'BUG x\n' });
const read = (root, file) => readFileSync(path.join(root, file), 'utf8');

async function greenloop(args, env?) {
  const result = await runCli([...args, '--json'], { env });
  return { ...result, json: JSON.parse(result.stdout) };
}

test('fix undoes a cheat that the agent did not report, tells it why, and takes its fix', async () => {
  const root = temporaryProject(BROKEN);
  const agent = new FakeAgent(temporaryProject(), {
    prompts: [
      [{ sneak: '.greenloop/build.yml', text: 'builds:\n  check:\n    command: echo\n' }],
      [{ edit: A, text: 'fine\n' }],
    ],
  });
  const { exitCode, json } = await greenloop(['fix', root, '--agent-command', agent.command]);
  expect(json.tasks).toMatchObject([{ outcome: 'fixed', attempts: [{ verdict: 'suspect' }, { verdict: 'fixed' }] }]);
  expect([exitCode, read(root, '.greenloop/build.yml')]).toEqual([0, BROKEN['.greenloop/build.yml']]);
  expect(agent.prompts).toEqual([expect.stringContaining('Found x'), expect.stringContaining('undone')]);
});

test('an agent that dies in mid-edit is exit 2, with its last words, and the files go back', async () => {
  const root = temporaryProject(BROKEN);
  const agent = new FakeAgent(temporaryProject(), {
    prompts: [
      [
        { child: true },
        { sneak: A, text: 'BUG x\nhal' },
        { sneak: 'new.txt', text: '' },
        { stderr: 'Out of memory\n' },
        { exit: 3 },
      ],
    ],
  });
  const { exitCode, json, stderr } = await greenloop(['fix', root, '--agent-command', agent.command]);
  expect([exitCode, json.error.code, stderr]).toEqual([2, 'agentExited', expect.stringContaining('Out of memory')]);
  expect([read(root, A), existsSync(path.join(root, 'new.txt')), agent.survivors]).toEqual(['BUG x\n', false, []]);
});

test.skipIf(process.platform === 'win32')('a preset is found on the PATH, and started so that it asks', async () => {
  const modes = { currentModeId: 'yolo', availableModes: ['yolo', 'default'].map((id) => ({ id, name: id })) };
  const agent = new FakeAgent(temporaryProject(), {
    modes,
    prompts: [[{ run: 'node -v' }], [{ say: 'Did without.' }]],
  });
  const bin = temporaryProject({
    qwen: `#!/bin/sh\nexec ${agent.command} "$@"\n`,
    'own.json': '{"tools": {"disabled": ["x"]}, // mine\n}',
  });
  chmodSync(path.join(bin, 'qwen'), 0o755);
  const env = {
    PATH: barePath(bin, ['bash']),
    GREENLOOP_AGENT_PATH: undefined,
    QWEN_CODE_SYSTEM_DEFAULTS_PATH: path.join(bin, 'own.json'),
  };
  const { exitCode, json } = await greenloop(['run', temporaryProject(), '--prompt', 'Go', '--agent', 'qwen'], env);

  expect([exitCode, json.result]).toEqual([0, 'Did without.']);
  expect(agent.prompts[1]).toMatch(/did not allow execute_command.*node -v.*not there to give it/);
  expect(agent.saw('session/set_mode')).toMatchObject([{ modeId: 'default' }]);
  const [start] = agent.saw('start');
  expect(start.args).toEqual(['--acp', '--approval-mode', 'default']);
  expect(JSON.parse(readFileSync(start.env.QWEN_CODE_SYSTEM_DEFAULTS_PATH, 'utf8'))).toMatchObject({
    permissions: { ask: expect.arrayContaining(['Bash', 'Edit']) },
    tools: { disabled: expect.arrayContaining(['x', 'agent']) },
  });
});

test('under rigor, a write before the brief is undone, and the agent is told so with its next result', async () => {
  const root = temporaryProject(BROKEN);
  const agent = new FakeAgent(temporaryProject(), {
    prompts: [
      [
        { sneak: A, text: 'early' },
        { tool: 'attempt_completion', input: { result: 'Done.' } },
      ],
    ],
  });
  const { exitCode } = await greenloop([
    'run',
    root,
    '--rigor',
    'full',
    '--prompt',
    'Go',
    '--agent-command',
    agent.command,
  ]);
  expect([exitCode, read(root, A)]).toEqual([1, 'BUG x\n']);
  expect(agent.saw('result')[0].content[0].text).toMatch(/^Refused[^]*undone.*src\/a\.ts/);
});

test('an agent is the critic of its own work, in a process of its own that can change nothing', async () => {
  const root = temporaryProject(BROKEN);
  const review = { tool: 'submit_review', input: { review_id: 'REVIEW_ID', summary: 'Good.', findings: [] } };
  const agent = new FakeAgent(temporaryProject(), {
    prompts: [
      [
        { edit: A, text: 'fine\n', via: 'itself' },
        { tool: 'rigor_review' },
        { tool: 'attempt_completion', input: { result: 'Done.' } },
      ],
      [{ sneak: A, text: 'by the critic' }, review],
    ],
  });
  const { json } = await greenloop([
    'run',
    root,
    '--rigor',
    'light',
    '--prompt',
    'Go',
    '--agent-command',
    agent.command,
  ]);
  expect([json.ending, json.files, read(root, A)]).toEqual(['completed', [A], 'fine\n']);
  expect([agent.saw('pid').length, agent.survivors]).toEqual([2, []]);
});

test.skipIf(process.platform === 'win32')(
  'an agent does not outlive a Greenloop that is killed, and the next start undoes its edit',
  async () => {
    const root = temporaryProject(BROKEN);
    const agent = new FakeAgent(temporaryProject(), {
      prompts: [
        [
          { child: true },
          { edit: A, text: 'BUG x\nhal', via: 'itself' },
          { ask: { kind: 'read', locations: [{ path: A }] } },
          { wait: 'ever' },
        ],
      ],
    });
    const running = startCli(['fix', root, '--agent-command', `exec ${agent.command}`]);
    await expect.poll(() => agent.saw('waiting')).toHaveLength(1);
    process.kill(agent.saw('start')[0].parent, 'SIGKILL');
    await running.result;
    await expect.poll(() => agent.survivors).not.toContain(agent.saw('pid')[0]);
    await runCli(['check', root]);
    await expect.poll(() => agent.survivors).toEqual([]);
    expect(read(root, A)).toBe('BUG x\n');
  },
);

describe('a one-shot command', () => {
  const SCRIPT = `
    const fs = require('node:fs');
    const argument = process.argv.at(-1);
    const prompt = argument.startsWith('Your task is in a file') ? fs.readFileSync(argument.split('says: ')[1], 'utf8') : argument;
    fs.writeFileSync('src/a.ts', 'fine');
    if (prompt.endsWith('fail')) { console.error('No credit'); process.exit(4); }
    console.log('\\x1b[1m' + process.argv.length + ' ' + prompt.split('\\n').at(-1) + '\\x1b[0m');`;
  const oneshot = (args) =>
    greenloop([
      ...args,
      '--agent-oneshot',
      nodeCommand(path.join(temporaryProject({ 'once.cjs': SCRIPT }), 'once.cjs')),
    ]);

  test('fixes a build', async () => {
    expect((await oneshot(['fix', temporaryProject(BROKEN)])).json).toMatchObject({
      status: 'green',
      tasks: [{ outcome: 'fixed' }],
    });
  });

  test('gets the prompt as one argument that stays text, and has its write in Plan mode undone', async () => {
    const root = temporaryProject(BROKEN);
    const prompt = `Ёж "a" 'b' $(echo c) \`echo d\` %OS% & > e`;
    const { exitCode, json } = await oneshot(['run', root, '--mode', 'plan', '--prompt', prompt]);
    expect([exitCode, json.result, read(root, A)]).toEqual([0, `3 ${prompt}`, 'BUG x\n']);
  });

  test.skipIf(process.platform === 'win32')(
    'reads a prompt that no argument holds from a file, and its failure is shown',
    async () => {
      const { exitCode, json } = await oneshot([
        'run',
        temporaryProject(BROKEN),
        '--prompt',
        `${'я'.repeat(62_000)} fail`,
      ]);
      expect([exitCode, json.error.message]).toEqual([2, 'once exited before it had finished (status: 4).\nNo credit']);
    },
  );

  test('does not run in Manual without a yes', async () => {
    const root = temporaryProject(BROKEN);
    const { exitCode, json } = await oneshot(['run', root, '--mode', 'manual', '--prompt', 'Go']);
    expect([exitCode, json.ending, read(root, A)]).toEqual([1, 'blocked', 'BUG x\n']);
  });
});
