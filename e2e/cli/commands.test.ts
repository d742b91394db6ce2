import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startScriptedModel } from '#e2e/model/scripted-model.ts';
import { checkedProject } from '#e2e/support/bug-checker.ts';
import { runCli } from '#e2e/support/cli.ts';
import { CHECKOUT } from '#e2e/support/environment.ts';
import { writeFiles } from '#e2e/support/folders.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { done, execute, write } from '#e2e/support/replies.ts';

describe('check', () => {
  test('prints one JSON document, with progress on stderr', async () => {
    const more = '  after:\n    command: node -v\n    needs: check\n  slow:\n    command: exit 1\n    manual: true\n';
    const { exitCode, stdout, stderr } = await runCli([
      'check',
      temporaryProject(checkedProject({ 'src/a.ts': '\nBUG x' }, more)),
      '--json',
    ]);
    expect(exitCode).toBe(1);
    expect(JSON.parse(stdout)).toEqual({
      status: 'red',
      builds: [
        {
          name: 'check',
          state: 'failed',
          diagnostics: [
            { severity: 'error', file: 'src/a.ts', line: 2, column: 1, code: 'TS2304', message: 'Found x.' },
          ],
        },
        { name: 'after', state: 'blocked', diagnostics: [] },
        { name: 'slow', state: 'idle', diagnostics: [] },
      ],
    });
    expect(stderr).toMatch(/^✗ check {2}1 error, [\d.]+ s\n○ after {2}blocked\n$/);
  });

  test('is green with warnings, in the current folder', async () => {
    const { exitCode, stdout } = await runCli(['check'], {
      cwd: temporaryProject(checkedProject({ 'src/a.ts': 'NIT x' })),
    });
    expect([exitCode, stdout]).toEqual([0, 'src/a.ts:1:1: warning TS6133: Found x.\nGreen.\n']);
  });

  test('runs a build in a terminal, with CI=1, its own cwd and env, and without the key', async () => {
    const probe =
      "const { CI, A, GREENLOOP_API_KEY, PAGER } = process.env; require('fs').writeFileSync('seen', JSON.stringify([process.stdout.isTTY, CI, A, GREENLOOP_API_KEY, PAGER]))";
    const root = temporaryProject({
      '.greenloop/build.yml': 'builds:\n  probe:\n    command: node probe.cjs\n    cwd: app\n    env: {A: 1}\n',
      'app/probe.cjs': probe,
    });
    await runCli(['check', root], { env: { GREENLOOP_API_KEY: 'secret-secret' } });
    expect(JSON.parse(readFileSync(path.join(root, 'app/seen'), 'utf8'))).toEqual([true, '1', '1', null, 'cat']);
  });

  test("reads a real Vitest run's failures and counts", async () => {
    const spec =
      "import { describe, expect, test } from 'vitest';\ndescribe('cart', () => {\n  test('adds', () => expect(1).toBe(2));\n  test('fine', () => {});\n  test.skip('later', () => {});\n});\n";
    const root = temporaryProject({
      'package.json': '{"type":"module","scripts":{"test":"vitest run --no-cache"}}',
      'cart.test.js': spec,
    });
    symlinkSync(path.join(CHECKOUT, 'node_modules'), path.join(root, 'node_modules'), 'junction');
    expect(JSON.parse((await runCli(['check', root, '--json'])).stdout).builds).toMatchObject([
      {
        diagnostics: [{ file: 'cart.test.js', line: 3, test: 'cart > adds' }],
        tests: { passed: 1, failed: 1, skipped: 1 },
      },
    ]);
  });
});

describe('run', () => {
  async function run(script, ...args) {
    const root = temporaryProject({ 'a.cjs': "console.log('ran')" });
    const model = await startScriptedModel(script);
    onTestFinished(() => model.close());
    const env = { ...model.env(), GREENLOOP_MODEL: undefined };
    const result = await runCli(['run', root, '--prompt', 'Go', '--model', 'openai-compatible/scripted', ...args], {
      env,
    });
    return { ...result, root, told: model.requests.at(-1).messages.at(-1).text };
  }

  test('takes one turn, and prints its result and usage', async () => {
    const { exitCode, stdout, root } = await run(
      [{ ...done(write('b.txt', 'x')), usage: { inputTokens: 10, outputTokens: 5 } }],
      '--json',
    );
    expect([exitCode, JSON.parse(stdout)]).toMatchObject([
      0,
      { result: 'Done.', usage: { inputTokens: 10, outputTokens: 5 } },
    ]);
    expect(existsSync(path.join(root, 'b.txt'))).toBe(true);
  });

  test.each([
    ['Refused', execute('node a.cjs'), []],
    ['ran', execute('node a.cjs'), ['--allow', 'git diff', '--allow', 'node a.cjs']],
    ['Refused', execute('node a.cjs && node -v'), ['--allow', 'node a.cjs']],
    ['ran', execute('node a.cjs'), ['--mode', 'full']],
    ['Refused', write('../outside.txt', 'x'), ['--mode', 'full']],
    ['Refused', write('b.txt', 'x'), ['--mode', 'manual']],
    ['Plan mode', write('b.txt', 'x'), ['--mode', 'plan']],
  ])('tells the model "%s" for %j with %j', async (expected, call, args) => {
    const { exitCode, stdout, told, root } = await run(
      [{ calls: [call] }, { text: 'The \u001b]0;title\u0007end.' }],
      ...args,
    );
    expect([exitCode, stdout, told]).toEqual([0, 'The ]0;titleend.\n', expect.stringContaining(expected)]);
    expect(['b.txt', '../outside.txt'].filter((file) => existsSync(path.join(root, file)))).toEqual([]);
  });

  test('does not overwrite a save made while the model thought', async () => {
    const root = temporaryProject({ 'notes.txt': 'old' });
    const model = await startScriptedModel(({ messages }) => {
      if (messages.length > 1) return { text: 'Left alone.' };
      writeFiles(root, { 'notes.txt': 'the user' });
      return { calls: [write('notes.txt', 'the agent')] };
    });
    onTestFinished(() => model.close());
    await runCli(['run', root, '--prompt', 'Go'], { env: model.env() });
    expect(model.requests[1].messages.at(-1).text).toContain('Read it again');
    expect(readFileSync(path.join(root, 'notes.txt'), 'utf8')).toBe('the user');
  });

  const steps = [{ name: 'update_steps', input: { steps: ['Look'] } }];
  test.for([
    ['an answer that came beside a call', [{ text: 'It is 4.', calls: steps }, {}], 0, 'It is 4.\n'],
    [
      'no chatter as the result of a failure',
      [{ text: 'Let me see.', calls: steps }, { error: { status: 401, message: 'No.' } }],
      2,
      '',
    ],
    ['a reply that was cut off, as unfinished', [{ text: 'It is', cutOff: true }], 1, 'It is\n'],
  ])('prints %s', async ([, script, ...expected]) => {
    const { exitCode, stdout } = await run(script);
    expect([exitCode, stdout]).toEqual(expected);
  });

  test('exits 1 when the model gives up', async () => {
    const { exitCode, stdout } = await run([
      { calls: [{ name: 'attempt_completion', input: { result: 'Cannot.', blocked: true } }] },
    ]);
    expect([exitCode, stdout]).toEqual([1, 'Cannot.\n']);
  });
});

describe('parse', () => {
  const LOG = "C:\\work\\app\\src\\a.ts(2,5): error TS2322: Type 'я' is wrong.\r\n";
  const parse = async (stdin, ...args) => {
    const { exitCode, stdout } = await runCli(['parse', '--json', ...args], { stdin });
    return [exitCode, JSON.parse(stdout).diagnostics];
  };

  test.each([Buffer.from(LOG), Buffer.from(`\uFEFF${LOG}`), Buffer.from(`\uFEFF${LOG}`, 'utf16le')])(
    'reads a log of another system, encoding %#',
    async (log) => {
      expect(await parse(log, '--root', 'C:\\work\\app')).toMatchObject([
        0,
        [{ file: 'src/a.ts', line: 2, message: "Type 'я' is wrong." }],
      ]);
    },
  );

  test('finds a crash with no exit code given', async () => {
    const log = 'Traceback (most recent call last):\n  File "/app/a.py", line 3, in <module>\n    x\nNameError: no x';
    expect(await parse(log, '--root', '/app')).toMatchObject([0, [{ file: 'a.py', line: 3 }]]);
  });

  test('makes one error of unknown output only if the exit code says so', async () => {
    expect(await parse('0 errors\n')).toEqual([0, []]);
    expect(await parse('it broke\n', '--exit-code', '3')).toMatchObject([
      0,
      [{ severity: 'error', message: expect.stringContaining('it broke') }],
    ]);
  });
});

test.each([
  [['check', 'nowhere'], /The folder .*nowhere does not exist/],
  [['serve', 'nowhere'], /does not exist/],
  [['nowhere'], /does not exist/],
  [['check', 'file.txt'], /is a file/],
  [['fix', 'empty'], /No builds were found/],
  [['check', 'broken'], /build\.yml, line 3/],
  [['fix', 'good', '--model', 'gpt'], /gpt/],
  [['fix', 'good', '--agent', 'codecs'], /codecs.*codex/],
  [['run', 'good', '--prompt', 'x', '--rigor', 'full'], /No model is chosen/],
  [['run', 'good'], /--prompt/],
  [['run', 'good', '--prompt', 'x', '--mode', 'wild'], /manual, auto/],
  [['check', '--nonsense'], /unknown option/],
  [['parse', '--exit-code', 'x'], /whole number/],
  [['serve', '--port', '70000'], /whole number/],
])('%j exits 2 with one line', async (args, message) => {
  const cwd = temporaryProject({
    'file.txt': '',
    'empty/a.txt': '',
    'good/.greenloop/build.yml': 'builds:\n  a: node -v\n',
    'broken/.greenloop/build.yml': 'builds:\n  a:\n    command: a: b: c\n',
  });
  const { exitCode, stdout, stderr } = await runCli(args, { cwd });
  expect([exitCode, stdout, stderr.trimEnd().split('\n')]).toEqual([2, '', [expect.stringMatching(message)]]);
});
