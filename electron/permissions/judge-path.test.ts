import { existsSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { temporaryProject } from '#e2e/support/project.ts';
import { judgePath } from './judge-path.ts';

test.each([
  ['.', ''],
  ['src/../new/deep/a.ts', 'new/deep/a.ts'],
  ['..dots', '..dots'],
  ['../other', undefined],
  ['new/../../other', undefined],
  ['../мой проект 2/a', undefined],
])('%s is at %s', async (file, relative) => {
  expect((await judgePath(temporaryProject({ 'src/a': '' }), file)).relative).toBe(relative);
});

test('~ is the home folder', async () => {
  expect(await judgePath(temporaryProject(), '~/a')).toEqual({ absolute: path.join(homedir(), 'a'), protected: false });
});

test.each([
  ...'.git .git/hooks/pre-commit lib/.git/config .GIT/config .git./config GIT~1/config .g\u200cit/config'.split(' '),
  ...'.greenloop/build.yml .Greenloop/BUILD.yml .mcp.json .env api/.env.production .ENV .env::$DATA prod.env'.split(
    ' ',
  ),
  ...'id_rsa keys/id_ed25519 tls.key cert.pem ~/.ssh/config ~/.aws/credentials'.split(' '),
])('%s is protected', async (file) => {
  expect((await judgePath(temporaryProject(), file)).protected).toBe(true);
});

test.each(
  '.gitignore .github/ci.yml .env.example .env.local.sample env.ts .env/lib/a.py id_rsa.pub key.ts build.yml .greenloop/build.parser'.split(
    ' ',
  ),
)('%s is not protected', async (file) => {
  expect((await judgePath(temporaryProject(), file)).protected).toBe(false);
});

test('where the file system ignores case, a file has one name', async ({ skip }) => {
  const root = temporaryProject({ 'src/Cart.ts': '' });
  skip(!existsSync(path.join(root, 'SRC')), 'This file system tells cases apart.');
  expect((await judgePath(root, path.join(root.toUpperCase(), 'SRC/cart.TS'))).relative).toBe('src/Cart.ts');
});

describe.skipIf(process.platform === 'win32')('links', () => {
  function linked() {
    const root = temporaryProject({ 'src/a': '', '.git/config': '', 'tools.json': '' });
    const outside = temporaryProject({ 'deep/a': '' });
    const links = {
      out: `${outside}/deep`,
      dangling: `${outside}/new`,
      hop: 'dangling',
      in: 'src',
      meta: '.git',
      '.mcp.json': 'tools.json',
    };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, path.join(root, name));
    return { root, outside };
  }

  test.each([
    ['out/a', 'deep/a'],
    ['out/new/b', 'deep/new/b'],
    ['dangling', 'new'],
    ['hop/b', 'new/b'],
    ['out/../b', 'b'],
    ['gone/../out/a', 'deep/a'],
  ])('%s leaves the project', async (file, target) => {
    const { root, outside } = linked();
    expect(await judgePath(root, file)).toEqual({ absolute: path.join(outside, target), protected: false });
  });

  test('a link is judged by its target, and a target by the protected name that links to it', async () => {
    const { root } = linked();
    expect(await judgePath(root, 'in/a')).toMatchObject({ relative: 'src/a', protected: false });
    expect(await judgePath(root, 'meta/hooks/x')).toMatchObject({ relative: '.git/hooks/x', protected: true });
    expect(await judgePath(root, 'tools.json')).toMatchObject({ protected: true });
    expect(await judgePath(path.join(root, 'in'), 'a')).toMatchObject({ relative: 'a' });
  });
});

test("Greenloop's data folder is protected in a project that holds it", async () => {
  const root = temporaryProject({ 'data/mcp.json': '{}', 'database.ts': '' });
  vi.stubEnv('GREENLOOP_HOME', path.join(root, 'data'));
  const judged = await Promise.all(['data/mcp.json', 'database.ts'].map((file) => judgePath(root, file)));
  vi.unstubAllEnvs();
  expect(judged.map((file) => file.protected)).toEqual([true, false]);
});
