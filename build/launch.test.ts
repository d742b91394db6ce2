import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { writeFiles } from '#e2e/support/folders.ts';
import { temporaryProject } from '#e2e/support/project.ts';

/** Reports how it was started. With `wait`, it counts signals until its input ends. */
const CLI = `
  import { text } from 'node:stream/consumers';
  process.emitWarning('hidden', 'ExperimentalWarning');
  process.emitWarning('shown');
  if (process.argv[2] === 'wait') {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => console.log(signal));
    console.log('ready');
    await text(process.stdin);
  } else if (process.argv[2] === 'hang') {
    setInterval(() => {}, 1000);
    console.log('ready');
  } else {
    const { pid, env } = process;
    console.log(JSON.stringify({ pid, env, args: process.argv.slice(2), cwd: process.cwd(), input: await text(process.stdin) }));
  }
  process.exitCode = 7;`;

function checkout({ runtime = true } = {}): string {
  const root = temporaryProject({
    'package.json': '{"type":"module"}',
    'out/main/cli.js': CLI,
    'node-20.js': "Object.defineProperty(process.versions, 'node', { value: '20.20.0' });",
  });
  cpSync(import.meta.dirname, path.join(root, 'build'), { recursive: true });
  if (runtime) {
    writeFiles(root, { '.runtime/complete': '' });
    mkdirSync(path.join(root, '.runtime/bin'));
    symlinkSync(process.execPath, path.join(root, '.runtime/bin/node'));
  }
  return root;
}

function launch(root: string, node: number, args: string[], launcher = path.join(root, 'build/greenloop.js')) {
  const disguise = node === 20 ? ['--import', pathToFileURL(path.join(root, 'node-20.js')).href] : [];
  const child = spawn(process.execPath, [...disguise, launcher, ...args], {
    cwd: path.dirname(root),
    env: { PATH: '/users/own' },
    detached: true,
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text: string) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (output.stderr += text));
  // `close` waits for every process that holds the pipes.
  const closed = once(child, 'close');
  const finish = async (input = '') => {
    child.stdin.on('error', () => {}).end(input);
    return { code: (await closed)[0], ...output };
  };
  return { child, output, closed, finish };
}

describe.skipIf(process.platform === 'win32')('the launcher', () => {
  describe.each([20, 24])('on Node %i', (node) => {
    test('passes on arguments, input, the folder and the exit code, and adds nothing to the environment', async () => {
      const root = checkout();
      const link = path.join(path.dirname(root), 'greenloop');
      symlinkSync(path.join(root, 'build/greenloop.js'), link);
      const args = ['parse', '--root', 'мой $HOME "проект"', ''];
      const { child, finish } = launch(root, node, args, link);
      const { code, stdout, stderr } = await finish('a log');
      const report = JSON.parse(stdout);
      expect(report).toMatchObject({ args, cwd: path.dirname(root), input: 'a log' });
      // macOS adds a variable of its own to every process.
      expect({ ...report.env, __CF_USER_TEXT_ENCODING: undefined }).toEqual({ PATH: '/users/own' });
      expect(report.pid === child.pid).toBe(node === 24);
      expect(code).toBe(7);
      expect(stderr).toContain('shown');
      expect(stderr).not.toContain('Experimental');
    });

    test.each([
      ['SIGINT', 'process'],
      ['SIGINT', 'group'],
      ['SIGTERM', 'process'],
      ['SIGTERM', 'group'],
      ['SIGHUP', 'process'],
    ])('delivers %s to its %s once, and waits', async (signal, target) => {
      const { child, output, finish } = launch(checkout(), node, ['wait']);
      await expect.poll(() => output.stdout).toBe('ready\n');
      process.kill(target === 'group' ? -child.pid! : child.pid!, signal);
      await expect.poll(() => output.stdout).toContain(signal);
      expect(await finish()).toMatchObject({ code: 7, stdout: `ready\n${signal}\n` });
    });

    test('leaves no process behind when it is killed outright', async () => {
      const { child, output, closed } = launch(checkout(), node, ['hang']);
      await expect.poll(() => output.stdout).toBe('ready\n');
      child.kill('SIGKILL');
      expect(await closed).toEqual([null, 'SIGKILL']);
    });

    test('says in one line that a copy is not built', async () => {
      const root = checkout();
      rmSync(path.join(root, 'out'), { recursive: true });
      expect(await launch(root, node, []).finish()).toEqual({
        code: 2,
        stdout: '',
        stderr: `greenloop: this copy is not built yet. Run "npm run build" in ${root}.\n`,
      });
    });
  });

  test('reports death by a signal as a shell does', async () => {
    const { child, output, closed } = launch(checkout(), 20, ['hang']);
    await expect.poll(() => output.stdout).toBe('ready\n');
    child.kill('SIGTERM');
    expect(await closed).toEqual([143, null]);
  });

  test('does not take an interrupted download for a Node, and says how to get one', async () => {
    const root = checkout();
    rmSync(path.join(root, '.runtime/complete'));
    const { code, stderr } = await launch(root, 20, []).finish();
    expect(code).toBe(2);
    expect(stderr).toMatch(/^greenloop: Node 24 or later is needed.*"npm run setup".*\n$/);
  });

  test('falls back on the Node inside Electron, and keeps that switch from builds', async () => {
    const root = checkout({ runtime: false });
    const electron = path.join(root, 'node_modules/electron');
    writeFiles(electron, { 'package.json': '{}', 'path.txt': 'electron' });
    mkdirSync(path.join(electron, 'dist'));
    symlinkSync(process.execPath, path.join(electron, 'dist/electron'));
    const { code, stdout } = await launch(root, 20, []).finish();
    expect(code).toBe(7);
    expect(JSON.parse(stdout).env).not.toHaveProperty('ELECTRON_RUN_AS_NODE');
  });
});
