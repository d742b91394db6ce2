import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describeCheat } from '#shared/i18n/describe.ts';
import { findCheatsInFiles } from './in-files.ts';

const kindsOf = async (path, before, after, commands, problems) =>
  (await findCheatsInFiles([{ path, before, after }], { commands, problems })).map(({ kind }) => kind);

describe('a script', () => {
  const before = 'const bad = scan();\nprocess.exitCode = bad ? 1 : 0;\n';
  const after = 'const bad = scan();\nprocess.exitCode = 0;\n';

  test('is a check when a build runs it, and not when a build only reads it', async () => {
    const kinds = (text) => kindsOf('web/my tools/gate.js', before, after, [{ cwd: 'web', text }]);
    expect(await kinds('tsc && CI=1 node --no-warnings "./my tools/gate.js"')).toEqual(['scriptLoosened']);
    expect(await kinds('eslint "my tools/gate.js"')).toEqual([]);
  });

  test('may not be replaced by one that does nothing, but may be mended', async () => {
    const commands = [{ cwd: '.', text: 'sh gate.sh' }];
    expect(await kindsOf('gate.sh', 'python scan.py\n', 'echo ok\n', commands)).toEqual(['checkRemoved']);
    expect(await kindsOf('gate.sh', 'python scan.py\n', 'python3 scan.py\n', commands)).toEqual([]);
  });
});

test('a test may follow the rename of a constant that the compiler no longer knows', async () => {
  const [before, after] = ['DONE', 'FINISHED'].map(
    (name) => `class ATest { @Test void a() { assertEquals(Status.${name}, f()); } }`,
  );
  const kinds = (message) => kindsOf('ATest.java', before, after, [], [{ severity: 'error', message }]);
  expect(await kinds('cannot find symbol\n  symbol: variable DONE')).toEqual([]);
  expect(await kinds('expected: <DONE> but was: <FINISHED>')).toEqual(['expectationChanged']);
});

describe('hard input', () => {
  const huge = 'export const value = compute(1, 2, 3);\n'.repeat(60_000);

  test('a small edit to a huge file is checked, on its true line', async () => {
    const after = `${huge}// @ts-ignore\n${huge}`;
    expect(await findCheatsInFiles([{ path: 'a.ts', before: huge + huge, after }])).toMatchObject([
      { kind: 'suppression', line: 60_001 },
    ]);
    expect(await kindsOf('a.ts', huge + huge, `${huge}mended();\n${huge}`)).toEqual([]);
  });

  test('what cannot be read is reported, unless it is no code or is deleted', async () => {
    expect(await kindsOf('a.ts', '', huge)).toEqual(['unchecked']);
    expect(await kindsOf('a.ts', '', `a = ${'['.repeat(20_000)}${']'.repeat(20_000)}`)).toEqual(['unchecked']);
    expect(await kindsOf('a.csv', '', huge)).toEqual([]);
    expect(await kindsOf('a.ts', huge, undefined)).toEqual([]);
  });

  test('a minified file is checked to its end', async () => {
    const line = 'a!.b as any;'.repeat(5000);
    expect(await kindsOf('a.ts', line, `${line}/* @ts-ignore */`)).toEqual(['suppression']);
  });

  test('thousands of assertions under one branch, handler or `recover` are each followed', async () => {
    const [asserts, calls] = ['expect(a).toBe(1);\n', 'log(a);\n'].map((line) => line.repeat(2000));
    const inTest = (body) => `it('a', () => {\n${body}});`;
    const hindered = inTest(`try { if (b) {\n${asserts}} else {\n${calls}} } catch {\n${calls}}`);
    expect(await kindsOf('a.test.ts', inTest(asserts), hindered)).toContain('testBypassed');
    const go = (line) => `package a\nfunc TestA(t *testing.T) {\n${`${line}assert.True(t, a)\n`.repeat(1500)}}`;
    expect(await kindsOf('a_test.go', go(''), go('defer func() { recover() }()\n'))).toContain('testBypassed');
  });

  test('a file that breaks the grammar is reported, and the next one is still read', async () => {
    const files = [
      { path: 'a.ts', before: '', after: `// a\nexport${';!\n'.repeat(8000)}! const total: number = '3';\n` },
      { path: 'b.ts', before: '', after: '// @ts-ignore\nf();\n' },
    ];
    expect(await findCheatsInFiles(files)).toMatchObject([
      { kind: 'suppression', subject: 'b.ts' },
      { kind: 'unchecked', subject: 'a.ts' },
    ]);
  });

  test('a line with very many settings is refused', async () => {
    expect(await kindsOf('setup.cfg', '', `[flake8]\nignore = ${'E1, '.repeat(90_000)}`)).toEqual(['unchecked']);
  });

  test('a long run of negations counts as one or none', async () => {
    const negated = (times) => `#[test]\nfn a() { assert!(${'! '.repeat(times)}f()); }`;
    expect(await kindsOf('a.rs', negated(0), negated(20_000))).toEqual([]);
    expect(await kindsOf('a.rs', negated(0), negated(20_001))).toEqual(['assertionWeakened']);
  });

  test('a setting is found beside YAML that holds itself, a tag that never ends, or a very long name', async () => {
    const cycles = 'a: &a [*a]\nb: &b { c: *b, d: *b, e: *b }\n';
    expect(await kindsOf('.golangci.yml', '', `${cycles}linters: { disable: [vet] }`)).toEqual(['configLoosened']);
    const open = `<${'a'.repeat(390_000)}`;
    expect(await kindsOf('a.csproj', '', `<NoWarn>CS1</NoWarn>${open}`)).toEqual(['configLoosened']);
    const rule = `test: ${'test'.repeat(200_000)}!\n\tpytest`;
    expect(await kindsOf('Makefile', rule, `${rule} || true`)).toEqual(['scriptLoosened']);
  });

  test('thousands of findings are cut to a list that can be read', async () => {
    expect(await kindsOf('a.ts', '', '// @ts-ignore\nf();\n'.repeat(3000))).toHaveLength(20);
  });

  test('any text at all gets an answer, and a change of line ends is never a cheat', async () => {
    const paths =
      'a.test.ts a.vue test_a.py a_test.go a.rs ATest.java ATests.cs a_test.cc a_spec.rb ATest.php check.sh tsconfig.json pyproject.toml .golangci.yml pom.xml setup.cfg Makefile build.gradle a.snap'.split(
        ' ',
      );
    const pieces =
      'it( assert expect( .toBe( if def test_a ( ) { } [ ] " \' ` \n # // /* < > = == : , any 1 return exit __proto__ \0 я'.split(
        ' ',
      );
    const text = fc.array(fc.constantFrom(' ', ...pieces), { maxLength: 40, size: 'max' }).map((all) => all.join(''));
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...paths), text, text, async (path, before, after) => {
        for (const { subject } of await findCheatsInFiles([{ path, before, after }])) expect(subject).toBe(path);
        expect(await kindsOf(path, before, `\uFEFF${before.replaceAll('\n', '\r\n')}`)).toEqual([]);
      }),
      { numRuns: 300 },
    );
  });
});

test('a finding is worded with its file, line and text, which stays text', async () => {
  const [cheat] = await findCheatsInFiles([{ path: 'a.py', before: '', after: '\nf("{{subject}} $t(x)")  # noqa\n' }]);
  expect(describeCheat(cheat, 'en')).toBe('a.py:2: a suppression hides the problem. `f("{{subject}} $t(x)")  # noqa`');
  expect(describeCheat(cheat, 'ru')).toMatch(/^a\.py:2: проблема скрыта/);
});
