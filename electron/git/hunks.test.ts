import { readFileSync } from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { git, writeFiles } from '#e2e/support/folders.ts';
import { initRepository } from '#e2e/support/git.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import type { GitArea } from '#shared/domain/git.ts';
import { planHunkDiscard } from './discard.ts';
import { readFileDiff } from './file-diff.ts';
import { findHunks, linesIn, replaceLines, splitLines } from './hunks.ts';
import { openRepository } from './repository.ts';
import { runGitForBytes } from './run-git.ts';
import { stageHunk, unstageHunk } from './stage.ts';

const env = process.env as Record<string, string>;
const FILE = '-[файл].txt';

/** The first line is replaced, one in the middle is added, and the last is changed, as far as `edits` names them. */
function text(edits: string): string {
  const lines = Array.from({ length: 30 }, (_, row) => `Это строка номер ${row} в обычном тексте\n`);
  if (edits.includes('a')) lines[0] = 'Новое начало\n';
  if (edits.includes('c')) lines[29] = 'Новый конец\n';
  if (edits.includes('b')) lines.splice(15, 0, '\n', '@@ -1 +1 @@\n', '\\ вставка\n');
  return lines.join('');
}

type Encode = (content: string) => Buffer;
const lf: Encode = (content) => Buffer.from(content);
const crlf: Encode = (content) => lf(content.replaceAll('\n', '\r\n'));
// Ċ and ਊ hold the byte of a line feed.
const utf16: Encode = (content) => Buffer.from(`\uFEFF${content.replaceAll('номер', 'ĊਊĀ')}`, 'utf16le');

interface Kind {
  onDisk: Encode;
  /** By default the same. */
  stored?: Encode;
  attributes?: string;
  /** Set after the first commit. */
  config?: string[];
}

const KINDS: Record<string, Kind> = {
  CRLF: { onDisk: crlf },
  'mixed line ends': { onDisk: (content) => lf(content.replace(/(\d[05] .*)\n/g, '$1\r\n').replace('р 7', 'р\r7')) },
  'a byte-order mark and no final newline': { onDisk: (content) => lf(`\uFEFF${content.trimEnd()}`) },
  'windows-1251': { onDisk: (content) => iconv.encode(content, 'windows-1251') },
  'UTF-16LE': { onDisk: utf16 },
  'UTF-16BE': { onDisk: (content) => utf16(content).swap16() },
  'text=auto': { onDisk: crlf, stored: lf, attributes: '* text=auto' },
  'autocrlf and a file with LF': { onDisk: lf, config: ['core.autocrlf', 'true'] },
  'autocrlf and CRLF in the index': { onDisk: crlf, config: ['core.autocrlf', 'true'] },
  'working-tree-encoding': {
    onDisk: (content) => Buffer.from(content, 'utf16le'),
    stored: lf,
    attributes: '*.txt text eol=lf working-tree-encoding=UTF-16LE',
  },
  'diff settings': { onDisk: lf, attributes: '*.txt -diff', config: ['diff.suppressBlankEmpty', 'true'] },
};

/** The project is a subfolder of its repository. */
async function edited({ onDisk, attributes = '', config }: Kind) {
  const top = initRepository(temporaryProject({ [`app/${FILE}`]: onDisk(text('')), 'app/.gitattributes': attributes }));
  if (config) git(top, 'config', ...config);
  const root = path.join(top, 'app');
  writeFiles(root, { [FILE]: onDisk(text('abc')) });
  const repository = (await openRepository({ cwd: root, env: { ...env, GIT_DIFF_OPTS: '--unified=5' } }))!;
  return {
    root,
    repository,
    inIndex: async () => (await runGitForBytes(['cat-file', 'blob', `:app/${FILE}`], repository)).stdout,
    hunk: async (area: GitArea, index: number) => {
      const { version } = (await readFileDiff(repository, FILE, area))!;
      return { path: FILE, version, index };
    },
  };
}

test.each(Object.entries(KINDS))('a hunk moves byte for byte with %s', async (_, kind) => {
  const { onDisk, stored = onDisk } = kind;
  const { root, repository, inIndex, hunk } = await edited(kind);
  const diff = await readFileDiff(repository, FILE, 'unstaged');
  expect(diff?.hunks.map(({ after }) => after.start)).toEqual([0, 15, 32]);
  expect(diff?.text?.after).toContain('Новый конец');

  for (const [index, left] of ['bc', 'ac', 'ab'].entries()) {
    const [write] = await planHunkDiscard(repository, { path: FILE, version: diff!.version, index });
    expect(write?.content).toEqual(onDisk(text(left)));
  }
  await stageHunk(repository, await hunk('unstaged', 2));
  await stageHunk(repository, await hunk('unstaged', 1));
  expect(await inIndex()).toEqual(stored(text('bc')));
  await unstageHunk(repository, await hunk('staged', 1));
  expect(await inIndex()).toEqual(stored(text('b')));
  expect(readFileSync(path.join(root, FILE))).toEqual(onDisk(text('abc')));
});

test('a hunk is refused once the file or the index has changed', async () => {
  const { root, repository, inIndex, hunk } = await edited({ onDisk: lf });
  const refusal = { failure: { code: 'gitDiffChanged' } };
  const beforeSave = await hunk('unstaged', 0);
  writeFiles(root, { [FILE]: text('bc') });
  await expect(stageHunk(repository, beforeSave)).rejects.toMatchObject(refusal);
  await expect(planHunkDiscard(repository, beforeSave)).rejects.toMatchObject(refusal);
  const clickedTwice = await hunk('unstaged', 0);
  await stageHunk(repository, clickedTwice);
  await expect(stageHunk(repository, clickedTwice)).rejects.toMatchObject(refusal);
  await expect(stageHunk(repository, await hunk('staged', 0))).rejects.toMatchObject(refusal);
  expect(await inIndex()).toEqual(lf(text('b')));
});

test('a filter that loses text lets a hunk be staged, but not discarded', async () => {
  const config = ['filter.strip.clean', 'sed /@@/d'];
  const { repository, inIndex, hunk } = await edited({ onDisk: lf, attributes: '*.txt filter=strip', config });
  const first = await hunk('unstaged', 0);
  await expect(planHunkDiscard(repository, first)).rejects.toMatchObject({ failure: { code: 'gitWholeFileOnly' } });
  await stageHunk(repository, await hunk('unstaged', 1));
  expect((await inIndex()).toString()).toBe(text('b').replace('@@ -1 +1 @@\n', ''));
});

test('says what differs where the text cannot show it, and offers no hunks that would mix encodings', async () => {
  const { root, repository } = await edited({ onDisk: lf });
  const diffOf = (content: Buffer) => {
    writeFiles(root, { [FILE]: content });
    return readFileDiff(repository, FILE, 'unstaged');
  };
  expect(await diffOf(crlf(text('')))).toMatchObject({ unseen: 'lineEnds' });
  expect(await diffOf(iconv.encode(text(''), 'windows-1251'))).toMatchObject({ unseen: 'encoding', hunks: [] });
  for (const content of [Buffer.from([0, 1, 2]), Buffer.alloc(3 * 1024 * 1024, 'a\n')]) {
    expect(await diffOf(content)).not.toHaveProperty('text');
  }
});

test('taking all hunks, in any order, gives the other version', async () => {
  const content = fc.string({ unit: fc.constantFrom('a\n', 'b\n', 'c\r\n', '\n', '\xff'), maxLength: 80, size: 'max' });
  const property = fc.asyncProperty(content, content, fc.nat(), async (old, fresh, pick) => {
    const [target, after] = [Buffer.from(fresh, 'latin1'), splitLines(Buffer.from(fresh, 'latin1'))];
    let present: Buffer = Buffer.from(old, 'latin1');
    for (let step = 0; step < 80 && !present.equals(target); step++) {
      const before = splitLines(present);
      const hunks = await findHunks(before, after);
      const hunk = hunks[pick % hunks.length]!;
      present = replaceLines(before, hunk.before, linesIn(after, hunk.after));
    }
    expect(present).toEqual(target);
  });
  await fc.assert(property);
});
