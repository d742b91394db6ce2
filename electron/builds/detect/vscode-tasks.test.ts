import { expect, it } from 'vitest';
import { detected, fieldByName, load, namesOf, packageJson } from '#e2e/support/config.ts';
import type { Files } from '#e2e/support/folders.ts';

const FILE = '.vscode/tasks.json';
const shell = (label: string, more: object = {}) => ({ label, type: 'shell', command: `./${label}`, ...more });
const withTasks = (tasks: object[], files: Files = {}, platform?: NodeJS.Platform) =>
  detected({ [FILE]: JSON.stringify({ tasks }), ...files }, { platform });

it('reads comments, trailing commas and options of the whole file', async () => {
  const { builds } = await detected({
    [FILE]: `\uFEFF// tasks\r\n{ "options": { "cwd": "\${workspaceFolder}/web", "env": { "A": "1", "B": "1" } }, "tasks": [
      { "label": "Сборка", "type": "shell", "command": "cc", "args": ["\${workspaceFolder}/a.c"], /* ok */
        "options": { "env": { "B": "2" } }, "group": { "kind": "build" }, }, ], }`,
  });
  expect(builds).toMatchObject([{ name: 'Сборка', command: 'cc ../a.c', cwd: 'web', env: { A: '1', B: '2' } }]);
});

it.each<[object, NodeJS.Platform, string]>([
  [{ command: 'cc *.c && ./a.out' }, 'linux', 'cc *.c && ./a.out'],
  [
    { command: 'cc', args: ['*.c', 'my file.c', { value: '$x', quoting: 'strong' }, '"a b"'] },
    'linux',
    `cc *.c 'my file.c' '$x' "a b"`,
  ],
  [
    { type: 'process', command: 'my cc', args: ['a;b', '${env:SDK}/x y', ''] },
    'linux',
    `'my cc' 'a;b' "\${SDK}"'/x y' ""`,
  ],
  [{ command: 'cc', args: ['-o', '${workspaceFolderBasename}'] }, 'linux', "cc -o 'мой проект'"],
  [{ osx: { command: 'clang' }, linux: { command: 'gcc' } }, 'darwin', 'clang'],
  [
    { windows: { command: '${workspaceFolder}/tools/b.cmd', args: ['/O2', 'a & b', '${env:SDK}'] } },
    'win32',
    '.\\tools\\b.cmd /O2 "a & b" %SDK%',
  ],
])('builds the command of %j on %s', async (task, platform, command) => {
  expect((await withTasks([shell('a', { group: 'build', ...task })], {}, platform)).builds[0]?.command).toBe(command);
});

it('sorts tasks into builds, deploy entries and scripts, and drops those that need the editor', async () => {
  const group = 'build';
  const config = await withTasks(
    [
      shell('a', { group }),
      shell('Build Release'),
      shell('b', { problemMatcher: '$tsc' }),
      shell('c', { group, isBackground: true }),
      { type: 'npm', script: 'bundle', group },
      shell('clean', { group }),
      shell('seed', { problemMatcher: [] }),
      shell('d', { group, args: ['${file}'] }),
      shell('e', { group, options: { cwd: '..' } }),
      shell('f', { group, options: { env: { A: '${env:TOKEN}' } } }),
      { label: 'g', type: 'gulp', task: 'g', group },
    ],
    { 'package.json': packageJson({ bundle: 'rollup -c -w' }) },
  );
  expect([config.builds, config.deploy, config.scripts].map(namesOf)).toEqual([
    ['a', 'Build Release', 'b'],
    ['c', 'npm: bundle'],
    ['bundle', 'clean', 'seed'],
  ]);
});

it('turns dependsOn into needs', async () => {
  const { builds } = await withTasks([
    { label: 'all', group: 'build', dependsOn: ['gen', 'both', 'pack', 'missing'], dependsOrder: 'sequence' },
    { label: 'both', dependsOn: ['x', 'y'] },
    ...['gen', 'x', 'y'].map((label) => shell(label)),
    shell('pack', { dependsOn: 'all' }),
  ]);
  expect(fieldByName(builds, 'needs')).toEqual({ gen: [], x: ['gen'], y: ['gen'], pack: ['gen', 'x', 'y'] });
});

it('keeps the matchers that RE2 can run, with the defaults of the editor', async () => {
  const lines = [
    { regexp: '^(\\S+)$', file: 1 },
    { regexp: '^ (\\d+) (.*)$', line: 1, message: 2, loop: true },
  ];
  const problemMatcher = [
    '$tsc',
    { base: '$gcc', fileLocation: 'absolute' },
    { pattern: { regexp: '^(?=a)(.*)$' } },
    { pattern: { regexp: '^(.*):(\\d+)$' } },
    { severity: 'warning', fileLocation: ['relative', '${workspaceFolder}/src'], pattern: lines },
  ];
  expect((await withTasks([shell('a', { problemMatcher })])).builds[0]?.matchers).toEqual([
    { severity: 'error', patterns: [{ regexp: '^(.*):(\\d+)$', file: 1, line: 2, message: 0 }] },
    { severity: 'warning', base: 'src', patterns: lines },
  ]);
});

it('gives its matcher to a script that is a build already', async () => {
  const task = { type: 'npm', script: 'lint', problemMatcher: { pattern: { regexp: '(.+)' } } };
  const { builds } = await withTasks([task, shell('a', { group: 'test', dependsOn: 'npm: lint' })], {
    'package.json': packageJson({ lint: 'x' }),
  });
  expect(builds).toMatchObject([
    { name: 'lint', matchers: [{ severity: 'error' }] },
    { name: 'a', needs: ['lint'] },
  ]);
});

it('is named with its line when broken, and does not stop other builds', async () => {
  const broken = { [FILE]: '{\n  "tasks": [\n    { "label": "a" "command": "b" }\n  ]\n}' };
  const failure = { code: 'configJson', params: { file: FILE, line: 3 } };
  expect(await load(broken)).toMatchObject({ ok: false, failures: [failure] });
  expect(await load({ ...broken, 'package.json': packageJson({ test: 'x' }) })).toMatchObject({
    config: { builds: [{ name: 'test' }] },
    skipped: [failure],
  });
});
