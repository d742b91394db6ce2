import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { BESIDE_SAMPLES, CONFIG_SAMPLES } from '#e2e/support/config-samples.ts';
import { writeFiles } from '#e2e/support/folders.ts';
import { fuzzRuns, jsonMutationsOf, mutationsOf } from '#e2e/support/mutations.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { describeFailure } from '#shared/domain/failure.ts';
import { namedFiles, WatchedFiles } from '../watched-files.ts';
import { loadConfig } from './load-config.ts';

/** It gives builds that can be planned and watched, or failures that name a file. */
async function expectUsable(root) {
  const result = await loadConfig(root, {});
  for (const failure of (result.ok ? result.skipped : result.failures) ?? []) {
    expect(failure.params.file).toBeTypeOf('string');
    expect(describeFailure(failure)).toContain(failure.params.file);
  }
  const earlier = new Set();
  for (const { name, command, needs, watch } of result.config?.builds ?? []) {
    expect([earlier.has(name), needs.filter((need) => !earlier.has(need)), command === '']).toEqual([false, [], false]);
    earlier.add(name);
    for (const file of ['src/a.ts', ...namedFiles(watch)]) new WatchedFiles(watch).has(file);
  }
  return result;
}

test.each(Object.entries(CONFIG_SAMPLES))('a damaged %s gives builds or names its fault', async (file, sample) => {
  const root = temporaryProject({ ...BESIDE_SAMPLES, [file]: sample });
  expect(await expectUsable(root)).toEqual({ ok: true, config: expect.anything() });
  const isJson = /(package|tasks)\.json$/.test(file);
  const texts = isJson ? fc.oneof(mutationsOf(sample), jsonMutationsOf(JSON.parse(sample))) : mutationsOf(sample);
  await fc.assert(
    fc.asyncProperty(texts, async (text) => {
      writeFiles(root, { [file]: text });
      await expectUsable(root);
    }),
    fuzzRuns(isJson ? 60 : 20),
  );
});

const list = (count, item) => Array.from({ length: count }, (_, index) => item(index));
const scripts = (entries) => JSON.stringify({ scripts: Object.fromEntries(entries) });
const watching = (glob) => `builds: { a: { command: a, watch: "${glob}" } }`;
const BLANK = `${'\n'.repeat(200_000)}x`;
const TASKS = '.vscode/tasks.json';

// Each of these once took minutes, or ran out of stack.
test.each([
  ['blank lines', 'Cargo.toml', BLANK],
  ['blank lines', 'go.work', BLANK],
  ['blank lines', 'CMakeLists.txt', BLANK],
  ['blank lines', 'setup.cfg', BLANK],
  ['an endless rule', 'Makefile', `all: ${'a '.repeat(200_000)}`],
  ['endless changes of folder', 'package.json', scripts([['test', 'cd a; npm t; '.repeat(3000)]])],
  ['an argument that is no text', TASKS, '{ "tasks": [{ "command": "a", "args": [[{ "toString": 1 }]] }] }'],
  ['a rule of a million parts', 'Makefile', `${'t '.repeat(2000)}: ${'p '.repeat(2000)}`, 'configTangled'],
  ['a long chain', 'package.json', scripts(list(5000, (at) => [`s${at}`, `npm run s${at + 1}`])), 'configTangled'],
  ['unclosed lists', TASKS, '['.repeat(100_000), 'configTangled'],
  ['nested lists', TASKS, `{ "tasks": [{ "args": ${'['.repeat(20_000)}${']'.repeat(20_000)} }] }`, 'configTangled'],
  ['an endless glob', 'pnpm-workspace.yaml', `packages: ["${'('.repeat(30_000)}"]`, 'configHeavyGlob'],
  ['an endless glob', '.greenloop/build.yml', watching(`*${'a'.repeat(70_000)}`), 'configHeavyGlob'],
  ['endless colons', '.greenloop/build.yml', `builds:\n  a: b${': '.repeat(12_000)}c\n  d: e\n`, 'configTooComplex'],
  ['many wildcards', '.greenloop/build.yml', watching('*a'.repeat(20)), 'configHeavyGlob'],
  ['many kinds of file', '.greenloop/build.yml', watching('**/{*.a,*.b,*.c,*.d,*.e,*.test.*}')],
])('%s in %s', async (_, file, text, code) => {
  const result = await expectUsable(temporaryProject({ ...BESIDE_SAMPLES, [file]: text }));
  expect((result.failures ?? result.skipped)?.[0].code).toBe(code);
});
