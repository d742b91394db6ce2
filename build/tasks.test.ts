import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { writeFiles } from '#e2e/support/folders.ts';
import { temporaryProject } from '#e2e/support/project.ts';

/** A program that notes its call in calls.log, fails if the checkout has a file `fail-NAME`, and then runs `body`. */
const program = (name: string, body = ''): string => `
  const fs = require('node:fs');
  fs.appendFileSync('calls.log', '${name}\\n');
  if (fs.existsSync('fail-${name}')) process.exit(1);
  ${body}`;

const tool = (folder: string, name: string, body?: string) => ({
  [`registry/${folder}/package.json`]: JSON.stringify({ version: '1.0.0', bin: { [name]: 'bin.cjs' } }),
  [`registry/${folder}/bin.cjs`]: program(name, body),
});

const lockfile = (version: string): string =>
  JSON.stringify({
    packages: { '': {}, 'node_modules/vitest': { version }, 'node_modules/other-os': { optional: true } },
  });

/** A fresh clone on Node 20, with small programs in place of npm, micromamba and the tools. */
function freshClone({ user = 1000, browser = 'chrome' } = {}) {
  const root = temporaryProject({
    'package.json': '{"type":"module"}',
    'package-lock.json': lockfile('1.0.0'),
    'electron/a.ts': '',
    'electron/a.test.ts': '',
    'cli.js':
      'console.log(JSON.stringify({ cwd: process.cwd(), args: process.argv.slice(2), path: process.env.PATH }));',
    'node-20.js': `Object.defineProperty(process.versions, 'node', { value: '20.20.0' }); process.getuid = () => ${user};`,
    'bin/package.json': '{}',
    'bin/npm-cli.js': program('npm', "fs.cpSync('registry', 'node_modules', { recursive: true });"),
    'bin/micromamba': `#!${process.execPath}\n${program(
      'micromamba',
      "fs.mkdirSync('.runtime/bin', { recursive: true }); fs.symlinkSync(process.execPath, '.runtime/bin/node');",
    )}`,
    'bin/apt-get': `#!${process.execPath}\n${program(
      'apt-get',
      "if (process.argv.includes('chromium')) fs.writeFileSync('bin/chromium', '', { mode: 0o755 });",
    )}`,
    ...tool('electron-vite', 'electron-vite', "fs.cpSync('cli.js', 'out/main/cli.js');"),
    ...tool('vitest', 'vitest'),
    ...tool('@playwright/test', 'playwright'),
  });
  cpSync(import.meta.dirname, path.join(root, 'build'), { recursive: true });
  const at = (file: string): string => path.join(root, file);
  for (const name of ['micromamba', 'apt-get']) chmodSync(at(`bin/${name}`), 0o755);
  const env = { PATH: at('bin'), npm_execpath: at('bin/npm-cli.js'), INIT_CWD: at('electron'), CHROME_PATH: browser };

  function run(...args: string[]) {
    writeFiles(root, { 'calls.log': '' });
    const node = ['--import', pathToFileURL(at('node-20.js')).href, at('build/tasks.js'), ...args];
    const { status, stdout, stderr } = spawnSync(process.execPath, node, { cwd: root, env, encoding: 'utf8' });
    return { status, stdout, stderr, calls: readFileSync(at('calls.log'), 'utf8').split('\n').filter(Boolean) };
  }
  return { root, at, run };
}

describe.skipIf(process.platform === 'win32')('on a fresh clone', () => {
  test('start sets up once, and opens a folder from where npm was called, on the user’s own PATH', () => {
    const { at, run } = freshClone();
    const first = run('start', 'мой проект');
    expect(first).toMatchObject({ status: 0, calls: ['npm', 'micromamba', 'electron-vite'] });
    expect(JSON.parse(first.stdout)).toEqual({
      cwd: at('electron'),
      args: ['--welcome', 'мой проект'],
      path: at('bin'),
    });
    expect(run('start')).toMatchObject({ status: 0, calls: [], stderr: '' });
  });

  test('a changed or deleted source is built again, and a changed test is not', () => {
    const { at, run } = freshClone();
    run('setup');
    const later = new Date(Date.now() + 60_000);
    utimesSync(at('electron/a.test.ts'), later, later);
    expect(run('setup').calls).toEqual([]);
    writeFiles(at('electron'), { 'a.ts': 'changed' });
    expect(run('setup').calls).toEqual(['electron-vite']);
    rmSync(at('electron/a.ts'));
    expect(run('setup').calls).toEqual(['electron-vite']);
  });

  test('a new version in the lockfile is installed', () => {
    const { root, run } = freshClone();
    run('setup');
    writeFiles(root, { 'package-lock.json': lockfile('2.0.0') });
    expect(run('setup').calls).toEqual(['npm', 'electron-vite']);
  });

  test.each([
    ['npm', '"npm ci" failed'],
    ['micromamba', 'Node 24 or later is needed'],
    ['electron-vite', 'the build failed'],
  ])('a failure of %s ends the start with its cause, and is tried again', (name, message) => {
    const { root, at, run } = freshClone();
    writeFiles(root, { [`fail-${name}`]: '' });
    const failed = run('start');
    expect(failed).toMatchObject({ status: 2, stdout: '' });
    expect(failed.stderr.trim().split('\n').at(-1)).toContain(message);
    expect(existsSync(at('out/.built'))).toBe(false);
    rmSync(at(`fail-${name}`));
    expect(run('start')).toMatchObject({ status: 0, calls: expect.arrayContaining([name]) });
  });

  test.each(['vitest', 'playwright'])('both suites run, and the task fails when %s does', (name) => {
    const { root, run } = freshClone();
    expect(run('test')).toMatchObject({
      status: 0,
      calls: ['npm', 'micromamba', 'electron-vite', 'vitest', 'playwright'],
    });
    writeFiles(root, { [`fail-${name}`]: '' });
    expect(run('test')).toMatchObject({ status: 1, calls: ['vitest', 'playwright'] });
  });

  test.skipIf(process.platform !== 'linux').each([
    ['root gets a browser from apt', 0, {}, ['apt-get', 'apt-get']],
    ['root gets Playwright’s browser when apt fails', 0, { 'fail-apt-get': '' }, ['apt-get', 'apt-get', 'playwright']],
    ['another user gets Playwright’s browser', 1000, {}, ['playwright']],
  ])('%s', (_, user, files, installers) => {
    const { root, run } = freshClone({ user, browser: '' });
    writeFiles(root, files);
    expect(run('test:e2e').calls).toEqual(['npm', 'micromamba', ...installers, 'electron-vite', 'playwright']);
  });
});
