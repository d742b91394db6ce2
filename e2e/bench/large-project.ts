import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DEFAULT_SETTINGS } from '#shared/domain/settings.ts';
import { cpuMs, type Figure, median } from './measure.ts';
import { serveProject } from './served-project.ts';

const FILES = 50_000;
const SAVES = 15;
const IDLE_MS = 20_000;

/** The time from a save to the build's first line, and the cost of doing nothing, among 50,000 files. */
export async function largeProject(): Promise<Figure[]> {
  const sources = Array.from({ length: FILES }, (_, index) => [
    `src/p${index % 50}/m${index % 2500}/f${index}.ts`,
    `export const n = ${index};\n`,
  ]);
  // The shell's own clock, so that the time covers the start of the process too.
  const config = 'builds:\n  clock: echo "$EPOCHREALTIME"\n';
  await using project = await serveProject({ ...Object.fromEntries(sources), '.greenloop/build.yml': config });
  const passedAfter = (runId?: string): Promise<void> =>
    project.until(() => project.job('clock')?.state === 'passed' && project.job('clock')?.run?.id !== runId);
  await passedAfter();

  const delays: number[] = [];
  for (let save = 0; save < SAVES; save++) {
    await sleep(1000);
    const passed = passedAfter(project.job('clock')?.run?.id);
    const savedAt = Date.now();
    writeFileSync(path.join(project.root, 'src/p7/m7/f7.ts'), `export const n = -${save};\n`);
    await passed;
    const { data } = await project.call('job.output', { projectId: project.projectId, kind: 'build', name: 'clock' });
    delays.push(Number.parseFloat(data) * 1000 - savedAt - DEFAULT_SETTINGS.debounceMs);
  }

  console.error(`  past the debounce: ${delays.map((delay) => delay.toFixed(0)).join(', ')} ms`);

  // The runtime tidies its heap for a while after work ends.
  await sleep(IDLE_MS);
  const spent = cpuMs(project.pid);
  await sleep(IDLE_MS);
  return [
    {
      name: '50,000 files: save to build start, past the debounce (median)',
      value: median(delays),
      unit: 'ms',
      limit: 50,
    },
    { name: '50,000 files: the same, at worst', value: Math.max(...delays), unit: 'ms', limit: 50 },
    { name: '50,000 files: CPU time in 20 idle seconds', value: cpuMs(project.pid) - spent, unit: 'ms', limit: 10 },
  ];
}
