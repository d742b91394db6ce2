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
