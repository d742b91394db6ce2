import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { temporaryProject } from '#e2e/support/project.ts';
import { importsIn } from './imports.ts';
import { InstructionFiles } from './instruction-files.ts';
import { presentFiles } from './instruction-text.ts';

const isWindows = process.platform === 'win32';

/** The project is `app`, so that it has a parent. */
function setUp(files, links: Record<string, string> = {}) {
  const parent = temporaryProject(files);
  for (const [link, target] of Object.entries(links)) symlinkSync(target, path.join(parent, link));
  return new InstructionFiles(path.join(parent, 'app'));
}

const texts = (files) => files.map(({ text, omitted, file }) => (omitted ? `${path.basename(file)} ${omitted}` : text));

test('parents come first and the nearest folder last, and AGENTS.md stops at the repository', async () => {
  const tree = {
    'AGENTS.md': 'parent agents',
    'CLAUDE.md': 'parent claude',
    'app/AGENTS.md': '\uFEFFroot\r\nagents\r\n',
    'app/CLAUDE.md': Buffer.from('\uFEFFкорень', 'utf16le'),
    'app/a/AGENTS.md': 'a',
    'app/a/b/CLAUDE.md': 'b @../../AGENTS.md',
    'app/a/node_modules/x/AGENTS.md': 'a dependency',
  };
  const files = setUp(tree);
  expect(texts(await files.atStart())).toEqual(['parent claude', 'root\nagents', 'корень']);
  expect(texts(await files.above('a/b/c/file.ts'))).toEqual(['a', 'b @../../AGENTS.md']);
  expect(texts(await files.above('a/node_modules/x/index.js'))).toEqual(['a']);
  expect(await files.above('file.ts')).toEqual([]);
  expect(texts(await setUp({ ...tree, '.git/HEAD': 'ref' }).atStart())[0]).toBe('parent agents');
});

test('a file that the other imports or copies comes once', async () => {
  expect(texts(await setUp({ 'app/AGENTS.md': 'rules', 'app/CLAUDE.md': '@AGENTS.md' }).atStart())).toEqual([
    'rules',
    '@AGENTS.md',
  ]);
  expect(texts(await setUp({ 'app/AGENTS.md': 'rules', 'app/CLAUDE.md': 'rules\r\n' }).atStart())).toEqual(['rules']);
});

test.skipIf(isWindows).each([
  ['AGENTS.md', 'CLAUDE.md'],
  ['CLAUDE.md', 'AGENTS.md'],
])('%s comes once, with its imports, when %s links to it', async (real, link) => {
  const files = setUp({ [`app/${real}`]: 'see @more.md', 'app/more.md': 'more' }, { [`app/${link}`]: real });
  expect(texts(await files.atStart())).toEqual(['see @more.md', 'more']);
});

test('imports are relative to the importing file, go four hops, and end in a cycle', async () => {
  const files = setUp({
    'app/CLAUDE.md': '@docs/1.md',
    'app/docs/1.md': '@2.md @../CLAUDE.md @1.md @missing.md',
    'app/docs/2.md': '@3.md',
    'app/docs/3.md': '@4.md',
    'app/docs/4.md': '@5.md',
    'app/docs/5.md': 'too deep',
  });
  expect((await files.atStart()).map(({ file }) => file).join()).toBe(
    'CLAUDE.md,docs/1.md,docs/2.md,docs/3.md,docs/4.md',
  );
});

test.each([
  ['See @a.md, (@b.md) and @my\\ notes.md#top.', ['a.md', 'b.md', 'my notes.md']],
  ['me@a.md `@b.md` `` ` @c.md `` <!-- @d.md --> `x\n@e.md`', []],
  ['```sh\n@a.md\n~~~\n@b.md\n```\n@c.md', ['c.md']],
  ['- ````\n  ```\n  @a.md\n  ````\n~~~\n@b.md', []],
  ['a stray `\n\n@a.md and `', ['a.md']],
])('%j imports %j', (markdown, expected) => {
  expect(importsIn(markdown)).toEqual(expected);
});

test('what is outside, protected or not text is named and not loaded', async () => {
  const files = setUp({
    'app/CLAUDE.md': '@../out.md @.env @logo.png',
    'out.md': 'x',
    'app/.env': 'x',
    'app/logo.png': Buffer.from([0, 1, 2]),
  });
  expect(texts(await files.atStart()).slice(1)).toEqual(['out.md outside', '.env protected', 'logo.png unreadable']);
});

test.skipIf(isWindows)('a link is judged by where it leads', async () => {
  const links = { 'app/AGENTS.md': '../out.md', 'app/CLAUDE.md': '.env', 'app/CLAUDE.local.md': 'CLAUDE.local.md' };
  expect(texts(await setUp({ 'out.md': 'x', 'app/.env': 'x' }, links).atStart())).toEqual([
    'out.md outside',
    '.env protected',
  ]);
});

test('long files are cut, and say so', async () => {
  const files = await setUp({ 'app/AGENTS.md': 'Ж'.repeat(50), 'app/CLAUDE.md': 'Щ'.repeat(50) }).atStart();
  const [first, second] = presentFiles(files, { file: 30, total: 40 });
  expect(first?.block).toMatch(/\nЖ{30}\n\[Cut here/);
  expect(second?.block).toMatch(/\nЩ{10}\n\[Cut here/);
});
