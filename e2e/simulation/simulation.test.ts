import { execFile } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';

const SCRIPT = path.join(import.meta.dirname, 'simulate.ts');
const SEEDS = Number(process.env.VITEST_SIMULATION_SEEDS ?? 150);
/** Only to end a hang. */
const TIMEOUT_MS = 90_000 + SEEDS * 3000;

/** In a process of its own, since it takes over the clock. */
function simulate(seeds: string): Promise<{ summary; output: string }> {
  return new Promise((resolve, reject) => {
    execFile(process.execPath, [SCRIPT, seeds], { timeout: TIMEOUT_MS, maxBuffer: 2 ** 28 }, (error, output) => {
      const last = output.trimEnd().split('\n').at(-1) ?? '';
      if (last.startsWith('{')) resolve({ summary: JSON.parse(last), output });
      else reject(error ?? new Error(output));
    });
  });
}

test(`autofix keeps its promises in ${SEEDS} random interleavings`, { timeout: TIMEOUT_MS }, async () => {
  const { summary } = await simulate(`1-${SEEDS}`);
  const seed = summary.broken[0]?.seed ?? SEEDS;
  const replay = await simulate(String(seed));
  expect(summary.broken, `node e2e/simulation/simulate.ts ${seed}\n${replay.output}`).toEqual([]);
  expect(replay.summary.lastStory, 'a seed plays alone as it does after others').toBe(summary.lastStory);

  // Runs in which nothing happens would keep every promise too.
  const verdicts = ['suspect', 'regressed', 'fixed', 'progress', 'unchanged'].map((verdict) => `verdict ${verdict}`);
  const endings = ['taskStopped', 'taskInterrupted', 'taskFileSaved'].map((reason) => `task cancelled ${reason}`);
  const mishaps = ['crashes', 'Ctrl-C', 'conflict', 'asks to undo', '`mend`', 'report_findings'];
  expect(Object.keys(summary.seen)).toEqual(expect.arrayContaining([...verdicts, ...endings, ...mishaps]));
});
