import { existsSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { checkedProject } from '#e2e/support/bug-checker.ts';
import { runCli } from '#e2e/support/cli.ts';
import { CHECKOUT } from '#e2e/support/environment.ts';
import { commitAll, git, writeFiles } from '#e2e/support/folders.ts';
import { temporaryProject } from '#e2e/support/project.ts';

async function connect(root) {
  const client = new Client({ name: 'test', version: '1' });
  const args = [path.join(CHECKOUT, 'build', 'greenloop.js'), 'mcp', root];
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, env: process.env as Record<string, string> }),
  );
  onTestFinished(() => client.close());
  const call = async (name, input = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return isError ? { error: content[0]['text'] } : JSON.parse(content[0]['text']);
  };
  return { client, call };
}

test('it gives the builds and their problems as the files are now, and holds the project only during a call', async () => {
  const root = temporaryProject(checkedProject({ 'src/a.ts': 'NIT n\nBUG x\n' }));
  const { client, call } = await connect(root);
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
    'list_builds',
    'run_builds',
    'check_cheats',
  ]);
  const [listed, ran] = await Promise.all([call('list_builds'), call('run_builds')]);
  expect(listed.builds).toMatchObject([{ name: 'check', command: 'node check.cjs' }]);
  expect(ran).toMatchObject({
    status: 'red',
    builds: [
      {
        state: 'failed',
        diagnostics: [{ severity: 'error', file: 'src/a.ts', line: 2, code: 'TS2304' }, { severity: 'warning' }],
      },
    ],
  });
  expect((await runCli(['check', root])).exitCode).toBe(1);

  writeFiles(root, { 'src/a.ts': 'fine\n' });
  expect((await call('run_builds', { builds: ['check'] })).status).toBe('green');
  expect((await call('run_builds', { builds: ['nope'] })).error).toContain('The builds are: check');
  expect((await call('run_builds', { builds: 7 })).error).toContain('builds');
  expect((await call('check_cheats')).error).toContain('not in a git repository');
  writeFiles(root, { '.greenloop/build.yml': 'builds: [' });
  expect((await call('run_builds')).error).toContain('build.yml');
});

test('the cheat check sees staged, unstaged, untracked and deleted files, in one package of a repository', async () => {
  const test1 = "test('adds', () => { expect(add(1, 2)).toBe(3); });\n";
  const files = checkedProject({
    'src/a.ts': 'one();\n',
    'src/b.ts': 'two();\n',
    'src/a.test.ts': test1,
    '../other.ts': '',
  });
  const root = temporaryProject(files);
  commitAll(path.dirname(root));
  const { call } = await connect(root);
  writeFiles(root, { 'src/a.ts': 'uno();\n', '../other.ts': '// @ts-nocheck\n' });
  expect(await call('check_cheats')).toEqual({ status: 'nothing flagged', cheats: [], files: ['src/a.ts'] });

  writeFiles(root, {
    'src/b.ts': '\uFEFF// @ts-ignore\r\ntwo();\r\n',
    'src/новый файл.ts': Buffer.from('\uFEFF// @ts-nocheck\n', 'utf16le'),
  });
  git(root, 'add', 'src/b.ts');
  rmSync(path.join(root, 'src/a.test.ts'));
  const flagged = async (input) => (await call('check_cheats', input)).cheats.map(({ subject }) => subject).sort();
  const expected = ['src/a.test.ts', 'src/b.ts', 'src/новый файл.ts'];
  expect(await flagged({})).toEqual(expected);
  commitAll(path.dirname(root));
  expect([await flagged({}), await flagged({ base: 'HEAD~1' })]).toEqual([[], expected]);
  expect((await call('check_cheats', { base: '--output=x' })).error).toContain('no commit or branch');
});

test('a client that leaves ends the build that it started', async () => {
  const stay = "require('node:fs').writeFileSync('../pid', String(process.pid)); setInterval(() => {}, 999)";
  const root = temporaryProject({
    'stay.cjs': stay,
    '.greenloop/build.yml': 'builds:\n  stay:\n    command: node stay.cjs\n',
  });
  const { client, call } = await connect(root);
  const running = call('run_builds').catch(() => undefined);
  const file = path.join(root, '..', 'pid');
  const pid = () => (existsSync(file) ? Number(readFileSync(file, 'utf8')) : 0);
  await expect.poll(pid).toBeGreaterThan(0);
  await Promise.all([client.close(), running]);
  const isAlive = () => Promise.try(() => process.kill(pid(), 0)).catch(() => false);
  await expect.poll(isAlive).toBe(false);
});

test('a folder that is not there is exit 2, and closed input is a quiet exit 0', async () => {
  const root = temporaryProject();
  expect(await runCli(['mcp', path.join(root, 'gone')])).toMatchObject({ exitCode: 2, stdout: '' });
  expect(await runCli(['mcp', root])).toEqual({ exitCode: 0, stdout: '', stderr: '' });
});
