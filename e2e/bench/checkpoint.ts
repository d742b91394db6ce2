import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { createTemporaryFolder, git, removeFolder, writeFiles } from '#e2e/support/folders.ts';
import { openCheckpoints } from '../../electron/checkpoints/open-checkpoints.ts';
import { type Figure, median } from './measure.ts';

const FILES = 50_000;
const EDITS = 11;

interface Cost {
  ms: number;
  cpuMs: number;
}

/** Of this process with its threads, and of the children that it has waited for, in steps of 10 ms. */
function cpuWithChildrenMs(): number {
  const fields = readFileSync('/proc/self/stat', 'utf8')
    .replace(/^.*\) /, '')
    .split(' ');
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks) * 10, 0);
}

async function costOf(work: () => unknown): Promise<Cost> {
  const [start, cpuAtStart] = [performance.now(), cpuWithChildrenMs()];
  await work();
  return { ms: performance.now() - start, cpuMs: cpuWithChildrenMs() - cpuAtStart };
}

const sourceName = (index: number): string => `src/p${index % 50}/m${index % 2500}/f${index}.ts`;

/** A checkpoint after one edit among 50,000 files, against `git status`. Nothing tells the store where the edit is. */
export async function checkpoint(): Promise<Figure[]> {
  const folder = createTemporaryFolder();
  const [root, dataFolder] = [path.join(folder, 'project'), path.join(folder, 'data')];
  const checkpoints = openCheckpoints({ root, dataFolder, storeFolder: path.join(dataFolder, 'checkpoints') });
  try {
    const sources = Array.from({ length: FILES }, (_, index) => [sourceName(index), `export const n = ${index};\n`]);
    writeFiles(root, { ...Object.fromEntries(sources), '.gitignore': 'dist/\n*.log\n' });
    git(root, 'init');
    git(root, '-c', 'core.bigFileThreshold=1', 'add', '--all');
    git(root, '-c', 'gc.auto=0', 'commit', '--quiet', '--message', 'Start');
    const status = (): unknown => execFileSync('git', ['-c', 'core.fsmonitor=false', 'status'], { cwd: root });
    status();

    let id = '';
    const first = await costOf(async () => ({ id } = await checkpoints.take()));
    const [ours, gits]: [Cost[], Cost[]] = [[], []];
    for (let edit = 0; edit < EDITS; edit++) {
      const name = sourceName(edit * 4001);
      writeFiles(root, { [name]: `export const n = -${edit};\n` });
      gits.push(await costOf(status));
      const before = id;
      ours.push(await costOf(async () => ({ id } = await checkpoints.take())));
      const found = (await checkpoints.compare(before, id)).map((delta) => delta.path).join();
      if (found !== name) throw new Error(`The checkpoint found "${found}", and not the edit of ${name}.`);
    }

    const middle = (costs: Cost[], key: keyof Cost): number => median(costs.map((cost) => cost[key]));
    for (const [label, costs] of Object.entries({ 'first checkpoint': [first], checkpoint: ours, 'git status': gits }))
      console.error(`  ${label}: ${middle(costs, 'ms').toFixed(0)} ms, ${middle(costs, 'cpuMs')} ms of CPU time`);
    const ratio = (key: keyof Cost) => ({ value: middle(ours, key) / middle(gits, key), unit: '×', limit: 3 });
    return [
      { name: '50,000 files: a checkpoint after one edit, over git status (medians)', ...ratio('ms') },
      { name: '50,000 files: the same in CPU time', ...ratio('cpuMs') },
      { name: '50,000 files: the first checkpoint', value: first.ms, unit: 'ms', limit: 10_000 },
    ];
  } finally {
    await checkpoints.dispose();
    removeFolder(folder);
  }
}
