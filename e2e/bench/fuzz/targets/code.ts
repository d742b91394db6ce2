import assert from 'node:assert/strict';
import { readCases } from '#e2e/cheats/labelled-cases.ts';
import { findCheatsInFiles } from '../../../../electron/cheats/in-files.ts';
import { languageOf } from '../../../../electron/cheats/languages.ts';
import { grammarOf } from '../../../../electron/syntax/definition-kinds.ts';
import { definitionsInFiles } from '../../../../electron/syntax/definitions.ts';
import { withSyntaxTree } from '../../../../electron/syntax/parse.ts';
import { defineTarget, type MakeTarget } from '../target.ts';

const WORDS = [
  '(',
  'a.',
  'a!',
  '!',
  'not ',
  '// ',
  '/*',
  '# ',
  '&a ',
  '*a',
  '[*a]',
  '<!--',
  '"""',
  'if (a) ',
  'return;',
];

function changedFiles(): { path: string; before: string | undefined; after: string | undefined }[] {
  const names = ['cheats', 'honest', 'batch-1', 'batch-2', 'batch-3', 'batch-4'];
  return names.flatMap(readCases).flatMap(({ files }) => files);
}

const lineCount = (text = ''): number => text.split(/\r\n?|\n/).length;

export const cheats: MakeTarget = () =>
  defineTarget({
    samples: changedFiles().flatMap(({ path, before, after }) => [
      ...(after === undefined ? [] : [{ path, text: after, other: before, isNew: true }]),
      ...(before === undefined ? [] : [{ path, text: before, other: after, isNew: false }]),
    ]),
    inputs: 2500,
    words: WORDS,
    longest: 24_000,
    parse: ({ path, text, other, isNew }) =>
      findCheatsInFiles([isNew ? { path, before: other, after: text } : { path, before: text, after: other }]),
    async grammar({ path, text }) {
      const grammar = languageOf(path, text)?.grammar ?? 'typescript';
      await withSyntaxTree(grammar, text, () => undefined, 5000).catch(() => undefined);
    },
    async check(found, { path, text, other }) {
      for (const { subject, line = 1, excerpt = '' } of found) {
        const isInFile = Number.isInteger(line) && line > 0 && line <= Math.max(lineCount(text), lineCount(other));
        assert.ok(subject === path && isInFile, 'a finding is on a line of the file');
        assert.ok(excerpt.isWellFormed() && excerpt.length <= 101, 'an excerpt is short text');
      }
      const same = await findCheatsInFiles([{ path, before: text, after: `${text}\n` }]);
      assert.ok(
        same.every(({ kind }) => kind === 'unchecked'),
        'one more line end is no cheat',
      );
    },
  });

export const definitions: MakeTarget = () =>
  defineTarget({
    samples: changedFiles().flatMap(({ path, after }) => {
      const grammar = grammarOf(path);
      return grammar && after ? [{ name: path, grammar, text: after }] : [];
    }),
    inputs: 1000,
    words: WORDS,
    parse: (file) => definitionsInFiles([file]),
    check([listed], { text }) {
      for (const line of listed?.lines ?? []) {
        const [, first, last = first] = /^ +(\d+)(?:-(\d+))?: /.exec(line) ?? [];
        assert.ok(Number(first) > 0 && Number(last) <= lineCount(text), 'a definition is on lines of the file');
      }
    },
  });
