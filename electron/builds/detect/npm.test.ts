import { execSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { configOf, detected, fieldByName, load, namesOf, packageJson } from '#e2e/support/config.ts';
import type { Files } from '#e2e/support/folders.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { loadConfig } from '../config/load-config.ts';
import { quote } from './shell-words.ts';

const withScripts = (scripts: Record<string, string>, more?: object) =>
  detected({ 'package.json': packageJson(scripts, more) });

describe('package scripts', () => {
  it.each([
    ['typecheck', 'tsc --noEmit'],
    ['check-types', 'tsc -p .'],
    ['typeCheck:web', 'vue-tsc'],
    ['check', 'svelte-kit sync && svelte-check'],
    ['lint:css', 'stylelint "**/*.css"'],
    ['lint', 'eslint . --fix-dry-run'],
    ['format:check', 'prettier --check .'],
    ['prettier', 'prettier -l src'],
    ['build', 'vite build'],
    ['build', 'rimraf dist && tsc && echo ready to deploy'],
    ['compile', 'tsc -p ./'],
    ['test', 'vitest'],
    ['test', 'jest --watchAll=false -w 2'],
    ['test', 'mocha --ui tdd'],
    ['test:unit', 'node --test'],
    ['test:ui', 'vitest run src/ui'],
  ])('takes %s (%s) as a build', async (name, body) => {
    expect((await withScripts({ [name]: body })).builds).toMatchObject([
      { name, command: `npm run ${name}`, manual: false },
    ]);
  });

  it.each([
    ['test', 'jest --watch'],
    ['test', 'nodemon --exec mocha'],
    ['test:watch', 'vitest'],
    ['test:ui', 'vitest --ui'],
    ['test:debug', 'node --inspect-brk jest'],
    ['test:snap', 'jest -u'],
    ['build', 'tsc -p . -w'],
    ['build', './node_modules/.bin/webpack serve'],
    ['build:dev', 'webpack'],
    ['build', 'vite build && gh-pages -d dist'],
    ['build:image', 'docker build .'],
    ['lint', 'eslint . --fix'],
    ['lint', 'concurrently "eslint . --fix" "tsc"'],
    ['lint:fix', 'node scripts/lint.js'],
    ['format', 'prettier --write .'],
    ['format', 'node scripts/format.js'],
    ['check', 'biome check --write'],
    ['types:generate', 'openapi-typescript'],
    ['cy:open', 'cypress open'],
    ['release', 'npm publish'],
  ])('keeps %s (%s) for running on demand', async (name, body) => {
    expect(await withScripts({ [name]: body })).toMatchObject({ builds: [], scripts: [{ name }] });
  });

  it('looks into the scripts that a script calls, and into its hooks', async () => {
    const { builds } = await withScripts({
      lint: 'eslint .',
      check: 'npm run lint -- --fix',
      test: 'yarn go',
      go: 'jest --watch',
      build: 'tsc',
      postbuild: 'git push',
    });
    expect(namesOf(builds)).toEqual(['lint']);
  });

  it('leaves out the placeholder test, hooks and names that would be options', async () => {
    const config = await withScripts({
      test: 'echo "Error: no test specified" && exit 1',
      postinstall: 'x',
      seed: 'y',
      preseed: 'z',
      '--help': 'x',
    });
    expect(config).toMatchObject({ builds: [], scripts: [{ name: 'seed' }] });
  });

  it.each<[Record<string, string>, string[]]>([
    [{ check: 'npm run lint && npm test', lint: 'eslint .', test: 'jest' }, ['lint', 'test']],
    [{ ci: 'eslint . && jest', lint: 'eslint .', test: 'jest' }, ['lint', 'test']],
    [{ lint: 'run-p lint:*', 'lint:js': 'eslint .', 'lint:css': 'stylelint .' }, ['lint:js', 'lint:css']],
    [{ test: 'npm run test:unit', 'test:unit': 'jest', 'test:coverage': 'jest --coverage' }, ['test']],
    [{ test: 'jest --watch', 'test:ci': 'jest --ci' }, ['test:ci']],
    [{ test: 'npm run lint && jest', lint: 'eslint .' }, ['lint', 'test']],
    [{ build: 'npm run build:a && npm run build:b', 'build:a': 'a', 'build:b': 'b', 'build:prod': 'c' }, ['build']],
    [{ test: 'npm run build', build: 'tsc' }, ['build']],
    [{ test: 'npm run lint', lint: 'npm test' }, ['lint', 'test']],
  ])('runs each check of %j once', async (scripts, names) => {
    expect(namesOf((await withScripts(scripts)).builds)).toEqual(names);
  });

  it('makes browser suites manual, and servers deploy entries', async () => {
    const config = await withScripts({
      test: 'playwright test',
      'test:e2e': 'node e2e.js',
      dev: 'vite',
      start: 'node server.js',
      serve: 'nodemon a.js',
    });
    expect(fieldByName(config.builds, 'manual')).toEqual({ test: true, 'test:e2e': true });
    expect(fieldByName(config.deploy, 'restart')).toEqual({ dev: false, start: true, serve: false });
  });

  it('has tests wait for the type check, and for a build whose output they may read', async () => {
    const scripts = { test: 'node --test', lint: 'eslint .', typecheck: 'tsc --noEmit' };
    expect(fieldByName((await withScripts({ ...scripts, build: 'vite build' })).builds, 'needs')).toEqual({
      typecheck: [],
      lint: [],
      build: [],
      test: ['typecheck'],
    });
    expect((await withScripts({ ...scripts, build: 'tsc' })).builds.at(-1)?.needs).toEqual(['typecheck', 'build']);
    expect((await withScripts({ test: 'node --test', build: 'node build.js' })).builds.at(-1)?.needs).toEqual([
      'build',
    ]);
  });

  it.each<[Record<string, string>, string | undefined]>([
    [{ lint: 'eslint "src/**" --max-warnings 0' }, 'npx --no-install eslint "src/**" --max-warnings 0 --fix'],
    [{ lint: 'eslint .', 'lint:fix': 'npm run lint -- --fix' }, 'npx --no-install eslint . --fix'],
    [{ lint: 'eslint .', 'lint:fix': 'eslint src --fix' }, 'npm run lint:fix'],
    [{ lint: 'biome ci .', 'lint:fix': 'biome check --write --unsafe' }, 'npx --no-install biome check . --write'],
    [{ 'format:check': 'prettier --check .', format: 'prettier --write .' }, 'npm run format'],
    [{ lint: 'prettier -c . && eslint .' }, 'npx --no-install prettier . --write; npx --no-install eslint . --fix'],
    [{ lint: 'cd web && eslint .' }, undefined],
    [{ lint: 'node lint.js' }, undefined],
  ])('finds the fixer for %j', async (scripts, fix) => {
    expect((await withScripts(scripts)).builds.map((build) => build.fix)).toEqual([fix]);
  });

  it.each<[Files, object, string]>([
    [{ 'pnpm-lock.yaml': '' }, {}, 'pnpm run test'],
    [{ 'yarn.lock': '' }, {}, 'yarn run test'],
    [{ 'bun.lockb': '' }, {}, 'bun run test'],
    [{ 'package-lock.json': '' }, { packageManager: 'yarn@4.1.0' }, 'yarn run test'],
    [{ 'package-lock.json': '', 'yarn.lock': '' }, {}, 'npm run test'],
  ])('picks the package manager by %j and %j', async (files, more, command) => {
    const { builds } = await detected(
      { ...files, 'package.json': packageJson({ test: 'jest' }, more) },
      { tools: ['npm'] },
    );
    expect(builds[0]?.command).toBe(command);
  });
});

describe('names in commands', () => {
  it('reach the tool as text', async () => {
    const name = `test:a&echo b;$(echo c) 'd' %PATH%`;
    const root = temporaryProject({
      'package.json': packageJson({ [name]: 'node -p process.env.npm_lifecycle_event' }),
    });
    const { builds } = configOf(await loadConfig(root, {}));
    expect(
      execSync(builds[0]!.command, { cwd: root, encoding: 'utf8', stdio: 'pipe' }).trim().split(/\r?\n/).at(-1),
    ).toBe(name);
  });

  it.each([
    ['lint:css', 'lint:css'],
    ['a & b', '"a & b"'],
    ['50%', '"50"^%""'],
    ['say "hi"', '"say ""hi"""'],
    ['my dir\\', '"my dir\\\\"'],
  ])('are quoted for cmd.exe: %s', (word, quoted) => {
    expect(quote(word, 'win32')).toBe(quoted);
  });
});

describe('tsc', () => {
  const typescript = { devDependencies: { typescript: '5' } };

  it.each<[string, Files, string[], Record<string, string>]>([
    ['declared', { 'package.json': packageJson({}, typescript) }, [], { tsc: 'npx --no-install tsc --noEmit' }],
    ['installed', { 'node_modules/.bin/tsc': '' }, [], { tsc: 'npx --no-install tsc --noEmit' }],
    ['the only check', {}, [], { tsc: 'tsc --noEmit' }],
    [
      'given references',
      { 'tsconfig.json': '{ "references": [{ "path": "a" }], } // b' },
      ['tsc'],
      { tsc: 'tsc --build' },
    ],
    [
      'run by a script',
      { 'package.json': packageJson({ build: 'tsc -b' }, typescript) },
      [],
      { build: 'npm run build' },
    ],
    [
      'behind a type check',
      { 'package.json': packageJson({ typecheck: 'node t.js' }, typescript) },
      [],
      { typecheck: 'npm run typecheck' },
    ],
    ['only watched', { 'package.json': packageJson({ watch: 'tsc -w' }) }, ['tsc'], { tsc: 'tsc --noEmit' }],
    ['nowhere to be had', { 'package.json': packageJson({ test: 'bun test' }) }, [], { test: 'npm run test' }],
  ])('when %s', async (_, files, tools, commands) => {
    expect(fieldByName((await detected({ 'tsconfig.json': '{}', ...files }, { tools })).builds, 'command')).toEqual(
      commands,
    );
  });
});

describe('a workspace', () => {
  const packages = {
    'apps/web/package.json': packageJson(
      { lint: 'eslint .', test: 'vitest', dev: 'vite' },
      { name: 'web', dependencies: { '@x/ui': '*' } },
    ),
    'packages/ui/package.json': packageJson({}, { name: '@x/ui', dependencies: { '@x/core': '*' } }),
    'packages/core/package.json': packageJson({ build: 'tsc', test: 'vitest' }, { name: '@x/core' }),
    'packages/old/package.json': packageJson({ test: 'jest' }),
    'packages/core/node_modules/dep/package.json': packageJson({ test: 'jest' }),
  };
  const scripts = { test: 'npm test --workspaces', build: 'turbo run build', 'format:check': 'prettier -c .' };

  it.each<[string, Files]>([
    [
      'package.json',
      { 'package.json': packageJson(scripts, { workspaces: ['./apps/*/', 'packages/**', '!packages/old'] }) },
    ],
    [
      'the old yarn form',
      { 'package.json': packageJson(scripts, { workspaces: { packages: ['apps/web', 'packages/{ui,core}'] } }) },
    ],
    [
      'pnpm-workspace.yaml',
      {
        'package.json': packageJson(scripts),
        'pnpm-workspace.yaml': 'packages:\n  - apps/*\n  - packages/*\n  - "!**/old/**"\n',
      },
    ],
  ])('gets builds per package from %s', async (_, root) => {
    const config = await detected({ ...packages, ...root });
    expect(config.builds.map(({ name, cwd, needs }) => [name, cwd, ...needs])).toEqual([
      ['core:build', 'packages/core'],
      ['core:test', 'packages/core', 'core:build'],
      ['web:lint', 'apps/web'],
      ['web:test', 'apps/web', 'core:build'],
      ['format:check', '.'],
    ]);
    const watch = fieldByName(config.builds, 'watch');
    expect(watch['web:test']?.slice(0, -2)).toEqual(['apps/web/**', 'packages/ui/**', 'packages/core/**']);
    expect(watch['core:test']).toEqual(['packages/core/**', expect.stringMatching(/^\*\.\{json,/), '.*']);
    expect(namesOf([...config.deploy, ...config.scripts])).toEqual(['web:dev', 'test', 'build']);
  });

  it('copes with packages that need each other and share a folder name', async () => {
    const { builds } = await detected({
      'package.json': packageJson({}, { workspaces: ['*/lib'] }),
      'a/lib/package.json': packageJson({ build: 'x' }, { name: 'a', dependencies: { b: '*' } }),
      'b/lib/package.json': packageJson({ build: 'x' }, { name: 'b', devDependencies: { a: '*' } }),
    });
    expect(fieldByName(builds, 'needs')).toEqual({ 'b/lib:build': [], 'a/lib:build': ['b/lib:build'] });
  });
});

describe('a broken package.json', () => {
  it.each([
    ['{\r\n  "scripts": {\r\n    "test": "jest",\r\n  }\r\n}', 'configJson', 4],
    ['{\n  // none\n}', 'configJson', 2],
    ['{\n  "scripts": {}\n', 'configJsonEnds', 2],
    ['', 'configJsonEnds', 1],
    ['[]', 'configJsonObject', 1],
  ])('is named with its line: %j', async (text, code, line) => {
    expect(await load({ 'package.json': text, 'tsconfig.json': '{}' })).toMatchObject({
      ok: false,
      failures: [{ code, params: { file: 'package.json', line } }],
    });
  });

  it('keeps the project red while the other builds go on', async () => {
    const root = temporaryProject({
      'package.json': packageJson({}, { workspaces: ['*'] }),
      'a/package.json': packageJson({ test: 'x' }),
      'b/package.json': '{\n"a" 1}',
    });
    const result = await loadConfig(root, {});
    expect(result).toMatchObject({ skipped: [{ params: { file: 'b/package.json', line: 2 } }] });
    const [standIn, ...others] = configOf(result).builds;
    expect(namesOf(others)).toEqual(['a:test']);
    expect(() => execSync(standIn!.command, { cwd: `${root}/${standIn!.cwd}`, stdio: 'pipe' })).toThrow(/EJSONPARSE/);
  });

  it('has its like in a broken pnpm-workspace.yaml', async () => {
    const result = await load({ 'package.json': '{}', 'pnpm-workspace.yaml': 'packages:\n\t- a\n', 'pom.xml': '' });
    expect(result).toMatchObject({ skipped: [{ code: 'configTab', params: { line: 2 } }] });
    expect(configOf(result).builds[0]).toMatchObject({ name: 'pnpm-workspace.yaml', command: 'pnpm run' });
  });

  it('is not one with a BOM, or with fields of odd types', async () => {
    const text = `\uFEFF${JSON.stringify({ scripts: { test: 'jest', lint: 1 }, workspaces: 3, dependencies: [], name: {} })}`;
    expect(namesOf((await detected({ 'package.json': text })).builds)).toEqual(['test']);
  });
});
