/** One sound file for each reader of a project's configuration, using most of what that reader knows. */
export const CONFIG_SAMPLES: Record<string, string> = {
  '.greenloop/build.yml': `x-api: &api
  cwd: api
  env: { PORT: 1.10 }
builds:
  types: npm run types
  test:
    <<: *api
    command: "npm test"
    watch: ["src/**/*.{ts,tsx}", "!docs", .env]
    needs: [types]
    timeout: 1h 30m
    matchers:
      - patterns: [{ regexp: '^(.+):(\\d+)$', file: 1, line: 2 }]
deploy:
  web: { command: npm start, ready: "http://localhost:1" }
scripts:
  seed: |
    cd api && pnpm --filter a run seed
`,
  'package.json': JSON.stringify({
    name: 'root',
    packageManager: 'npm@10',
    workspaces: ['packages/*', '!packages/old'],
    devDependencies: { typescript: '5', a: '*' },
    scripts: {
      pretest: 'run-s lint:*',
      test: 'cross-env A=1 vitest run && (cd packages/a && npm test)',
      'lint:js': 'eslint "src/**" --max-warnings 0',
      'lint:fix': 'eslint . --fix',
      check: "concurrently 'npm:lint:js' \"sh -c 'npm run build'\"",
      build: 'npm run build --workspaces',
      dev: 'vite',
    },
  }),
  'pnpm-workspace.yaml': 'packages:\n  - "packages/**"\n  - "!**/test/**"\n',
  'tsconfig.json': '{ // The parts.\n  "references": [{ "path": "./a" }],\n}\n',
  '.vscode/tasks.json': JSON.stringify({
    version: '2.0.0',
    options: { env: { PATH: '${env:PATH}:${workspaceFolder}/bin' } },
    tasks: [
      {
        label: 'all',
        group: { kind: 'build' },
        dependsOn: ['compile', { type: 'npm', script: 'test' }],
        dependsOrder: 'sequence',
      },
      {
        label: 'compile',
        type: 'shell',
        command: 'gcc',
        args: ['-o', { value: 'my app', quoting: 'strong' }, '"${workspaceFolder}/a.c"'],
        linux: { options: { cwd: '${workspaceFolder}/src' } },
        problemMatcher: { fileLocation: ['relative', 'src'], pattern: { regexp: '^(.*):(\\d+): (.*)$', message: 3 } },
      },
      { type: 'npm', script: 'test', path: 'packages/a' },
      { label: 'watch', command: 'tsc -w', isBackground: true },
    ],
  }),
  Makefile: `CC ?= gcc
OBJECTS = a.o \\
  b.o
.PHONY: all test clean docs
all: app
app: $(OBJECTS) | out ; $(CC) -o $@ $^
define HELP
help: none
endef
test lint: app # The checks.
\t@$(MAKE) app && ./app "--self test"
docs:
\t-doxygen
clean:
\trm -f *.o
`,
  'Cargo.toml': '[workspace]\nmembers = ["a"]\n\n[workspace.lints.clippy]\nall = "warn"\n',
  'go.work': 'go 1.22\n\nuse (\n\t./packages/a // The first.\n\t"./b"\n)\nuse .\n',
  'pyproject.toml':
    '[project]\ndependencies = ["pytest>=8"]\n[tool.ruff.format]\nquote-style = "single"\n[tool.mypy]\nfiles = ["a"]\n',
  'setup.cfg': '# Checks.\n[mypy]\nstrict = True # Always.\nfiles = src\n[options]\ntests_require = mypy\n',
  'CMakeLists.txt': 'project(a)\n  include( CTest )\nenable_testing()\n',
  'a.sln': 'Project("{9A19103F}") = "A", "packages\\a\\A.csproj", "{1}"\nEndProject\n',
};

/** What the samples refer to. */
export const BESIDE_SAMPLES: Record<string, string> = {
  'package.json': '{ "scripts": { "types": "tsc" } }',
  'packages/a/package.json': '{ "name": "a", "scripts": { "build": "tsc", "test": "jest" } }',
  'packages/a/go.mod': '',
  'test_a.py': 'def test_a(): pass\n',
};
