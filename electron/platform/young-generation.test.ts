import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';

/** Megabytes of the young generation, after work that keeps some objects for a while. */
function sizeAfterWork(start: string): number {
  const script = `
    import { setImmediate } from 'node:timers/promises';
    import v8 from 'node:v8';
    import { limitYoungGeneration } from ${JSON.stringify(new URL('young-generation.ts', import.meta.url).href)};
    ${start};
    const kept = [];
    for (let count = 0; count < 3e6; count++) {
      kept[count % 100_000] = { list: [count] };
      if (count % 2000 === 0) await setImmediate();
    }
    process.stdout.write(String(v8.getHeapSpaceStatistics().find((space) => space.space_name === 'new_space').space_size));`;
  return Number(execFileSync(process.execPath, ['--input-type=module', '-e', script])) / 1024 / 1024;
}

test('the young generation stops growing at 16 MB', () => {
  expect(sizeAfterWork('')).toBeGreaterThan(16);
  expect(sizeAfterWork('limitYoungGeneration()')).toBeLessThanOrEqual(16);
});
