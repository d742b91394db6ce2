import assert from 'node:assert/strict';
import { expect, test } from 'vitest';
import { temporaryProject } from '#e2e/support/project.ts';
import { fuzzVaried } from './fuzzer.ts';
import { samplesOf } from './target.ts';
import { TARGETS } from './targets/index.ts';

/** Of the benchmark's inputs. */
const SHARE = 1 / 50;

async function findsIn(target, inputs) {
  const finds = [];
  await fuzzVaried(target, inputs, { seed: 1, onInput: () => undefined, onFind: (find) => finds.push(find) });
  return finds;
}

// Git's target makes file names that only Linux takes.
const names = Object.keys(TARGETS).filter((name) => name !== 'gitOutput' || process.platform === 'linux');

test.each(names)('%s keeps its invariants on varied input', async (name) => {
  const target = TARGETS[name](temporaryProject());
  expect(await findsIn(target, target.inputs * SHARE)).toEqual([]);
});

test('it finds the crash and the broken invariant of a careless parser', async () => {
  const careless = {
    samples: samplesOf('a.c:12: wrong'),
    parse: ({ text }) => Number(/:(\d+):/.exec(text)[1]),
    check: (line) => assert.ok(line > 0, 'lines start at 1'),
  };
  const causes = (await findsIn(careless, 2000)).map(({ kind, cause }) => `${kind}: ${cause.split(' at ', 1)[0]}`);
  expect(new Set(causes)).toEqual(new Set(['crash: TypeError', 'invariant: lines start']));
});
