import { describe, expect, test } from 'vitest';
import type { Diagnostic } from '#shared/domain/diagnostics.ts';
import { createOutputParser } from './output-parser.ts';
import type { ProblemMatcher } from './problem-matcher.ts';
import { parseRules } from './rules.ts';

async function parse(
  rulesText: string,
  output: string,
  exitCode = 0,
  matchers: ProblemMatcher[] = [],
): Promise<Diagnostic[]> {
  const { rules, failures } = await parseRules(rulesText, 'build.parser');
  expect(failures).toEqual([]);
  const parser = createOutputParser({ root: '/app', rules, matchers });
  parser.write(output);
  return parser.end(exitCode).diagnostics;
}

describe('project rules', () => {
  test('fill a diagnostic from named groups, in a file with a BOM, CRLF and comments', async () => {
    const rules =
      '\ufeff# ours\r\n\r\nerror: ^BAD (?<code>\\w+) (?P<file>.+)@(?<line>\\d+)/(?<column>\\d+) (?<message>.*)\r\nwarning: ^хм\r\n';
    expect(await parse(rules, '\x1b[31mBAD\x1b[0m X1 /app/my src/a.q@3/4 broken\nхм, странно\nfine\n')).toEqual([
      { severity: 'error', file: 'my src/a.q', line: 3, column: 4, code: 'X1', message: 'broken' },
      { severity: 'warning', message: 'хм, странно' },
    ]);
  });

  test('name each bad line, and keep the others', async () => {
    const bad = [
      'error: (',
      'oops: a',
      'error:',
      'error: a(?=b)',
      'error: (a)\\1',
      'error: (?<flie>a)',
      'error: (\\w{1,900}x){1,900}',
    ];
    const { rules, failures } = await parseRules(['warning: good', ...bad].join('\n'), 'build.parser');
    expect(rules).toHaveLength(1);
    expect(failures).toEqual(
      bad.map((_, index) => ({
        code: 'parserRule',
        params: { file: 'build.parser', line: index + 2, detail: expect.stringMatching(/\w/) },
      })),
    );
  });

  test('overrule a built-in parser, which still adds its continuation lines', async () => {
    expect(await parse('warning: TS6133: (?<message>.*)', 'a.ts(1,2): error TS6133: Unused.\n  More.\n')).toEqual([
      { severity: 'warning', file: 'a.ts', line: 1, column: 2, code: 'TS6133', message: 'Unused.\n  More.' },
    ]);
  });

  test.each([
    ['another rule above it', 'error: ^ERR\nignore: harmless', 'ERR harmless\n'],
    ['a problem of one line', 'ignore: ^gen/', 'gen/a.c:1:2: warning: unused\n'],
    ['a problem that opens with its message', 'ignore: unused import', 'warning: unused import\n --> src/a.rs:1:1\n'],
    ['a problem whose place comes second', 'ignore: ^F401', 'F401 unused\n --> a.py:1:1\n'],
    ['a problem whose message comes later', 'ignore: debugger', 'a.js:1:1 lint/a/b ━━━━\n\n  × No debugger.\n'],
    ['a table by its file', 'ignore: /gen/', '/app/gen/a.js\n  1:1  error  Bad  no-bad\n  2:1  error  Bad  no-bad\n'],
  ])('ignore %s', async (_, rules, output) => {
    expect(await parse(rules.replace(/ignore:.*/, ''), output)).not.toEqual([]);
    expect(await parse(rules, output)).toEqual([]);
  });

  test("ignore a file's table without giving its rows to the file before", async () => {
    const table = (file: string, line: number): string => `\n/app/${file}\n  ${line}:1  error  Bad  no-bad\n`;
    const found = await parse('ignore: /gen/', table('a.js', 1) + table('gen/b.js', 2) + table('c.js', 3));
    expect(found.map(({ file }) => file)).toEqual(['a.js', 'c.js']);
  });

  test('cannot turn a failure green', async () => {
    expect(await parse('ignore: .*', 'a.c:1:2: error: bad\n', 1)).toMatchObject([
      { severity: 'error', unparsed: true },
    ]);
  });

  test('do not backtrack', async () => {
    expect(await parse('error: ^(a+)+$', `${'a'.repeat(3000)}!\naaa\n`)).toEqual([
      { severity: 'error', message: 'aaa' },
    ]);
  });

  test('may look behind', async () => {
    expect(await parse('error: (?<!no )fault', 'no fault\na fault\n')).toEqual([
      { severity: 'error', message: 'a fault' },
    ]);
  });
});

describe('problem matchers', () => {
  test('span lines and loop, from their own base folder', async () => {
    const patterns = [
      { regexp: '^In (.*)$', file: 1 },
      { regexp: '^- (\\S+) (\\w+) (.*)$', location: 1, severity: 2, message: 3, loop: true },
    ];
    const output = 'In a.q\n- 1,2 Error one\n- 3 other two\n- 4 info three\nIn b.q\n- 5 W four\nend\n- 6 error stray\n';
    expect(await parse('', output, 0, [{ patterns, severity: 'warning', base: 'lib' }])).toEqual([
      { severity: 'error', file: 'lib/a.q', line: 1, column: 2, message: 'one' },
      { severity: 'warning', file: 'lib/a.q', line: 3, message: 'two' },
      { severity: 'warning', file: 'lib/b.q', line: 5, message: 'four' },
    ]);
  });

  test('do not double what a built-in parser finds, and one that cannot be compiled is left out', async () => {
    const matchers: ProblemMatcher[] = [
      { patterns: [{ regexp: '(?=a)', message: 0 }], severity: 'error' },
      { patterns: [{ regexp: '^(.*)\\((\\d+),.*: (.*)$', file: 1, line: 2, message: 3, code: 9 }], severity: 'error' },
    ];
    expect(await parse('', 'a.ts(1,2): error TS1005: Expected.\n', 2, matchers)).toEqual([
      { severity: 'error', file: 'a.ts', line: 1, column: 2, code: 'TS1005', message: 'Expected.', fatal: true },
    ]);
  });
});
