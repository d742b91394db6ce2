import { chmodSync, existsSync, rmSync, statSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { applyPatch } from 'diff';
import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { toolBench } from '#e2e/support/tool-bench.ts';
import { applyDiff } from './apply-diff.ts';
import { editCard } from './edit-card.ts';
import { readFile } from './read-file.ts';
import { writeToFile } from './write-to-file.ts';

const edit = (search: string, replace: string, file = 'a') => ({ path: file, edits: [{ search, replace }] });
const onWindows = process.platform === 'win32';

describe('apply_diff', () => {
  test('says when an edit has been made already, or changes nothing', async () => {
    const bench = toolBench({ a: 'let quantity;\r\nx\r\nx\r\n' });
    expect(await bench.mistake(applyDiff, edit('quantiy;\n', 'quantity;\n'))).toContain('already has the replacement');
    expect(await bench.mistake(applyDiff, edit('let y', 'x'))).not.toContain('already');
    expect(await bench.mistake(applyDiff, edit('let quantity; // old', 'let quantity;'))).not.toContain('already');
    expect((await bench.call(applyDiff, edit('let', 'let'))).output).toContain('the same as the old');
  });

  test.each([
    ['CRLF, searched with LF', 'a\r\nb\r\nc\r\n', 'a\nb', 'a\nx\ny', 'a\r\nx\r\ny\r\nc\r\n'],
    ['LF, searched with CRLF', 'a\nb\n', 'a\r\nb', 'a\r\nc', 'a\nc\n'],
    ['mixed ends', 'a\r\nb\nc\r\nd\ne\n', 'a\nb\nc\nd', 'z\na\nB\nc\nd', 'z\na\r\nB\nc\r\nd\ne\n'],
    ['a mark before line 1', '\uFEFFa\nb\n', 'a\n', 'x\n', '\uFEFFx\nb\n'],
    ['a mark that the model repeats', '\uFEFFa\n', '\uFEFFa', '\uFEFFx', '\uFEFFx\n'],
    ['dollar patterns', 'a\n', 'a', "$& $$ $' $` $1", "$& $$ $' $` $1\n"],
    ['no final newline', 'a\nb', 'b\n', 'c\n', 'a\nc'],
    ['a dropped final newline', 'a\r\nb\r\n', 'b\n', 'c', 'a\r\nc\r\n'],
    ['a final newline added on purpose', 'a\r\nb', 'b', 'b\n', 'a\r\nb\r\n'],
  ])('%s', async (_, before, search, replace, after) => {
    const bench = toolBench({ a: before });
    await bench.call(applyDiff, edit(search, replace));
    expect(bench.bytes('a').toString()).toBe(after);
  });

  test('changes only the bytes that it names, in any encoding and with any line ends', async () => {
    const bench = toolBench();
    const formats = fc.constantFrom(
      ...['utf-8', 'utf-16le', 'utf-16be'].flatMap((name) => [
        { name, letters: 'aя你😀', addBOM: true },
        { name, letters: 'aя你😀', addBOM: false },
      ]),
      { name: 'windows-1251', letters: 'aПривет', addBOM: false },
      { name: 'gbk', letters: 'a订单乗', addBOM: false },
      { name: 'shift_jis', letters: 'aソ表こ', addBOM: false },
      { name: 'windows-1252', letters: 'aé€ß', addBOM: false },
    );
    const lines = fc.array(fc.tuple(fc.array(fc.nat(9)), fc.constantFrom('\n', '\r\n')), { maxLength: 6 });
    const word = fc.stringMatching(/^[a-z$&'\\ ]{1,8}$/);
    let count = 0;
    await fc.assert(
      fc.asyncProperty(
        formats,
        lines,
        lines,
        fc.array(word, { minLength: 1 }),
        fc.constantFrom('\n', '\r\n'),
        fc.boolean(),
        async ({ name, letters, addBOM }, above, below, replacement, end, finalNewline) => {
          const alphabet = [...Array.from(letters), ' ', '\t'];
          const write = (part: typeof above) =>
            part.map(([picks, own]) => picks.map((pick) => alphabet[pick % alphabet.length]).join('') + own).join('');
          const file = (middle: string) =>
            iconv.encode(`${write(above)} <${middle}> ${write(below)} the end${finalNewline ? end : ''}`, name, {
              addBOM,
            });
          const target = `file-${count++}`;
          writeFileSync(path.join(bench.root, target), file(`FIRST${end}SECOND`));
          await bench.call(applyDiff, edit('FIRST\nSECOND', replacement.join('\n'), target));
          expect(bench.bytes(target)).toEqual(file(replacement.join(end)));
        },
      ),
      { numRuns: 200 },
    );
  });

  test('edits Russian text in windows-1251, and refuses what that cannot hold', async () => {
    const bench = toolBench({ a: iconv.encode('// Привет, мир\n', 'windows-1251') });
    await bench.call(applyDiff, edit('мир', 'свет'));
    expect(await bench.mistake(applyDiff, edit('свет', '→'))).toContain('windows-1251, which cannot hold →');
    expect(bench.bytes('a')).toEqual(iconv.encode('// Привет, свет\n', 'windows-1251'));
  });

  test('applies edits in order, all or none', async () => {
    const bench = toolBench({ a: 'one\ntwo\n' });
    const first = { search: 'one', replace: 'three' };
    expect(await bench.mistake(applyDiff, { path: 'a', edits: [first, first] })).toContain('edit 2 has no match');
    expect(bench.bytes('a').toString()).toBe('one\ntwo\n');
    const { card } = await bench.call(applyDiff, { path: 'a', edits: [first, { search: 'three', replace: 'four' }] });
    expect(card).toEqual({
      kind: 'edit',
      path: 'a',
      patch: '@@ -1,2 +1,2 @@\n-one\n+four\n two',
      linesAdded: 1,
      linesRemoved: 1,
    });
  });

  test.each([
    ['function total() {\n    return price * count;', 'Line 22 has tabs where the search has spaces'],
    ['  return price * count;', 'Line 22 has tabs where the search has spaces'],
    ['return prices * amount;', 'Line 22 differs'],
    ['22 | \treturn price * count;', 'Leave out the line numbers'],
  ])('shows the text nearest to %j', async (search, hint) => {
    const bench = toolBench({ a: `${'import x;\n'.repeat(20)}function total() {\n\treturn price * count;\n}\n` });
    const message = await bench.mistake(applyDiff, edit(search, 'x'));
    expect(message).toContain(hint);
    expect(message).toContain('22 | \treturn price * count;');
  });

  test('finds the nearest text deep in a huge file', async () => {
    const bench = toolBench({ a: `${'filler\n'.repeat(100_000)}\treturn total;\n` });
    expect(await bench.mistake(applyDiff, edit('  return total;', 'x'))).toContain('Line 100001 has tabs');
  });

  test('shows each of several matches, overlapping ones too', async () => {
    const bench = toolBench({ a: 'x = 1\n\n\n\n\nx = 2\naaa\n' });
    expect(await bench.mistake(applyDiff, edit('x = ', 'y = '))).toMatch(
      /matches 2 places[^]*1 \| x = 1[^]*6 \| x = 2/,
    );
    expect(await bench.mistake(applyDiff, edit('aa', 'b'))).toContain('matches 2 places');
  });

  test.each([
    [edit('', 'x'), 'is empty'],
    [{ path: 'a', edits: [] }, 'edits is empty'],
    [edit('one', 'x', 'b'), 'use write_to_file'],
    [edit('one', 'a\0b'), 'NUL'],
    [edit('one', '\uD83D'), 'surrogate'],
  ])('explains %j', async (input, message) => {
    expect(await toolBench({ a: 'one\n' }).mistake(applyDiff, input)).toContain(message);
  });
});

describe('write_to_file', () => {
  test.each([
    ['\uFEFFa\r\nb\r\n', 'x\ny', '\uFEFFx\r\ny\r\n'],
    ['\uFEFFa\n', '\uFEFFx\n', '\uFEFFx\n'],
    ['a\nb', 'x\r\ny\r\n', 'x\ny'],
    ['a\r\nb\nc\r\nd\r\n', 'new\na\nb\nc\n', 'new\r\na\r\nb\nc\r\n'],
    ['', 'x\r\n', 'x\r\n'],
    ['a\n', '', ''],
  ])('over %j, %j becomes %j', async (before, content, after) => {
    const bench = toolBench({ a: before });
    await bench.call(writeToFile, { path: 'a', content });
    expect(bench.bytes('a').toString()).toBe(after);
  });

  test('previews a new file with no write, then creates it as given', async () => {
    const bench = toolBench();
    const input = { path: 'новая папка/a.bat', content: 'one\r\n' };
    const preview = await writeToFile.preview?.(input, bench.context);
    expect(preview).toMatchObject({ path: input.path, patch: '@@ -0,0 +1,1 @@\n+one' });
    expect(existsSync(path.join(bench.root, 'новая папка'))).toBe(false);
    expect((await bench.call(writeToFile, input)).card).toEqual(preview);
    expect(bench.bytes(input.path).toString()).toBe(input.content);
  });

  const CODE = 'function a() {}\nfunction b() {}\n';
  test.each([
    '// ... rest of the code ...',
    '// the rest is unchanged',
    '# ... existing code ...',
    '/* Rest of the file remains the same */',
    '{/* ... other components ... */}',
    '<!-- existing content unchanged -->',
    '// (remaining methods unchanged)',
    '// rest of file unchanged...',
    '// Other functions remain the same as before',
    '... rest of the file ...',
    '// остальной код без изменений',
  ])('refuses %s in place of code', async (comment) => {
    const bench = toolBench({ a: CODE });
    expect(await bench.mistake(writeToFile, { path: 'a', content: `function a() {}\n${comment}\n` })).toContain(
      comment,
    );
    expect(await bench.mistake(applyDiff, edit('function b() {}', comment))).toContain('would be lost');
    expect(bench.bytes('a').toString()).toBe(CODE);
  });

  test.each([
    '  ...rest,',
    '  ...existing',
    '// The rest of the file is parsed lazily.',
    '// Leaves the input unchanged.',
    'function b() {}\n// the rest is unchanged',
  ])('takes %j', async (line) => {
    const bench = toolBench({ a: CODE });
    await bench.call(writeToFile, { path: 'a', content: `function a() {}\n${line}\n` });
    expect(bench.bytes('a').toString()).toContain(line);
  });
});

describe.each([
  { tool: applyDiff, input: (from: string, to: string, file = 'a') => edit(from, to, file) },
  { tool: writeToFile, input: (_: string, content: string, file = 'a') => ({ path: file, content }) },
])('$tool.name', ({ tool, input }) => {
  test('refuses after a save that the model has not seen, but not after a mere touch', async () => {
    const bench = toolBench({ a: 'one\n' });
    await bench.call(readFile, { path: 'a' });
    utimesSync(path.join(bench.root, 'a'), 1, 1);
    await bench.call(tool, input('one', 'two'));
    writeFileSync(path.join(bench.root, 'a'), 'two\nmine\n');
    expect(await bench.mistake(tool, input('two', 'three'))).toContain('Read it again');
    expect(bench.bytes('a').toString()).toBe('two\nmine\n');
    await bench.call(readFile, { path: 'a' });
    await bench.call(tool, input('two', 'three'));
    expect(bench.bytes('a').toString()).toMatch(/^three\n/);
  });

  test.skipIf(onWindows)('keeps the mode', async () => {
    const bench = toolBench({ a: 'one\n' });
    chmodSync(path.join(bench.root, 'a'), 0o750);
    await bench.call(tool, input('one', 'two'));
    expect(statSync(path.join(bench.root, 'a')).mode & 0o777).toBe(0o750);
  });

  test('leaves a read-only file alone', async () => {
    const bench = toolBench({ a: 'one\n' });
    chmodSync(path.join(bench.root, 'a'), 0o444);
    expect(await bench.mistake(tool, input('one', 'two'))).toContain('read-only');
  });

  test('declares a new ignore rule, and only that', async () => {
    const file = '.greenloop/build.parser';
    const bench = toolBench({ [file]: 'ignore: old\n', a: 'ignore: old\n' });
    const adds = (text: string, target = file) => bench.action(tool, input('ignore: old', text, target));
    expect(await adds('ignore: old\n  ignore: new')).toMatchObject({ addsIgnoreRule: true });
    expect(await adds('ignore: old|.*')).toMatchObject({ addsIgnoreRule: true });
    expect(await adds('ignore: old\nerror: x\n# ignore: y')).toMatchObject({ addsIgnoreRule: false });
    expect(await adds('ignore: new', 'a')).not.toHaveProperty('addsIgnoreRule');
  });
});

test('sees an ignore rule that is pieced together', async () => {
  const bench = toolBench({ '.greenloop/build.parser': 'error: .*\n' });
  expect(await bench.action(applyDiff, edit('error', 'ignore', '.greenloop/build.parser'))).toMatchObject({
    addsIgnoreRule: true,
  });
});

test.skipIf(onWindows)('sees an ignore rule in the file that a parser file links to', async () => {
  const bench = toolBench({ '.greenloop/README.md': '', rules: '' });
  symlinkSync('../rules', path.join(bench.root, '.greenloop/build.parser'));
  expect(await bench.action(writeToFile, { path: 'rules', content: 'ignore: x' })).toMatchObject({
    addsIgnoreRule: true,
  });
});

test('a deleted file is created anew only once the model knows that it is gone', async () => {
  const bench = toolBench({ a: 'one\n' });
  await bench.call(readFile, { path: 'a' });
  rmSync(path.join(bench.root, 'a'));
  expect(await bench.mistake(writeToFile, { path: 'a', content: 'two' })).toContain('has been deleted');
  expect(await bench.call(readFile, { path: 'a' })).toMatchObject({ failed: true });
  expect((await bench.call(writeToFile, { path: 'a', content: 'two' })).output).toContain('Created');
});

test('before approval, a failing edit tells nothing of the file', async () => {
  const { context } = toolBench({ '.env': 'TOKEN=hunter2\n' });
  const preview = await applyDiff.preview?.(edit('TOKEN=x', 'TOKEN=y', '.env'), context);
  expect(preview).toMatchObject({ patch: '@@ -1,1 +1,1 @@\n-TOKEN=x\n+TOKEN=y' });
});

test("a card's patch turns the old text into the new, also for a huge rewrite", async () => {
  const numbered = (word: string) => Array.from({ length: 1500 }, (_, index) => `${word} ${index}\n`).join('');
  const text = fc.array(fc.constantFrom('a\n', 'b\n', '+c\n', '-\n', '\n')).map((lines) => lines.join(''));
  await fc.assert(
    fc.property(text, text, (before, after) => {
      expect(applyPatch(before, `${editCard('a', before, after).patch}\n`)).toBe(after);
    }),
    { examples: [[numbered('old'), numbered('new')]] },
  );
});
