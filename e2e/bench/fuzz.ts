import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { scrubbedEnvironment } from '../support/environment.ts';
import { createTemporaryFolder, removeFolder } from '../support/folders.ts';
import type { Find } from './fuzz/fuzzer.ts';
import type { Sample } from './fuzz/target.ts';
import { TARGETS } from './fuzz/targets/index.ts';
import type { Job, News } from './fuzz/worker.ts';
import type { Figure } from './measure.ts';

/** Of processor time for one input, so that a busy machine makes no difference. */
const HANG_SECONDS = 10;
const KINDS = { crash: 'crashes', invariant: 'broken invariants', slow: 'inputs whose time outgrows their size' };

interface Outcome {
  inputs: number;
  patterns: number;
  finds: Find[];
}

function cpuSecondsSince(start: NodeJS.CpuUsage): number {
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

/** On a thread of its own, since nothing else ends a pattern that backtracks for ever. */
async function fuzzTarget(name: Job['name'], seed: number): Promise<Outcome> {
  const folder = createTemporaryFolder();
  const outcome: Outcome = { inputs: 0, patterns: 0, finds: [] };
  const worker = new Worker(new URL('fuzz/worker.ts', import.meta.url), {
    workerData: { name, folder, seed } satisfies Job,
    env: scrubbedEnvironment(folder),
  });
  let input: Sample = { text: '' };
  let heardAt = process.cpuUsage();
  const watchdog = setInterval(() => {
    if (cpuSecondsSince(heardAt) < HANG_SECONDS) return;
    outcome.finds.push({ kind: 'slow', cause: 'it hangs', input });
    void worker.terminate();
  }, 1000);
  worker.on('error', (error) => outcome.finds.push({ kind: 'crash', cause: String(error), input }));
  worker.on('message', (news: News) => {
    heardAt = process.cpuUsage();
    if ('input' in news) input = news.input;
    else if ('find' in news) outcome.finds.push(news.find);
    else {
      outcome.inputs += news.inputs;
      outcome.patterns += news.patterns;
    }
  });
  await new Promise((resolve) => worker.once('exit', resolve));
  clearInterval(watchdog);
  removeFolder(folder);
  return outcome;
}

/** Of the inputs with one cause, the shortest. */
function distinct(finds: readonly Find[]): Find[] {
  const longestFirst = finds.toSorted((a, b) => b.input.text.length - a.input.text.length);
  return [...new Map(longestFirst.map((find) => [find.cause, find])).values()];
}

/** `FUZZ_SEED` gives other inputs, and `FUZZ_TARGETS` names the only targets to run. */
export async function fuzz(): Promise<Figure[]> {
  const seed = Number(process.env.FUZZ_SEED ?? 1);
  const known = Object.keys(TARGETS);
  const names = process.env.FUZZ_TARGETS?.split(',') ?? known;
  if (!Number.isInteger(seed) || names.some((name) => !known.includes(name)))
    throw new Error(`FUZZ_SEED is a whole number, and FUZZ_TARGETS some of ${known.join()}.`);

  const all: Find[] = [];
  let inputs = 0;
  let kept: string | undefined;
  for (const name of names) {
    const start = process.cpuUsage();
    const outcome = await fuzzTarget(name as Job['name'], seed);
    const seconds = Math.round(cpuSecondsSince(start));
    console.log(`  ${name}: ${outcome.inputs} inputs, ${outcome.patterns} patterns, ${seconds} s`);
    inputs += outcome.inputs;
    for (const find of distinct(outcome.finds)) {
      kept ??= mkdtempSync(path.join(tmpdir(), 'greenloop-fuzz-'));
      const file = path.join(kept, `${name}-${all.push(find)}.json`);
      writeFileSync(file, JSON.stringify(find.input));
      console.log(`    ${find.kind}: ${find.cause} (${file})`);
    }
  }
  const figures = Object.entries(KINDS).map(([kind, what]) => ({
    name: `of ${inputs} fuzzed inputs, ${what}`,
    value: all.filter((find) => find.kind === kind).length,
    unit: 'finds',
    limit: 0,
  }));
  const inGrammars = all.filter(({ kind }) => kind === 'grammar').length;
  return [...figures, { name: "slow in tree-sitter's own code", value: inGrammars, unit: 'finds' }];
}
