import { readdirSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { startScriptedModel } from '../model/scripted-model.ts';
import { checkedProject } from '../support/bug-checker.ts';
import { done, edit } from '../support/replies.ts';
import { type Figure, median, memoryMb } from './measure.ts';
import { serveProject } from './served-project.ts';

const CYCLES = 500;
/** Memory saws up and down with the collector, so each reading is the median of this many. */
const SPAN = 50;

function kilobytesIn(folder: string): number {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return (
    files.reduce(
      (sum, { parentPath, name }) =>
        sum + (statSync(path.join(parentPath, name), { throwIfNoEntry: false })?.size ?? 0),
      0,
    ) / 1024
  );
}

/** The user saves an error and autofix mends it, over and over. The second half is compared with the first. */
export async function cycles(): Promise<Figure[]> {
  const model = await startScriptedModel(() => done(edit('src/a.ts', 'BUG', 'fine')));
  await using project = await serveProject(checkedProject({ 'src/a.ts': '' }), model.env());
  const { projectId, pid, root } = project;
  await project.call('settings.update', { quietSeconds: 0, debounceMs: 10 });
  await project.call('autofix.set', { projectId, enabled: true, warnings: false });
  await project.until(() => project.view().autofix.status.kind === 'green');

  const readings: { memory: number; files: number }[] = [];
  let middleKb = 0;
  const data = path.join(root, '..', 'greenloop');
  for (let cycle = 1; cycle <= CYCLES; cycle++) {
    writeFileSync(path.join(root, 'src', 'a.ts'), `BUG number${cycle}\n`);
    await project.until(() => project.view().chats.length === cycle && project.view().autofix.status.kind === 'green');
    readings.push({ memory: memoryMb(pid, 'VmRSS'), files: readdirSync(`/proc/${pid}/fd`).length });
    if (cycle === CYCLES / 2) middleKb = kilobytesIn(data);
  }
  await model.close();
  const at = (end: number, key: 'memory' | 'files'): number =>
    median(readings.slice(end - SPAN, end).map((reading) => reading[key]));
  const memory = Array.from({ length: CYCLES / SPAN }, (_, index) => at((index + 1) * SPAN, 'memory'));
  console.error(`  memory by ${SPAN} cycles: ${memory.map((value) => value.toFixed(0)).join(', ')} MB`);
  // The first reading is from before the heap has warmed up.
  const lowGrowth = Math.min(...memory.slice(memory.length / 2)) / Math.min(...memory.slice(1, memory.length / 2));
  return [
    { name: 'lowest memory in the second half, over that in the first', value: lowGrowth, unit: '×', limit: 1.1 },
    { name: 'more open files at the end', value: at(CYCLES, 'files') - at(CYCLES / 2, 'files'), unit: '', limit: 0 },
    // Chats are kept for good, so the folder cannot level off entirely.
    {
      name: 'growth of the data folder for each fix',
      value: (kilobytesIn(data) - middleKb) / (CYCLES / 2),
      unit: 'KB',
      limit: 20,
    },
  ];
}
