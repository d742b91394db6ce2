import { mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import picomatch from 'picomatch';
import { describe, expect, it } from 'vitest';
import { configOf, fieldByName, load, namesOf, packageJson } from '#e2e/support/config.ts';
import type { Files } from '#e2e/support/folders.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { describeFailure, FailureError } from '#shared/domain/failure.ts';
import { parseBuildFile } from './build-file.ts';
import { formatDuration, parseDuration } from './duration.ts';
import { affectsConfig, loadConfig } from './load-config.ts';

const FILE = '.greenloop/build.yml';
const loaded = async (text: string | Uint8Array, more: Files = {}) => configOf(await load({ [FILE]: text, ...more }));
const oneBuild = async (settings: string, more?: Files) =>
  (await loaded(`builds:\n  a:\n    command: x\n    ${settings}\n`, more)).builds[0]!;

const CLEAN = `# Сборки проекта: проверка типов и запуск тестов
builds:
  тесты:
    command: echo "проверка прошла успешно"
    needs: [types]
    timeout: 90s
    manual: true
  types:
    command: tsc
    cwd: web
    env: { TZ: UTC }
    watch: ["src/**"]
    fix: tidy
  review:
    prompt: Check the routes.
    needs: [types]
deploy:
  web: { command: serve, ready: "http://localhost:5173", restart: false }
  api: { command: api, ready: 'http://localhost:\\d+' }
scripts:
  seed: { command: seed, timeout: 1h 30m }
`;

describe('a good build.yml', () => {
  it('gives its definitions in dependency order, with prompt builds apart and without detection', async () => {
    const job = { cwd: '.', env: {}, scriptBodies: [], matchers: [] };
    expect(await loaded(CLEAN, { 'package.json': packageJson({ lint: 'eslint .' }) })).toEqual({
      source: 'file',
      builds: [
        {
          ...job,
          name: 'types',
          command: 'tsc',
          cwd: 'web',
          env: { TZ: 'UTC' },
          watch: ['src/**'],
          fix: 'tidy',
          needs: [],
          timeoutMs: 600_000,
          manual: false,
        },
        {
          ...job,
          name: 'тесты',
          command: 'echo "проверка прошла успешно"',
          needs: ['types'],
          timeoutMs: 90_000,
          manual: true,
        },
      ],
      promptBuilds: [expect.objectContaining({ prompt: 'Check the routes.', timeoutMs: 600_000, manual: false })],
      deploy: [
        { ...job, name: 'web', command: 'serve', ready: { url: 'http://localhost:5173' }, restart: false },
        { ...job, name: 'api', command: 'api', ready: { pattern: 'http://localhost:\\d+' }, restart: true },
      ],
      scripts: [{ ...job, name: 'seed', command: 'seed', timeoutMs: 5_400_000 }],
    });
  });

  it.each<[string, Files]>([
    ['CRLF', { [FILE]: CLEAN.replaceAll('\n', '\r\n') }],
    ['CR', { [FILE]: CLEAN.replaceAll('\n', '\r') }],
    ['a BOM', { [FILE]: `\uFEFF${CLEAN}` }],
    ['UTF-16 LE', { [FILE]: iconv.encode(CLEAN, 'utf-16le', { addBOM: true }) }],
    ['UTF-16 BE', { [FILE]: iconv.encode(CLEAN, 'utf-16be', { addBOM: true }) }],
    ['windows-1251', { [FILE]: iconv.encode(CLEAN, 'windows-1251') }],
    ['document markers', { [FILE]: `---\n${CLEAN}...\n` }],
    ['a closing ---', { [FILE]: `---\n${CLEAN}---\n` }],
    ['an indent of no-break spaces', { [FILE]: CLEAN.replace(/^ +/gm, (indent) => '\u00a0'.repeat(indent.length)) }],
    [
      'no-break spaces between words',
      { [FILE]: CLEAN.replace(/(:|echo) /g, '$1\u00a0').replace(/[{,].*/g, (flow) => flow.replaceAll('\u00a0', ' ')) },
    ],
    ['a Markdown fence', { [FILE]: `\`\`\`yaml\n${CLEAN}\`\`\`\n` }],
    ['the name build.yaml', { '.greenloop/build.yaml': CLEAN }],
  ])('reads the same with %s', async (_, files) => {
    expect(configOf(await load(files))).toEqual(await loaded(CLEAN));
  });

  it.each(['', '# later\n', '---\n', 'builds:\ndeploy: {}\nscripts: []\n'])('has no jobs in %j', async (text) => {
    expect(await loaded(text, { Makefile: 'all:\n\tcc a.c\n' })).toEqual({
      source: 'file',
      builds: [],
      deploy: [],
      scripts: [],
    });
  });

  it('takes any name, in the order of the file, and the short form', async () => {
    const { builds } = await loaded(
      'builds:\n  10: true\n  2: { command: false, needs: 10 }\n  __proto__: a\n  constructor: { command: b, needs: __proto__ }\n  构建: c\n  1.10: d\n  null: e\n',
    );
    expect(builds.map(({ name, command, needs }) => [name, command, ...needs])).toEqual([
      ['10', 'true'],
      ['2', 'false', '10'],
      ['__proto__', 'a'],
      ['constructor', 'b', '__proto__'],
      ['构建', 'c'],
      ['1.10', 'd'],
      ['null', 'e'],
    ]);
  });

  it('keeps variables as they were written', async () => {
    const { env } = await oneBuild(
      'env: { PORT: 80, V: 1.10, MASK: 022, ON: True, BIG: 12345678901234567890, NONE: , __proto__: x }',
    );
    expect(Object.entries(env).join(' ')).toBe(
      'PORT,80 V,1.10 MASK,022 ON,True BIG,12345678901234567890 NONE, __proto__,x',
    );
  });

  it('takes empty keys as absent, and yes for true', async () => {
    expect(await oneBuild('needs:\n    env:\n    watch: []\n    fix: ""\n    cwd: ""\n    manual: yes')).toEqual(
      await oneBuild('manual: true'),
    );
  });

  it('follows anchors and merge keys, with the own key winning', async () => {
    const { builds } = await loaded(
      'defaults: &d\n  timeout: 1m\n  cwd: web\nbuilds:\n  a: &a\n    cwd: api\n    <<: *d\n    command: x\n  b:\n    <<: [*a]\n    command: y\n',
    );
    expect(builds.map(({ command, cwd, timeoutMs }) => [command, cwd, timeoutMs])).toEqual([
      ['x', 'api', 60_000],
      ['y', 'api', 60_000],
    ]);
  });

  it.each([
    ['src', ['src/**']],
    ['./src/', ['src/**']],
    ['/src', ['src/**']],
    ['.', ['**']],
    ["'.\\src\\**\\*.ts'", ['src/**/*.ts']],
    ['[Makefile, tsconfig.json]', ['Makefile', 'tsconfig.json']],
    ['later', ['later', 'later/**']],
    ["'!./src'", ['**', '!src/**']],
  ])('reads watch: %s', async (typed, globs) => {
    expect((await oneBuild(`watch: ${typed}`, { 'src/a.ts': '', Makefile: '' })).watch).toEqual(globs);
  });

  it.each(['app/[id]', 'app/(shop)', 'a {b,c}', 'c++', 'a+(b)', 'x$y^z'])(
    'watches a folder named %s',
    async (folder) => {
      const { watch } = await oneBuild(`watch: '${folder}'`, { [`${folder}/a.ts`]: '' });
      expect(
        [`${folder}/a.ts`, 'app/i/a.ts', 'app/shop/a.ts', 'a b/a.ts'].map((file) => picomatch(watch!)(file)),
      ).toEqual([true, false, false, false]);
    },
  );

  it.each(['./web/app', 'web\\app\\', 'web/../web//app'])('reads cwd: %s', async (typed) => {
    expect((await oneBuild(`cwd: ${typed}`)).cwd).toBe('web/app');
  });
});

describe('a bad build.yml', () => {
  const A = 'builds:\n  a:\n    command: x\n';
  const bomb = Array.from({ length: 9 }, (_, n) => `x-${n + 1}: &n${n + 1} [${`*n${n},`.repeat(9)}]`).join(', ');

  it.each<[string, string, number, string]>([
    ['builds:\n\ta:\n\t\tcommand: x\n', 'configTab', 2, 'tab'],
    [`${A}\tcwd: web\n`, 'configTab', 4, 'tab'],
    [`${A}   cwd: web\n`, 'configIndent', 4, 'indentation'],
    [`${A}      cwd: web\n`, 'configIndent', 4, 'indentation'],
    [`${A}    needs: [b, c\n  b: y\n`, 'configUnclosed', 4, '['],
    ['builds:\n  a: "echo\n  b: y\n  c: z\n', 'configUnclosed', 2, '"'],
    ['builds:\n  a: echo error: none\n', 'configColon', 2, 'quotes'],
    [`${A}    watch: **/*.ts\n`, 'configNeedsQuotes', 4, 'quotes'],
    [`${A}    watch:\n      - src\n      - !docs/**\n`, 'configNeedsQuotes', 6, 'quotes'],
    ['builds:\n  a: ! grep TODO a.c\n', 'configNeedsQuotes', 2, 'quotes'],
    [`${A}    cwd: "web\\src"\n`, 'configBackslash', 4, 'backslash'],
    [`${A}    cwd: "web\\test"\n`, 'configBackslash', 4, 'backslash'],
    [`${A}    <<: *base\n`, 'configUnknownAnchor', 4, '&base'],
    [`${A}---\nscripts: {}\n`, 'configSeveralDocuments', 4, 'second'],
    [`${A}  a: y\n`, 'configDuplicateKey', 4, 'line 2'],
    ['builds:\n  1: x\n  "1": y\n', 'configDuplicateKey', 3, '“1”'],
    ['builds:\n  a:\n    comand: x\n', 'configMisspeltKey', 3, 'Did you mean “command”?'],
    [`${A}    depends_on: b\n`, 'configMisspeltKey', 4, '“needs”'],
    ['\nbuild:\n  a: x\n', 'configMisspeltKey', 2, '“builds”'],
    ['biulds: &all\n  a: x\n', 'configMisspeltKey', 1, '“builds”'],
    [`${A}    __proto__: x\n`, 'configUnknownKey', 4, 'command, cwd'],
    ['deploy:\n  a:\n    command: x\n    manual: true\n', 'configUnknownKey', 4, '“manual”'],
    ['- a\n', 'configExpectedMap', 1, 'name: value'],
    ['builds:\n  - a\n', 'configExpectedMap', 1, '“builds”'],
    ['builds:\n  a:\n  b: x\n', 'configExpectedEntry', 2, '“a”'],
    ['builds:\n  a:\n    command: [npm, test]\n', 'configExpectedText', 3, '“command”'],
    ['builds:\n  a:\n    command: " "\n', 'configEmpty', 3, '“command”'],
    ['builds:\n  a:\n    cwd: web\n', 'configNoCommand', 2, '“a”'],
    ['builds:\n  "": x\n', 'configName', 2, 'name'],
    [`${A}    prompt: y\n`, 'configCommandAndPrompt', 2, '“a”'],
    [`${A}    needs: { b: c }\n`, 'configExpectedList', 4, '“needs”'],
    [`${A}    manual: maybe\n`, 'configExpectedFlag', 4, '“manual”'],
    [`${A}    env:\n      A: 1\n      B: [2]\n`, 'configExpectedText', 6, '“B”'],
    [`${A}    env: { A=1 }\n`, 'configVariable', 4, '“A=1”'],
    [`${A}    timeout: soon\n`, 'configDuration', 4, '10m'],
    [`${A}    timeout: -5\n`, 'configDuration', 4, '10m'],
    [`${A}    needs:\n      - zzzz\n`, 'configUnknownNeed', 5, '“zzzz”'],
    [`${A}    needs: toString\n`, 'configUnknownNeed', 4, '“toString”'],
    [`${A}    needs: tpyes\n  types: y\n`, 'configMisspeltNeed', 4, 'Did you mean “types”?'],
    [`${A}    needs: b\n  b: { prompt: y }\n`, 'configNeedsPrompt', 4, '“b”'],
    [`${A}    needs: a\n`, 'configCycle', 4, 'a → a'],
    [`${A}    needs: b\n  b:\n    command: y\n    needs: a\n`, 'configCycle', 7, 'a → b → a'],
    ['deploy:\n  a:\n    command: x\n    ready: (?<=a)b\n', 'configPattern', 4, 'RE2'],
    ['deploy:\n  a:\n    command: x\n    ready: (on\n', 'configPattern', 4, 'missing closing )'],
    [`${A}    matchers:\n      patterns:\n        regexp: (?=a)\n`, 'configPattern', 6, '“regexp”'],
    [`${A}    matchers:\n      - severity: error\n`, 'configMissingKey', 5, '“patterns”'],
    [`${A}    matchers:\n      - patterns: { file: 1 }\n`, 'configMissingKey', 5, '“regexp”'],
    [`${A}    matchers:\n      - patterns: { regexp: (a), line: 2 }\n`, 'configExpectedNumber', 5, '“line”'],
    [`${A}    cwd: ../other\n`, 'configOutside', 4, '../other'],
    [`${A}    cwd: C:\\other\n`, 'configOutside', 4, 'C:\\other'],
    [`${A}    watch: ../lib/**\n`, 'configOutside', 4, '../lib/**'],
    [`{ x-0: &n0 a, ${bomb} }`, 'configTooComplex', 1, 'aliases'],
    ['builds: &a { a: *a }', 'configTooComplex', 1, 'aliases'],
    [`builds: ${'['.repeat(20_000)}`, 'configTooComplex', 1, 'nest'],
    [`builds:\n${Array.from({ length: 2001 }, (_, n) => `  b${n}: x\n`).join('')}`, 'configTooMany', 1, '2000'],
  ])('names fault %#, once', async (text, code, line, words) => {
    const result = await load({ [FILE]: text.replaceAll('\n', '\r\n') });
    expect(result).toMatchObject({ ok: false, failures: [{ code, params: { file: FILE, line } }] });
    const failure = result.ok ? undefined : result.failures[0];
    expect(describeFailure(failure!)).toContain(words);
    expect(describeFailure(failure!, 'ru')).toMatch(new RegExp(`^${FILE}, строка ${line}: [^{]*[а-я][^{]*$`));
  });

  it('lists several faults by line', async () => {
    expect(await load({ [FILE]: `${A}    timeout: x\n  b:\n    comand: y\n    manual: 3\n` })).toMatchObject({
      failures: [4, 6, 7].map((line) => ({ params: { line } })),
    });
  });

  it.each<[string, Files]>([
    ['configTooLarge', { [FILE]: '#'.repeat(1_100_000) }],
    ['configNotText', { [FILE]: new Uint8Array([0, 1, 2, 0, 255]) }],
    ['configNotText', { [`${FILE}/inside`]: '' }],
  ])('refuses the whole file as %s', async (code, files) => {
    expect(await load(files)).toMatchObject({ failures: [{ code, params: { file: FILE } }] });
  });

  it('refuses a cwd that a link leads outside', async () => {
    const root = temporaryProject({ [FILE]: `${A}    cwd: link/new\n` });
    mkdirSync(path.join(root, '..', 'other'));
    symlinkSync(path.join(root, '..', 'other'), path.join(root, 'link'), 'junction');
    expect(await loadConfig(root, {})).toMatchObject({ failures: [{ code: 'configOutside', params: { line: 4 } }] });
  });

  it('ends in definitions or in worded failures, however the text is damaged', async () => {
    const root = temporaryProject();
    const edit = fc.tuple(
      fc.nat(CLEAN.length),
      fc.nat(12),
      fc.constantFrom('', ...'\t\n:-[]{}"\'&*!|>#?%\\,'.split(''), '<<: ', '!!binary ', '\n  '),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 3 }), async (edits) => {
        const text = edits.reduce((now, [at, cut, put]) => now.slice(0, at) + put + now.slice(at + cut), CLEAN);
        const failures = await parseBuildFile(root, FILE, text).then(
          (result) => (result.ok ? [] : result.failures),
          (error: unknown) => (error instanceof FailureError ? [error.failure] : Promise.reject(error as Error)),
        );
        for (const failure of failures)
          expect(describeFailure(failure)).toMatch(/^\.greenloop\/build\.yml, line [1-9]\d*: /);
      }),
      { numRuns: 400 },
    );
  });
});

describe('durations', () => {
  it.each([
    ['90s', 90_000],
    ['1h30m', 5_400_000],
    ['1.5 Min', 90_000],
    ['250ms', 250],
    ['30', 30_000],
    ['5 мин', 300_000],
  ])('reads %s', (text, ms) => {
    expect(parseDuration(text)).toBe(ms);
  });

  it.each(['', '0', 'm', '5x', '1h30', '1,5m', '1.2.3', '999h'])('refuses %j', (text) => {
    expect(parseDuration(text)).toBeUndefined();
  });

  it.each([1, 1500, 90_000, 600_000, 5_400_000, 7_200_000])('reads %d ms as it writes them', (ms) => {
    expect(parseDuration(formatDuration(ms))).toBe(ms);
  });
});

describe('scriptBodies', () => {
  const files = {
    'package.json': packageJson(
      {
        pretest: 'npm run -s gen',
        test: 'vitest',
        gen: 'node gen.js',
        'lint:a': 'a',
        'lint:b': 'b',
        loop: 'yarn loop',
      },
      { workspaces: ['packages/*'] },
    ),
    'packages/a/package.json': packageJson({ build: 'one' }, { name: '@x/a' }),
    'packages/b/package.json': packageJson({ build: 'two' }, { name: '@x/b' }),
  };
  const TEST = ['pretest: npm run -s gen', 'gen: node gen.js', 'test: vitest'];
  const BOTH = ['build (packages/a): one', 'build (packages/b): two'];

  it.each([
    ['npm test', TEST],
    ['CI=1 cross-env A=1 pnpm test --run | tee log', TEST],
    ['sh -c "echo; yarn run test"', TEST],
    ['bun run gen&&node --run "lint:a"', ['gen: node gen.js', 'lint:a: a']],
    ['sh -c "cd packages/b && npm run build"', [BOTH[1]]],
    ['bun test', []],
    ['npm run missing', []],
    ['npm run loop', ['loop: yarn loop']],
    ['npx run-p lint:*', ['lint:a: a', 'lint:b: b']],
    ['concurrently "npm:lint:*"', ['lint:a: a', 'lint:b: b']],
    ['pnpm run /^lint:/', ['lint:a: a', 'lint:b: b']],
    ['cd packages/a && npm run build', [BOTH[0]]],
    ['(cd packages/a && npm run build) && npm run gen', [BOTH[0], 'gen: node gen.js']],
    ['npm --prefix packages/b run build', [BOTH[1]]],
    ['npm run build -w @x/a', [BOTH[0]]],
    ['yarn workspace @x/b build', [BOTH[1]]],
    ['pnpm --filter "@x/*" build', BOTH],
    ['npm run build --workspaces', BOTH],
    ['turbo run build', BOTH],
  ])('follows %s', async (command, bodies) => {
    expect((await loaded(`scripts:\n  a: ${JSON.stringify(command)}\n`, files)).scripts[0]?.scriptBodies).toEqual(
      bodies,
    );
  });

  it('covers the fix command, and looks for the nearest package', async () => {
    const { builds } = await loaded('builds:\n  a: { command: x, fix: npm run build, cwd: packages/a/src }\n', files);
    expect(fieldByName(builds, 'scriptBodies')).toEqual({ a: ['build: one'] });
  });

  it('lets a configured project load while its package.json is broken', async () => {
    expect(namesOf((await loaded('builds:\n  a: npm test\n', { 'package.json': '{' })).builds)).toEqual(['a']);
  });
});

it('knows which files call for loading again', () => {
  const relevant = [
    FILE,
    '.greenloop/build.yaml',
    '.greenloop',
    'packages/a/package.json',
    'yarn.lock',
    '.vscode/tasks.json',
    'api/go.mod',
    'Makefile',
    'App.csproj',
    'tests/test_a.py',
    'requirements-dev.txt',
  ];
  const others = [
    'src/a.ts',
    'app.py',
    '.greenloop/README.md',
    'node_modules/a/package.json',
    'build/CMakeFiles/a/Makefile',
  ];
  expect([...relevant, ...others].filter(affectsConfig)).toEqual(relevant);
});
