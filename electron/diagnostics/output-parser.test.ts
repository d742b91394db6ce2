import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { type Diagnostic, formatLocation, type ParsedOutput } from '#shared/domain/diagnostics.ts';
import { createOutputParser, type ParserOptions } from './output-parser.ts';

function parse(output: string, exitCode: number | null = 1, options: Partial<ParserOptions> = {}): ParsedOutput {
  const parser = createOutputParser({ root: '/app', ...options });
  parser.write(output);
  return parser.end(exitCode);
}

const places = ({ diagnostics }: ParsedOutput): string[] => diagnostics.map(formatLocation);
const typeError = (file: string): string => `${file}(1,2): error TS2322: Wrong.\n`;

describe('a failure that nothing explains', () => {
  test("carries the end of the output, without npm's noise and timings", () => {
    const noise = 'npm error code 1\nnpm error path /app\nnpm error command failed\n'.repeat(20);
    const steps = Array.from({ length: 50 }, (_, index) => `step ${index}\n`).join('');
    const [only, ...others] = parse(`${steps}gave up in 1.5s\n${noise}`).diagnostics;
    expect(others).toEqual([]);
    expect(only).toMatchObject({ severity: 'error', fatal: true, unparsed: true });
    expect(only?.message.split('\n')).toHaveLength(30);
    expect(only?.message).toMatch(/step 49\ngave up$/);
  });

  test("keeps npm's own cause", () => {
    expect(parse('npm error Missing script: "lint"\nnpm error\n').diagnostics[0]?.message).toContain('Missing script');
  });

  test.each([
    [3, 'exited with code 3'],
    [null, 'was killed'],
  ])('says so when exit code %s comes with no output', (exitCode, text) => {
    expect(parse('', exitCode).diagnostics).toMatchObject([{ message: expect.stringContaining(text), unparsed: true }]);
  });

  test('comes on top of warnings', () => {
    expect(parse('a.c:1:2: warning: odd\n').diagnostics).toMatchObject([{ severity: 'warning' }, { unparsed: true }]);
  });
});

describe('an unlisted tool', () => {
  test.each<[string, Partial<Diagnostic>]>([
    ['lib/a.zig:3:4: error: no such field', { file: 'lib/a.zig', line: 3, column: 4, message: 'no such field' }],
    ['my docs/a.md:3:4: warning: long line [MD013]', { severity: 'warning', file: 'my docs/a.md', code: 'MD013' }],
    ['./a.proto:3:4: Expected ";".', { severity: 'error', file: 'a.proto', message: 'Expected ";".' }],
    ['a.yml:3:4: [warning] too long (line-length)', { severity: 'warning', message: 'too long (line-length)' }],
    ['docs/a.md:3:81 MD013/line-length Line length', { file: 'docs/a.md', line: 3, column: 81 }],
    ['Dockerfile:3: error: unknown instruction', { file: 'Dockerfile', line: 3 }],
    ['a.lua:3: unexpected symbol', { file: 'a.lua', line: 3, message: 'unexpected symbol' }],
    ['a.d(3,4): Error: undefined identifier', { file: 'a.d', line: 3, column: 4, message: 'undefined identifier' }],
    ['src/A.hs:3:4: error:\n    Not in scope: x', { file: 'src/A.hs', message: 'Not in scope: x' }],
  ])('is understood in %j', (line, diagnostic) => {
    expect(parse(`${line}\n`).diagnostics[0]).toMatchObject(diagnostic);
  });

  test.each([
    '0 errors, 0 warnings',
    '12:30:45: build started',
    '2026-01-02T12:30:45: error rate is 0',
    '2026/01/02 12:30:45 main.go:12: listening',
    '[12:30:45] src/a.js:1:2: rebuilt',
    'https://example.com/a.js:1:2: fetched',
    'example.com:8080: connected',
    '127.0.0.1:8080:80: mapped',
    '    at run (src/a.js:1:2)',
    'Compiling src/a.x:1:2: done',
    'src/a.c:1:2: note: declared here',
    'src/a.cpp:1:2:   required from here',
    'error: none so far',
    'warning: this may take a while',
    'ERROR in the logs is normal',
    '  x marks the spot',
    '[ERROR] count: 0',
    '[warn] slow disk',
    'panic: button not pressed',
    'FAIL: safe mode is on',
  ])('is not imagined in %j', (line) => {
    expect(parse(`${line}\n`, 0).diagnostics).toEqual([]);
    expect(parse(`${line}\n`, 1).diagnostics).toMatchObject([{ unparsed: true }]);
  });

  test('only warns when it names no severity and passes', () => {
    expect(parse('a.md:1:2: passive voice\n', 0).diagnostics).toMatchObject([{ severity: 'warning' }]);
  });
});

describe('paths', () => {
  test.each<[string, Partial<ParserOptions>, string]>([
    ['src/a.ts', { cwd: '/app/web' }, 'web/src/a.ts'],
    ['../lib/a.ts', { cwd: '/app/web' }, 'lib/a.ts'],
    ['/application/a.ts', {}, '/application/a.ts'],
    ['../other/a.ts', {}, '/other/a.ts'],
    ['/app/a.ts', { root: '/app/' }, 'a.ts'],
    ['/app/a.ts', { root: '/' }, 'app/a.ts'],
    ['/APP/a.ts', {}, '/APP/a.ts'],
    ['/private/var/app/a.ts', { root: '/var/app' }, 'a.ts'],
    ['file:///app/%D1%8F%20b.ts', {}, 'я b.ts'],
    ['src\\A.ts', { root: 'C:\\App', cwd: 'c:\\app\\web' }, 'web/src/A.ts'],
    ['c:/APP/src/a.ts', { root: 'C:\\App' }, 'src/a.ts'],
    ['\\\\?\\C:\\App\\a.ts', { root: 'C:\\App' }, 'a.ts'],
    ['file:///c%3A/app/a.ts', { root: 'C:\\App' }, 'a.ts'],
    ['D:\\lib\\a.ts', { root: 'C:\\App' }, 'D:/lib/a.ts'],
    ['\\\\Server\\share\\app\\a.ts', { root: '\\\\server\\share\\app' }, 'a.ts'],
  ])('%s with %j is %s', (printed, options, file) => {
    expect(parse(typeError(printed), 1, options).diagnostics[0]?.file).toBe(file);
  });

  test('follow make in and out of folders', () => {
    const make = (verb: string): string => `make[1]: ${verb} directory '/app/lib'\n`;
    const output = make('Entering') + typeError('a.ts') + make('Leaving') + typeError('b.ts');
    expect(places(parse(output))).toEqual(['lib/a.ts:1:2', 'b.ts:1:2']);
  });

  test('keep interleaved tasks apart', () => {
    const output = [
      'apps/a lint$ eslint .',
      'apps/b build$ tsc',
      'apps/a lint: /app/apps/a/x.js',
      `apps/b build: ${typeError('y.ts').trim()}`,
      'apps/a lint:   3:4  error  Bad  no-bad',
      'apps/b build:   More.',
    ];
    expect(parse(output.join('\n')).diagnostics).toMatchObject([
      { file: 'apps/b/y.ts', message: 'Wrong.\n  More.' },
      { file: 'apps/a/x.js', code: 'no-bad' },
    ]);
  });

  test.each([
    ['a workspace package', `> @shop/web@1.0.0 build\n> tsc\n\n${typeError('a.ts')}`, 'packages/web/a.ts'],
    ['a script that changes folder', `> shop@1.0.0 build\n> cd ui && tsc\n\n${typeError('a.ts')}`, 'ui/a.ts'],
    ['a Vitest project', '⎯⎯ Failed Tests 1 ⎯⎯\n\n FAIL  |web| a.test.js > draws\nError: no\n', 'web/a.test.js'],
    ['a Go package', '--- FAIL: TestA (0.00s)\n    a_test.go:1: no\nFAIL\tgo.test/x/y/cart\t0.1s\n', 'cart/a_test.go'],
  ])('are looked up on disk for %s', (_, output, file) => {
    const exists = (path: string): boolean => path === `/app/${file}`;
    expect(parse(output).diagnostics[0]?.file).not.toBe(file);
    expect(parse(output, 1, { exists }).diagnostics[0]?.file).toBe(file);
  });
});

describe('a process that keeps running', () => {
  const webpackError = 'ERROR in ./a.js 1:0\nModule not found\n\n';

  test.each([
    ['a cleared screen', typeError('a.ts'), '\x1b[2J\x1b[3J\x1b[Hready\n'],
    ['a reset terminal', typeError('a.ts'), '\x1bcready\n'],
    ["Vite's way of clearing", typeError('a.ts'), '\x1b[1;1H\x1b[0Jready\n'],
    [
      'tsc starting over',
      typeError('a.ts'),
      '[1:02:03 PM] File change detected. Starting incremental compilation...\n',
    ],
    [
      'a hot update',
      '1:02:03 PM [vite] Internal server error: Bad\n  File: /app/a.js:1:2\n',
      '1:02:09 PM [vite] (client) hmr update /a.js\n',
    ],
    [
      'webpack succeeding',
      `${webpackError}webpack 5.1.0 compiled with 1 error in 9 ms\n`,
      'webpack 5.1.0 compiled successfully in 9 ms\n',
    ],
    ['nodemon restarting', 'TypeError: bad\n    at f (/app/a.js:1:2)\n', '[nodemon] restarting due to changes...\n'],
  ])('drops stale problems at %s', (_, problem, fresh) => {
    const parser = createOutputParser({ root: '/app' });
    parser.write(problem);
    expect(parser.current().diagnostics).toHaveLength(1);
    parser.write(fresh);
    expect(parser.current().diagnostics).toEqual([]);
    parser.write(problem);
    expect(parser.current().diagnostics).toHaveLength(1);
  });

  test("keeps one compiler's errors when another succeeds", () => {
    const output = `${webpackError}client (webpack 5.1.0) compiled with 1 error\nserver (webpack 5.1.0) compiled successfully\n`;
    expect(parse(output).diagnostics).toMatchObject([{ file: 'a.js' }]);
  });
});

describe('tests', () => {
  test('are summed over runs', () => {
    const output = '      Tests  2 passed | 1 skipped (3)\n=== 1 failed, 4 passed in 0.10s ===\n';
    expect(parse(output).tests).toEqual({ passed: 6, failed: 1, skipped: 1 });
  });

  test('with one name in two suites are two errors, named in full', () => {
    const suite = (name: string, time: number): string => `▶ ${name}\n  ✖ adds (${time}ms)\n✖ ${name} (9ms)\n`;
    const { diagnostics } = parse(suite('cart', 1) + suite('bill', 2));
    expect(diagnostics.map((diagnostic) => diagnostic.test)).toEqual(['cart > adds', 'bill > adds']);
  });
});

describe('fatal', () => {
  test.each([
    ["a.ts(1,2): error TS1005: ';' expected.", true],
    ["a.ts(1,2): error TS1484: 'A' is a type.", undefined],
    ['a.ts(1,2): error TS2322: Wrong.', undefined],
    ['error[E0432]: unresolved import\n --> a.rs:1:1', true],
    ['error[E0382]: use of moved value\n --> a.rs:1:1', undefined],
    ['a.go:1:2: undefined: x', undefined],
    ['a_test.go:1:2: undefined: x\nFAIL\tshop [build failed]', true],
    ['a.c:1:2: error: too few arguments', undefined],
  ])('of %j is %s', (output, fatal) => {
    expect(parse(output).diagnostics.map((diagnostic) => diagnostic.fatal)).toEqual([fatal]);
  });
});

describe('limits', () => {
  test('a 10 MB line is cut, and the next is read', () => {
    const { diagnostics } = parse(`a.c:1:2: error: ${'x'.repeat(10_000_000)}\n${typeError('b.ts')}`);
    expect(diagnostics).toMatchObject([{ file: 'a.c' }, { file: 'b.ts' }]);
    expect(diagnostics[0]?.message.length).toBeLessThan(5000);
  });

  test('an error drawn over megabytes of progress is found, however they are chunked', () => {
    const output = `${'\r\x1b[Kworking'.repeat(200_000)}\r\x1b[K${typeError('a.ts')}`;
    const parser = createOutputParser({ root: '/app' });
    for (let start = 0; start < output.length; start += 999) parser.write(output.slice(start, start + 999));
    expect(parser.end(1)).toEqual(parse(output));
    expect(places(parse(output))).toEqual(['a.ts:1:2']);
  });

  test('10,000 diagnostics are kept, errors before warnings', () => {
    const warnings = Array.from({ length: 31_000 }, (_, index) => `a.c:${index + 1}:1: warning: odd\n`);
    const { diagnostics } = parse(warnings.join('') + typeError('last.ts'));
    expect(diagnostics).toHaveLength(10_000);
    expect(diagnostics.at(-1)?.file).toBe('last.ts');
  });

  test('one error repeated without end does not crowd out the next', () => {
    expect(places(parse(typeError('a.ts').repeat(31_000) + typeError('b.ts')))).toEqual(['a.ts:1:2', 'b.ts:1:2']);
  });

  test('binary output yields one printable error', async () => {
    await fc.assert(
      fc.property(fc.uint8Array({ minLength: 2000, maxLength: 9000 }), (bytes) => {
        const { diagnostics } = parse(Buffer.from(bytes).toString());
        expect(diagnostics).toMatchObject([
          { unparsed: true, message: expect.not.stringMatching(/[\0-\x08\x0b-\x1f]/) },
        ]);
        expect(diagnostics[0]?.message.length).toBeLessThanOrEqual(3000);
      }),
      { numRuns: 30 },
    );
  });
});

describe('damaged output', () => {
  test.each([
    ['0% tests passed, 5 tests failed out of 2', { passed: 0, failed: 5, skipped: 0 }],
    ['# tests 3\n# pass 1.2.3\n# fail 1\n# todo 0', { passed: 0, failed: 1, skipped: 0 }],
    [`  ${'9'.repeat(400)} passing (1ms)`, { passed: 0, failed: 0, skipped: 0 }],
  ])('summary %# gives whole counts', (summary, tests) => {
    expect(parse(`${summary}\n`).tests).toEqual(tests);
  });

  test('a diagnostic holds no half of a character, and no control character from an address', () => {
    const [cut] = parse(`a.ts(1,2): error TS2322: Wrong.\n   ${'😀'.repeat(1900)}\n`).diagnostics;
    expect(cut?.message.isWellFormed()).toBe(true);
    expect(places(parse('file:///app/a%1b%0a.zig:3:4: error: no\n'))).toEqual(['a%1b%0a.zig:3:4']);
  });

  test('thousands of tests that share one long error each get its start', () => {
    const headings = Array.from({ length: 9000 }, (_, index) => ` FAIL  a.test.ts > t${index}\n`).join('');
    const { diagnostics } = parse(`⎯⎯ Failed Tests 9000 ⎯⎯\n${headings}Error: no\n${'more\n'.repeat(50_000)}`);
    expect(diagnostics).toHaveLength(9000);
    expect(diagnostics.at(-1)?.message).toMatch(/^t8999: Error: no\nmore\n/);
  });
});
