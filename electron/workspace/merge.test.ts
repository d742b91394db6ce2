import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { revertEdit } from './merge.ts';

const latin1 = (text) => Buffer.from(text, 'latin1');
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');

test.each([latin1, utf16])('takes the edit out and keeps a save elsewhere, byte for byte (%#)', (encode) => {
  const text = (first, last) => encode(`${first}\r\n\xe0\xff\n  middle\r\n${last}`);
  expect(revertEdit(text('agent', 'user'), text('old', 'old'), text('agent', 'old'))).toEqual({
    content: text('old', 'user'),
    conflict: false,
  });
});

test("where both changed a line, the user's text wins and the rest still goes back", () => {
  const { content, conflict } = revertEdit(
    latin1('user\n1\n2\nagent\n'),
    latin1('a\n1\n2\nb\n'),
    latin1('agent\n1\n2\nagent\n'),
  );
  expect([content.toString(), conflict]).toEqual(['user\n1\n2\nb\n', true]);
});

test.each([
  ['a formatter has been over it', 'top\nrun(\n  "x",\n);\nend\n', 'top\nend\n', false],
  ['the user has changed more than its layout', 'top\nrun("y");\nend\n', 'top\nrun("y");\nend\n', true],
  ['a line that is not its own was indented', "top\n  run('x')\n  end\n", "top\n  run('x')\n  end\n", true],
])('an added line, where %s', (_, present, text, conflict) => {
  const reverted = revertEdit(latin1(present), latin1('top\nend\n'), latin1("top\nrun('x')\nend\n"));
  expect(reverted).toEqual({ content: latin1(text), conflict });
});

test('a binary file is never merged', () => {
  const present = latin1('b\n\0\n\nuser');
  expect(revertEdit(present, latin1('a\n\0\n\n'), latin1('b\n\0\n\n'))).toEqual({ content: present, conflict: true });
});

test('a large table of a few values, all shuffled, is a conflict at once', async () => {
  const table = async (seed) => latin1((await fc.sample(fc.noBias(fc.nat(2)), { seed, numRuns: 19_000 })).join('\n'));
  const [present, before, after] = await Promise.all([1, 2, 3].map(table));
  const { content, conflict } = revertEdit(present, before, after);
  expect([content === present, conflict]).toEqual([true, true]);
});

test('no line that the user wrote is ever lost', async () => {
  const lines = fc.array(fc.constantFrom('a\n', 'b\n', '}\n', '\n'), { maxLength: 12 });
  const edits = fc.array(fc.tuple(fc.nat(12), fc.nat(2)), { maxLength: 4 });
  const apply = (text, steps, who) =>
    steps.reduce((all, [at, removed], index) => all.toSpliced(at, removed, `${who}${index}\n`), text);
  await fc.assert(
    fc.property(lines, edits, edits, (before, byAgent, byUser) => {
      const after = apply(before, byAgent, 'agent');
      const present = apply(after, byUser, 'user');
      const { content } = revertEdit(...[present, before, after].map((text) => latin1(text.join(''))));
      expect(content.toString().match(/user\d/g)).toEqual(present.join('').match(/user\d/g));
    }),
    { numRuns: 1000 },
  );
});
