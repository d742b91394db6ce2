import { execSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { temporaryProject } from '#e2e/support/project.ts';
import type { Environment } from './paths.ts';
import { userEnvironment } from './shell-environment.ts';

const NO_PAGER = { PAGER: 'cat', GIT_PAGER: 'cat' };
const cleaned = (env: Environment) => userEnvironment({ env, askLoginShell: false });

test('drops our key and the variables of a git hook, and switches pagers off', async () => {
  const own = { GIT_SSH_COMMAND: 'ssh -4', GIT_CONFIG_GLOBAL: 'config', VIRTUAL_ENV: '/env' };
  const dropped = { GREENLOOP_API_KEY: 'key', ELECTRON_RUN_AS_NODE: '1', GIT_DIR: '.git', GIT_INDEX_FILE: 'index' };
  expect(await cleaned({ ...own, ...dropped, PAGER: 'less', UNSET: undefined })).toStrictEqual({ ...own, ...NO_PAGER });
});

test("takes back what a real npm run adds, and keeps the user's own", async () => {
  const cwd = temporaryProject({
    'package.json': JSON.stringify({ scripts: { start: 'npm run -s inner', inner: 'node print.cjs' } }),
    'print.cjs': 'console.log(JSON.stringify(process.env))',
  });
  const PATH = [path.join(cwd, 'own', 'node_modules', '.bin'), (await cleaned(process.env)).PATH].join(path.delimiter);
  const underNpm = JSON.parse(execSync('npm start -s', { cwd, env: { ...process.env, PATH }, encoding: 'utf8' }));
  expect(underNpm.PATH).not.toBe(PATH);

  const env = await cleaned(underNpm);
  expect(env).toMatchObject({ PATH, NPM_CONFIG_OFFLINE: 'true' });
  expect(Object.keys(env).filter((name) => /^(npm_|INIT_CWD$|NODE$)/.test(name))).toEqual([]);
});

test('leaves the same names alone when npm did not start us', async () => {
  const env = { PATH: path.join('a', 'node_modules', '.bin'), NODE: 'mine', npm_config_cache: 'cache' };
  expect(await cleaned(env)).toEqual({ ...env, ...NO_PAGER });
});

test("drops an AppImage's entries", async () => {
  const APPDIR = '/tmp/.mount_a';
  const env = { APPDIR, APPIMAGE: '/a.AppImage', PATH: `${APPDIR}:${APPDIR}/usr/sbin:${APPDIR}b:/bin`, URL: 'a::b' };
  expect(await cleaned({ ...env, LD_LIBRARY_PATH: `${APPDIR}/usr/lib:` })).toEqual({
    PATH: `${APPDIR}b:/bin`,
    URL: 'a::b',
    ...NO_PAGER,
  });
});

describe.skipIf(!existsSync('/bin/bash'))('the login shell', () => {
  const desktop = (HOME: string, SHELL = '/bin/bash') => ({ HOME, SHELL, PATH: '/usr/bin:/bin' });
  const PROFILE = `echo Welcome; echo asked >> ~/count
    export PATH="$HOME/bin:$PATH" NOTE=$'two\\nlines=' GREENLOOP_API_KEY=key PAGER=less`;

  test('is asked once, and its greeting is no part of the answer', async () => {
    const home = temporaryProject({ '.bash_profile': PROFILE });
    const env = await userEnvironment({ env: desktop(home), askLoginShell: true });
    expect(env).toMatchObject({ NOTE: 'two\nlines=', PATH: expect.stringContaining(`${home}/bin:`), ...NO_PAGER });
    expect(Object.keys(env).join()).not.toMatch(/Welcome|GREENLOOP_API_KEY|SHLVL/);
    expect(await userEnvironment({ env: desktop(home), askLoginShell: true })).toEqual(env);
    expect(readFileSync(path.join(home, 'count'), 'utf8')).toBe('asked\n');
  });

  test('is not asked when we were started from a terminal', async () => {
    const env = { ...desktop(temporaryProject({ '.bash_profile': PROFILE })), TERM: 'xterm' };
    expect(await userEnvironment({ env, askLoginShell: true })).toEqual({ ...env, ...NO_PAGER });
  });

  test.each([
    ['is missing', '/no/such/shell'],
    ['exits early', '/bin/bash'],
  ])('changes nothing when it %s', async (_, shell) => {
    const env = desktop(temporaryProject({ '.bash_profile': 'exit 1' }), shell);
    expect(await userEnvironment({ env, askLoginShell: true })).toEqual({ ...env, ...NO_PAGER });
  });

  test('is given up when it hangs', async () => {
    const home = temporaryProject({ shell: '#!/bin/sh\nexec sleep 600\n' });
    chmodSync(path.join(home, 'shell'), 0o755);
    const env = desktop(home, path.join(home, 'shell'));
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const answer = userEnvironment({ env, askLoginShell: true });
    vi.runAllTimers();
    expect(await answer).toEqual({ ...env, ...NO_PAGER });
  });
});
