import assert from 'node:assert/strict';
import { readBuildLogs } from '#e2e/support/build-logs.ts';
import { MOST_DIAGNOSTICS, type ParsedOutput } from '#shared/domain/diagnostics.ts';
import { createOutputParser } from '../../../../electron/diagnostics/output-parser.ts';
import { plainText } from '../../../../electron/diagnostics/plain-text.ts';
import { parseRules } from '../../../../electron/diagnostics/rules.ts';
import { defineTarget, type MakeTarget, samplesOf } from '../target.ts';

const CONTROL = /[\0-\x08\x0b-\x1f\x7f-\x9f]/;
const ESCAPES = [
  '\r',
  '\b',
  'a\b',
  '\x1b',
  '\x1bc',
  '\x1b]0;',
  '\x1b[',
  ...'ABCDEFGHJK'.split('').map((end) => `\x1b[9${end}`),
];

function parseLog(root: string, chunks: string[], exitCode: number): ParsedOutput {
  const parser = createOutputParser({ root });
  for (const chunk of chunks) parser.write(chunk);
  return parser.end(exitCode);
}

function checkOutput({ diagnostics, tests }: ParsedOutput): void {
  assert.ok(diagnostics.length <= MOST_DIAGNOSTICS, 'the diagnostics are capped');
  for (const { file, line, column, message, code, test } of diagnostics) {
    for (const position of [line ?? 1, column ?? 1])
      assert.ok(Number.isSafeInteger(position) && position > 0, 'lines and columns are positive integers');
    assert.ok(file !== '' && (file !== undefined || line === undefined), 'a line has a file');
    assert.ok(message.trim() !== '', 'a message says something');
    const texts = [file, message, code, test].join(' ');
    assert.ok(texts.isWellFormed() && !CONTROL.test(texts), 'a diagnostic is plain text');
  }
  for (const count of Object.values(tests ?? {}))
    assert.ok(Number.isSafeInteger(count) && count >= 0, 'tests are counted in whole numbers');
}

export const logs: MakeTarget = () =>
  defineTarget({
    samples: readBuildLogs().map(({ output, root, exitCode }) => ({ text: output, root, exitCode })),
    inputs: 8000,
    words: ESCAPES,
    longest: 64_000,
    parse: ({ text, root, exitCode }) => parseLog(root, [text], exitCode),
    check(output, { text, root, exitCode }, random) {
      checkOutput(output);
      const isRed = output.diagnostics.some(({ severity }) => severity === 'error');
      assert.ok(exitCode === 0 || isRed, 'a failed command has an error');
      assert.deepEqual(parseLog(root, random.chunks(text), exitCode), output, 'the chunks make no difference');
    },
  });

export const terminal: MakeTarget = () =>
  defineTarget({
    samples: readBuildLogs().flatMap(({ output }) => (output.includes('\x1b') ? [{ text: output }] : [])),
    inputs: 8000,
    words: ESCAPES,
    longest: 256_000,
    parse: ({ text }) => plainText(text),
    check(plain) {
      assert.ok(plain.isWellFormed() && !CONTROL.test(plain), 'only text is left');
      assert.equal(plainText(plain), plain, 'plain text stays as it is');
    },
  });

export const rules: MakeTarget = () =>
  defineTarget({
    samples: samplesOf(
      '# BAD X12 src/a.q@3 the text\nerror: ^BAD (?<code>\\w+) (?<file>.+)@(?<line>\\d+) (?<message>.*)\n',
      'warning: ^(?<file>[^:]*):(?<line>.*?):(?<column>\\S*)\r\nignore: ^src/generated/',
      'error: (?<=B)(a+)+[\\p{L}-]{2,5}(?<message>x|$)',
    ),
    inputs: 2000,
    words: ['(?<file>', '(?<line>', '(?i)', '(?=', '(?<!', '{999}', '\\1', '\\pL', '.*', '(a|', '[^', 'error:'],
    longest: 16_000,
    async parse({ text }) {
      const parsed = await parseRules(text, 'build.parser');
      const parser = createOutputParser({ root: '/app', rules: parsed.rules });
      parser.write(
        'BAD X12 src/a.q@3 the text\nsrc/generated/a.q:0:-1\nBaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!\n😀\n',
      );
      return { ...parsed, output: parser.end(1) };
    },
    check({ rules: read, failures, output }, { text }) {
      const written = text.split(/[\r\n]/).filter((line) => /^[^#]/.test(line.trim()));
      assert.equal(read.length + failures.length, written.length, 'each line is a rule or is reported');
      checkOutput(output);
    },
  });
