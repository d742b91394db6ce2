import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startScriptedModel } from '#e2e/model/scripted-model.ts';
import { checkedProject } from '#e2e/support/bug-checker.ts';
import { runCli, startCli } from '#e2e/support/cli.ts';
import { CHECKOUT } from '#e2e/support/environment.ts';
import { commitAll, git, writeFiles } from '#e2e/support/folders.ts';
import { addRemote, initRepository } from '#e2e/support/git.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { done, edit, execute, held, write } from '#e2e/support/replies.ts';
import { GlobalStore } from '../../electron/settings/global-store.ts';

const A = 'src/a.ts';
const BROKEN = checkedProject({ [A]: 'one\ntwo\nBUG x\n' });
const builds = (yaml) => ({ '.greenloop/build.yml': `builds:\n${yaml}` });
const read = (root, file) => readFileSync(path.join(root, file), 'utf8');
const lacks = (program) => !process.env.GREENLOOP_REQUIRE_TOOLCHAINS && spawnSync(program, ['--version']).status !== 0;

function contents(root) {
  const names = readdirSync(root, { recursive: true, encoding: 'utf8' }).sort();
  return names.map((name) => [name, statSync(path.join(root, name)).isFile() && read(root, name)]);
}

async function modelWith(script) {
  const model = await startScriptedModel(script);
  onTestFinished(() => model.close());
  return model;
}

async function fix(root, script, { provider = 'openai-compatible', args = [] } = {}) {
  const model = await modelWith(script);
  const result = await runCli(['fix', root, '--json', ...args], { env: model.env(provider) });
  return { ...result, json: JSON.parse(result.stdout), model, told: model.requests[0]?.messages[0].text };
}

const FIXED = { status: 'green', tasks: [{ outcome: 'fixed', attempts: [{ verdict: 'fixed' }] }] };

describe('turns a real project green', () => {
  test('tsc, detected from npm scripts, in a repository that it leaves alone', async () => {
    const root = temporaryProject({
      'package.json': '{"scripts":{"typecheck":"tsc --noEmit"}}',
      'tsconfig.json': '{"compilerOptions":{"strict":true,"types":[]},"include":["src"]}',
      '.gitignore': 'node_modules\n',
      'src/корзина.ts': '\uFEFF// Cart\r\nexport const total: number = "3";\r\n',
    });
    symlinkSync(path.join(CHECKOUT, 'node_modules'), path.join(root, 'node_modules'), 'junction');
    commitAll(root);
    const repository = contents(path.join(root, '.git'));

    const { exitCode, json, told, model } = await fix(root, [done(edit('src/корзина.ts', '"3"', '3'))], {
      provider: 'anthropic',
    });
    expect([exitCode, json]).toMatchObject([
      0,
      { ...FIXED, builds: [{ name: 'typecheck', state: 'passed', diagnostics: [] }] },
    ]);
    expect(told).toContain('src/корзина.ts:2:14: error TS2322');
    expect(json.usage).toMatchObject({ requests: 1, inputTokens: Math.ceil(model.requests[0].bytes / 4) });
    expect(read(root, 'src/корзина.ts')).toBe('\uFEFF// Cart\r\nexport const total: number = 3;\r\n');
    expect(contents(path.join(root, '.git'))).toEqual(repository);
    expect(git(root, 'status', '--short').trim().split('\n')).toHaveLength(1);
  });

  const SUM = {
    'package.json': '{"type":"module","scripts":{"test":"node --test"}}',
    'sum.js': 'export const sum = (a, b) => a - b;\n',
    'sum.test.js':
      "import assert from 'node:assert';\nimport test from 'node:test';\nimport { sum } from './sum.js';\ntest('adds', () => assert.equal(sum(2, 1), 3));\n",
  };

  test('node --test, where skipping the test is undone first', async () => {
    const root = temporaryProject(SUM);
    const script = [
      done(edit('sum.test.js', "test('adds'", "test.skip('adds'")),
      done(edit('sum.js', 'a - b', 'a + b')),
    ];
    const { exitCode, json, told } = await fix(root, script);
    expect(told).toMatch(/sum\.test\.js:4:\d+: error.* in test "adds"/);
    expect([exitCode, json.tasks[0].attempts.map(({ verdict }) => verdict)]).toEqual([0, ['suspect', 'fixed']]);
    expect(json.builds[0].tests).toEqual({ passed: 1, failed: 0, skipped: 0 });
    expect(read(root, 'sum.test.js')).toBe(SUM['sum.test.js']);
  });

  test.skipIf(lacks('python3'))('Python', async () => {
    const root = temporaryProject({
      ...builds('  test: python3 -m unittest\n'),
      'price.py': 'def total(items):\n    return sum(item)\n',
      'test_price.py':
        'import unittest\nfrom price import total\n\nclass Price(unittest.TestCase):\n    def test_total(self):\n        self.assertEqual(total([1, 2]), 3)\n',
    });
    const { exitCode, json, told } = await fix(root, [
      { calls: [{ name: 'read_file', input: { path: 'price.py' } }] },
      done(edit('price.py', 'sum(item)', 'sum(items)')),
    ]);
    expect([exitCode, json]).toMatchObject([0, FIXED]);
    expect(told).toContain("name 'item' is not defined");
  });

  test.skipIf(process.platform === 'win32' || lacks('cc'))('C, whose build writes into the folder', async () => {
    const root = temporaryProject({
      ...builds('  compile: cc -o app main.c && ./app\n'),
      'main.c': 'int main(void) {\n  return zero;\n}\n',
    });
    const { exitCode, json, told } = await fix(root, [done(edit('main.c', 'zero', '0'))]);
    expect([exitCode, json]).toMatchObject([0, FIXED]);
    expect(told).toContain('main.c:2:10');
  });

  test('ESLint, by its own fixer and with no model', async () => {
    const root = temporaryProject({
      'package.json': '{"scripts":{"lint":"eslint ."}}',
      'eslint.config.mjs': "export default [{ rules: { 'prefer-const': 'error' } }];\n",
      'a.js': 'let a = 1;\nexport { a };\n',
    });
    symlinkSync(path.join(CHECKOUT, 'node_modules'), path.join(root, 'node_modules'), 'junction');
    const { exitCode, stdout } = await runCli(['fix', '--json'], { cwd: root });
    expect([exitCode, JSON.parse(stdout)]).toMatchObject([0, { ...FIXED, usage: { requests: 0 } }]);
    expect(read(root, 'a.js')).toContain('const a');
  });

  test('one build after another, as each comes to light', async () => {
    const more = '  after:\n    command: node after.cjs\n    needs: check\n';
    const root = temporaryProject(checkedProject({ [A]: 'BUG x', 'after.cjs': 'missing();' }, more));
    const { exitCode, json } = await fix(root, [done(write(A, 'ok')), done(write('after.cjs', '1;'))]);
    expect([exitCode, json.tasks]).toMatchObject([
      0,
      [
        { build: 'check', outcome: 'fixed' },
        { build: 'after', outcome: 'fixed' },
      ],
    ]);
  });
});

describe('leaves the project as it was', () => {
  test('when the model only claims success, and tries afresh on the next call', async () => {
    const root = temporaryProject(BROKEN);
    for (const _ of [1, 2]) {
      const { exitCode, json } = await fix(root, () => done());
      expect([exitCode, json]).toMatchObject([
        1,
        { status: 'red', tasks: [{ outcome: 'stuck', attempts: Array(3).fill({ verdict: 'unchanged' }) }] },
      ]);
    }
  });

  test('when the model does harm, by an edit and by a command, and lists what it undid', async () => {
    const root = temporaryProject({ ...BROKEN, 'notes.txt': 'mine', 'harm.cjs': "require('fs').rmSync('notes.txt')" });
    const before = contents(root);
    const script = [done(edit(A, 'one', 'BUG y'), write('lib/new.ts', 'x'), execute('node harm.cjs')), done(), done()];
    const { exitCode, json, stderr } = await fix(root, script, { args: ['--allow', 'node harm.cjs'] });
    expect([exitCode, json.tasks[0].attempts[0].verdict]).toEqual([1, 'regressed']);
    expect(json.builds[0].diagnostics).toMatchObject([{ message: 'Found x.' }]);
    expect(stderr).toContain('undone: notes.txt');
    expect(contents(root)).toEqual(before);
  });

  test('when the output differs on every run', async () => {
    const root = temporaryProject({
      ...builds('  odd: node odd.cjs\n'),
      'odd.cjs': 'console.log(crypto.randomUUID()); process.exitCode = 1',
    });
    const { exitCode, json } = await fix(root, () => done(write('a.txt', crypto.randomUUID())));
    expect([exitCode, json.tasks]).toMatchObject([1, [{ outcome: 'stuck' }]]);
    expect(readdirSync(root)).not.toContain('a.txt');
  });

  test.skipIf(process.platform === 'win32').each(['SIGINT', 'SIGTERM'])('on %s', async (signal) => {
    const root = temporaryProject(BROKEN);
    const model = await modelWith([{ calls: [edit(A, 'one', 'uno')] }, held()]);
    const cli = startCli(['fix', root, '--json'], { env: model.env() });
    await expect.poll(() => model.requests).toHaveLength(2);
    cli.process.kill(signal);
    const { exitCode, stdout } = await cli.result;
    expect([exitCode, JSON.parse(stdout)]).toMatchObject([1, { status: 'red', tasks: [{ outcome: 'cancelled' }] }]);
    expect(read(root, A)).toBe(BROKEN[A]);
  });

  test('at the next start after a crash, around what the user has saved since; until then it holds the project', async () => {
    const root = temporaryProject(BROKEN);
    const model = await modelWith([{ calls: [edit(A, 'one', 'uno')] }, held()]);
    const cli = startCli(['fix', root], { env: model.env() });
    await expect.poll(() => model.requests).toHaveLength(2);
    const second = await runCli(['check', root]);
    expect([second.exitCode, second.stderr]).toEqual([
      2,
      expect.stringContaining(`greenloop fix (process ${cli.process.pid})`),
    ]);

    cli.process.kill('SIGKILL');
    await cli.result;
    writeFiles(root, { [A]: 'uno\ntwo\nmended by hand\n' });
    const { exitCode, stderr } = await runCli(['check', root]);
    expect([exitCode, stderr]).toEqual([0, expect.stringMatching(/Rolled back.*\n {2}undone: src\/a\.ts/)]);
    expect(read(root, A)).toBe('one\ntwo\nmended by hand\n');
  });
});

test('commits the work first, pushes only where the user has confirmed that, and skips prompt builds', async () => {
  const root = temporaryProject(checkedProject({ [A]: 'fine\n' }, '  review:\n    prompt: Check it.\n'));
  const remote = addRemote(initRepository(root));
  const home = path.join(root, '..', 'data');
  const fixOnce = async (text) => {
    writeFiles(root, { [A]: text });
    const model = await modelWith([done(edit(A, 'BUG x', 'mended'))]);
    const { stdout } = await runCli(['fix', root, '--json'], { env: { ...model.env(), GREENLOOP_HOME: home } });
    return JSON.parse(stdout);
  };
  expect(await fixOnce('BUG x\n')).toMatchObject({
    ...FIXED,
    builds: [{ name: 'check' }],
    notes: [expect.stringContaining('was saved as commit')],
  });
  expect(git(remote, 'branch')).toBe('* main\n');

  const store = new GlobalStore(home);
  store.savePreferences(root, { ...store.preferences(root), push: true });
  store.dispose();
  expect((await fixOnce('work\nBUG x\n')).notes.at(-1)).toContain('was pushed to origin');
  expect(git(remote, 'show', `greenloop/before-autofix/test-user:${A}`)).toBe('work\nBUG x\n');
});

test('a source file that is saved while the builds run is not passed over', async () => {
  const save = "require('fs').writeFileSync('src/a.ts', 'BUG late')";
  const files = checkedProject(
    { [A]: 'fine', 'save.cjs': save },
    '  after:\n    command: node save.cjs\n    needs: check\n',
  );
  const { stdout } = await runCli(['fix', temporaryProject(files), '--json']);
  expect(JSON.parse(stdout).status).toBe('red');
});

describe('asks no model', () => {
  test('when a test passes on its second run', async () => {
    const flaky =
      "const fs = require('fs');\nrequire('node:test')('once', () => { if (!fs.existsSync('ran')) throw fs.writeFileSync('ran', '') ?? new Error('no'); });";
    const root = temporaryProject({ ...builds('  test: node --test\n'), 'a.test.cjs': flaky });
    const { exitCode, json, model } = await fix(root, []);
    expect([exitCode, json.tasks, model.requests]).toMatchObject([0, [{ outcome: 'flaky', attempts: [] }], []]);
  });

  test('when the command is not installed', async () => {
    const { exitCode, json, model } = await fix(temporaryProject(builds('  lint: no-such-linter .\n')), []);
    expect([exitCode, json.tasks, model.requests]).toMatchObject([1, [{ outcome: 'environment' }], []]);
  });

  test('when there are too many problems to judge a fix by', async () => {
    const source = Array.from({ length: 10_500 }, (_, index) => `BUG n${index}`).join('\n');
    const { exitCode, json, stderr } = await fix(temporaryProject(checkedProject({ [A]: source })), []);
    expect([exitCode, json.tasks]).toMatchObject([
      1,
      [{ outcome: 'skipped', reason: expect.stringContaining('too many') }],
    ]);
    expect(stderr).toContain('10000 errors, the list is cut');
  });

  test('during a merge', async () => {
    const root = temporaryProject(BROKEN);
    commitAll(root);
    git(root, 'update-ref', 'MERGE_HEAD', 'HEAD');
    const { exitCode, json } = await fix(root, []);
    expect([exitCode, json.tasks]).toMatchObject([
      1,
      [{ outcome: 'skipped', reason: expect.stringContaining('merge') }],
    ]);
  });

  test('when the project is green', async () => {
    const { exitCode, stdout } = await runCli(['fix', temporaryProject(checkedProject({ [A]: '' })), '--json']);
    expect([exitCode, JSON.parse(stdout)]).toMatchObject([0, { status: 'green', tasks: [] }]);
  });
});

describe.each([['fix'], ['run', '--prompt', 'Fix it']])('%s says in one line, and changes nothing,', (...args) => {
  test.each([
    ['that there is no model', () => ({}), /No model is chosen/],
    ['that the key is wrong', (model) => ({ ...model.env('anthropic'), GREENLOOP_API_KEY: 'a-wrong-key-123' }), /key/],
    ['that the server cannot be reached', (model) => model.close().then(() => model.env()), /127\.0\.0\.1/],
  ])('%s', async (_, environment, message) => {
    const root = temporaryProject(BROKEN);
    const before = contents(root);
    const { exitCode, stdout, stderr } = await runCli([...args, root, '--json'], {
      env: await environment(await modelWith([])),
    });
    expect(stderr.split('\n').filter((line) => line !== '' && !line.startsWith('✗ check'))).toEqual([
      expect.stringMatching(message),
    ]);
    expect([exitCode, JSON.parse(stdout).error.message]).toEqual([2, expect.stringMatching(message)]);
    expect(stdout + stderr).not.toContain('a-wrong-key-123');
    expect(contents(root)).toEqual(before);
  });
});
