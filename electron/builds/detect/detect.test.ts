import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { configOf, detected, fieldByName, load, namesOf, packageJson } from '#e2e/support/config.ts';
import type { Files } from '#e2e/support/folders.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { loadConfig } from '../config/load-config.ts';

type Case = [title: string, files: Files, commands: Record<string, string>, options?: Parameters<typeof detected>[1]];
const commandsOf = async (files: Files, options: Case[3]) =>
  fieldByName((await detected(files, options)).builds, 'command');
const windows = { platform: 'win32' } as const;

describe('compiled languages', () => {
  const GO = { build: 'go build -o /dev/null ./...', vet: 'go vet ./...', test: 'go test -v ./...' };

  it.each<Case>([
    [
      'a crate',
      { 'Cargo.toml': '[package]' },
      { build: 'cargo build --all-targets', test: 'cargo test --no-fail-fast' },
    ],
    [
      'a Cargo workspace with clippy and rustfmt',
      { 'Cargo.toml': '[workspace]\n[workspace.lints.clippy]\n', 'rustfmt.toml': '' },
      {
        build: 'cargo build --workspace --all-targets',
        clippy: 'cargo clippy --workspace --all-targets',
        fmt: 'cargo fmt --all --check -- --files-with-diff',
        test: 'cargo test --workspace --no-fail-fast',
      },
      { tools: ['cargo-clippy', 'cargo-fmt'] },
    ],
    [
      'a crate whose rustup lacks rustfmt',
      { 'Cargo.toml': '' },
      { build: 'cargo build --all-targets', test: 'cargo test --no-fail-fast' },
      { tools: ['rustup', 'cargo-fmt'] },
    ],
    ['a Go module', { 'go.mod': '' }, { ...GO, fmt: 'gofmt -l .' }, { tools: ['gofmt'] }],
    ['a Go module on Windows', { 'go.mod': '' }, { ...GO, build: 'go build -o NUL ./...' }, windows],
    [
      'a Go workspace',
      { 'go.work': 'use (\r\n\t./x/a // one\r\n\t../b\r\n)\r\n', 'x/a/go.mod': '' },
      { 'x/a:build': GO.build, 'x/a:vet': GO.vet, 'x/a:test': GO.test },
    ],
    [
      'Maven',
      { 'pom.xml': '' },
      { build: 'mvn --batch-mode test-compile', test: 'mvn --batch-mode --fail-at-end test' },
    ],
    [
      'a Gradle wrapper on Windows',
      { 'build.gradle.kts': '', gradlew: '', 'gradlew.bat': '' },
      {
        build: '.\\gradlew.bat --console=plain --continue assemble',
        test: '.\\gradlew.bat --console=plain --continue check',
      },
      windows,
    ],
    ['a .NET project', { 'App.csproj': '<Project/>' }, { build: 'dotnet build App.csproj' }],
    [
      'a .NET solution on Windows',
      {
        'R&D.sln': 'Project("{1}") = "Specs", "src\\Specs\\Specs.csproj", "{2}"',
        'App.csproj': '',
        'src/Specs/Specs.csproj': '<PackageReference Include="xunit"/>',
      },
      { build: 'dotnet build "R&D.sln"', test: 'dotnet test "R&D.sln" --no-build' },
      windows,
    ],
    [
      'CMake, and not the makefile that it wrote',
      { 'CMakeLists.txt': 'include(CTest)', Makefile: '# CMAKE generated file: DO NOT EDIT!\nall:\n\tcc\n' },
      { build: 'cmake -S . -B build && cmake --build build', test: 'ctest --test-dir build --output-on-failure' },
    ],
    [
      'CMake beside a build folder of sources',
      { 'CMakeLists.txt': '', 'build/pack.sh': '' },
      { build: 'cmake -S . -B cmake-build && cmake --build cmake-build' },
    ],
  ])('detects %s', async (_, files, commands, options) => {
    expect(await commandsOf(files, options)).toEqual(commands);
  });

  it.skipIf(process.platform === 'win32')('starts a wrapper that has lost its mode through sh', async () => {
    expect((await commandsOf({ 'pom.xml': '', mvnw: '' }, {})).build).toBe('sh ./mvnw --batch-mode test-compile');
  });
});

describe('Python', () => {
  const CASE = 'import unittest\nclass TestA(unittest.TestCase):\n    def test_a(self): pass\n';
  const PYTEST = { 'pytest.ini': '', 'test_a.py': '' };

  it.each<Case>([
    [
      'nothing that is merely installed',
      { 'pyproject.toml': '[project]\ndescription = "no ruff"\ndependencies = ["mypy-extensions"]', 'a.py': '' },
      {},
      { tools: ['ruff', 'mypy', 'pytest'] },
    ],
    [
      'configured tools',
      {
        'pyproject.toml': '[tool.ruff.format]\n[tool.mypy]\nfiles = ["src"]\n[tool.pytest.ini_options]\n',
        'tests/test_a.py': '',
      },
      {
        ruff: 'python3 -m ruff check --no-fix .',
        'ruff-format': 'python3 -m ruff format --check .',
        mypy: 'python3 -m mypy',
        pytest: 'python3 -m pytest',
      },
    ],
    ['required tools', { 'requirements-dev.txt': 'mypy==1.0\r\n# ruff\r\n' }, { mypy: 'python3 -m mypy .' }],
    ['no pytest while there is no test', { 'requirements.txt': 'pytest\n', 'a.py': '' }, {}],
    ['tests written for pytest', { 'tests/unit/test_a.py': 'def test_a(): pass\n' }, { pytest: 'python3 -m pytest' }],
    ['unittest at the root', { 'test_a.py': CASE }, { unittest: 'python3 -m unittest discover' }],
    [
      'unittest in a plain folder',
      { 'tests/a_test.py': CASE },
      { unittest: "python3 -m unittest discover -s tests -p '*test*.py'" },
    ],
    [
      'unittest in several folders',
      { 'test_a.py': CASE, 'tests/api/test_b.py': CASE, 'tests/data/test_input.py': '' },
      { unittest: 'python3 -m unittest discover', 'unittest:tests/api': 'python3 -m unittest discover -s tests/api' },
    ],
    [
      'unittest in a package',
      { 'tests/test_a.py': CASE, 'tests/__init__.py': '' },
      { unittest: 'python3 -m unittest discover' },
    ],
    [
      'Django',
      { 'manage.py': '', 'shop/__init__.py': '', 'shop/tests.py': CASE },
      { unittest: 'python3 manage.py test --noinput' },
    ],
    [
      'uv',
      { ...PYTEST, 'uv.lock': '', 'ruff.toml': '' },
      { ruff: 'uv run ruff check --no-fix .', pytest: 'uv run python -m pytest' },
      { tools: ['uv'] },
    ],
    ['poetry', { ...PYTEST, 'poetry.lock': '' }, { pytest: 'poetry run python -m pytest' }, { tools: ['poetry'] }],
    [
      '.venv when uv is missing',
      { ...PYTEST, 'uv.lock': '', '.venv/bin/python': '' },
      { pytest: '.venv/bin/python -m pytest' },
    ],
    [
      '.venv on Windows',
      { ...PYTEST, '.venv/Scripts/python.exe': '' },
      { pytest: '.venv\\Scripts\\python -m pytest' },
      windows,
    ],
    [
      'a ruff outside .venv',
      { 'ruff.toml': '', '.venv/bin/python': '' },
      { ruff: 'ruff check --no-fix .' },
      { tools: ['ruff'] },
    ],
  ])('detects %s', async (_, files, commands, options) => {
    expect(await commandsOf(files, options)).toEqual(commands);
  });

  it('names a broken pyproject.toml, and keeps the tools that it mentions', async () => {
    const failure = { code: 'configToml', params: { file: 'pyproject.toml', line: 2 } };
    expect(await load({ 'pyproject.toml': '[project]\nname = \n' })).toMatchObject({ failures: [failure] });
    expect(await load({ 'pyproject.toml': '[tool.ruff]\nname = \n' })).toMatchObject({
      config: { builds: [{ name: 'ruff' }] },
      skipped: [failure],
    });
  });
});

describe('Make', () => {
  it.each<[string, Record<string, string>]>([
    [
      'CC := cc\r\nBIN = app\r\n.PHONY: clean\r\n$(BIN): main.o cleanup.o\r\n\t$(CC) -o $@\r\ntest: $(BIN)\r\n\t./app\r\nclean:\r\n\trm app\r\n',
      { build: 'make -k', test: 'make test' },
    ],
    [
      'help:\n\t@echo hi\nbuild:\n\tcc a.c\nlint: ; cppcheck .\ncheck: lint test\ntest:\n\t./t\n',
      { build: 'make -k build', lint: 'make lint', test: 'make test' },
    ],
    ['clean:\n\trm a\ninstall:\n\tcp a /b\ndeploy:\n\t./ship\n', {}],
    ['all: clean app\napp:\n\tcc a.c\nclean:\n\trm app\n', { build: 'make -k app' }],
    ['.DEFAULT_GOAL := deploy\nall:\n\tcc a.c\ndeploy:\n\t./ship\n', { build: 'make -k all' }],
    ['all:\n\t$(MAKE) install\ntest: deploy\n\t./t\nlint:\n\tblack .\n', {}],
    ['test:\n\t./t\n', { test: 'make test' }],
    [
      'define RULE\ninstall:\nendef\nURL = http://a\napp: CFLAGS += -g\napp: \\\n  a.c\n\tcc a.c\n',
      { build: 'make -k' },
    ],
    ['watcher: a.c\n\tcc a.c\n', { build: 'make -k' }],
    ['update: update.c\n\tcc -o $@ $<\n', { build: 'make -k' }],
  ])('reads %j', async (text, commands) => {
    expect(await commandsOf({ Makefile: text }, {})).toEqual(commands);
  });

  it('offers other phony targets as scripts, but never clean, install or deploy', async () => {
    const targets = ['all', 'docs', 'clean', 'install', 'deploy-prod'];
    const { scripts } = await detected({
      Makefile: `.PHONY: ${targets.join(' ')}\n${targets.map((target) => `${target}:\n\tx\n`).join('')}`,
    });
    expect(namesOf(scripts)).toEqual(['docs']);
  });
});

describe('a mixed project', () => {
  it('has unique names, with needs that follow them, and no wrapper that repeats a build', async () => {
    const { builds } = await detected({
      'package.json': packageJson({ test: 'jest' }),
      'Cargo.toml': '',
      Makefile: 'build:\n\tcargo build\nlint:\n\tshellcheck *.sh\n',
    });
    expect(fieldByName(builds, 'needs')).toEqual({
      test: [],
      'cargo:build': [],
      'cargo:test': ['cargo:build'],
      lint: [],
    });
  });

  const below = {
    'backend/pom.xml': '',
    'frontend/package.json': packageJson({ test: 'jest' }),
    'examples/go.mod': '',
    '.cache/go.mod': '',
  };

  it('is looked for one level down', async () => {
    const { builds } = await detected({ ...below, 'package.json': packageJson({ dev: 'x' }) });
    expect(builds.map(({ name, cwd, watch, needs }) => [name, cwd, watch, needs])).toEqual([
      ['backend:build', 'backend', ['backend/**'], []],
      ['backend:test', 'backend', ['backend/**'], ['backend:build']],
      ['frontend:test', 'frontend', ['frontend/**'], []],
    ]);
  });

  it('is not looked for below a root that has builds', async () => {
    expect(namesOf((await detected({ ...below, 'package.json': packageJson({ lint: 'x' }) })).builds)).toEqual([
      'lint',
    ]);
  });
});

it('runs nothing and writes nothing', async () => {
  const root = temporaryProject({
    Makefile: 'X := $(shell touch ran)\nall:\n\ttouch ran\n',
    'package.json': packageJson({ test: 'touch ran' }),
  });
  expect(configOf(await loadConfig(root, { PATH: process.env.PATH ?? '' })).builds).toHaveLength(2);
  expect(readdirSync(root).sort()).toEqual(['Makefile', 'package.json']);
});

it('finds nothing in an empty folder, and names one that is missing', async () => {
  expect(await load({})).toEqual({ ok: true, config: { source: 'detected', builds: [], deploy: [], scripts: [] } });
  expect(await loadConfig(`${temporaryProject()}-gone`, {})).toMatchObject({ failures: [{ code: 'folderMissing' }] });
});
