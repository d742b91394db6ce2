import { randomBytes } from 'node:crypto';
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
/** The least that the settings allow. With `FILLER` the store is full in the first half, and has to be cleaned up. */
const STORE_MB = 16;
/** Does not compress, and lies too far below the error to be quoted in the chat. */
const FILLER = `${'\n'.repeat(200)}${randomBytes(64 * 1024)
  .toString('hex')
  .replace(/.{128}/g, '// $&\n')}`;

/** `project.db` holds the chats, which are kept for good. */
function kilobytesIn(folder: string): { chats: number; rest: number } {
  const sizes = { chats: 0, rest: 0 };
  for (const { parentPath, name } of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const stats = statSync(path.join(parentPath, name), { throwIfNoEntry: false });
    if (stats?.isFile()) sizes[name === 'project.db' ? 'chats' : 'rest'] += stats.size / 1024;
  }
  return sizes;
}

/** The user saves an error and autofix mends it, over and over. The second half is compared with the first. */
export async function cycles(): Promise<Figure[]> {
  const model = await startScriptedModel(() => done(edit('src/a.ts', 'BUG', 'fine')));
  await using project = await serveProject(checkedProject({ 'src/a.ts': '' }), model.env());
  const { projectId, pid, root } = project;
  await project.call('settings.update', { quietSeconds: 0, debounceMs: 10, checkpointMegabytes: STORE_MB });
  await project.call('autofix.set', { projectId, enabled: true, warnings: false });
  await project.until(() => project.view().autofix.status.kind === 'green');

  const readings = { memory: [] as number[], files: [] as number[], chats: [] as number[], rest: [] as number[] };
  for (let cycle = 1; cycle <= CYCLES; cycle++) {
    writeFileSync(path.join(root, 'src', 'a.ts'), `BUG number${cycle}\n${FILLER}`);
    await project.until(() => project.view().chats.length === cycle && project.view().autofix.status.kind === 'green');
    const { chats, rest } = kilobytesIn(path.join(root, '..', 'greenloop'));
    readings.memory.push(memoryMb(pid, 'VmRSS'));
    readings.files.push(readdirSync(`/proc/${pid}/fd`).length);
    readings.chats.push(chats);
    readings.rest.push(rest);
  }
  await model.close();

  const half = CYCLES / 2;
  const at = (end: number, key: keyof typeof readings): number => median(readings[key].slice(end - SPAN, end));
  const memory = Array.from({ length: CYCLES / SPAN }, (_, index) => at((index + 1) * SPAN, 'memory'));
  console.error(`  memory by ${SPAN} cycles: ${memory.map((value) => value.toFixed(0)).join(', ')} MB`);
  // The first reading is from before the heap has warmed up.
  const [early, late] = [memory.slice(1, memory.length / 2), memory.slice(memory.length / 2)];
  const restGrowth = Math.max(...readings.rest.slice(half)) / Math.max(...readings.rest.slice(0, half));
  const growth = (name: string, value: number): Figure => ({ name, value, unit: '×', limit: 1.1 });
  return [
    growth('lowest memory in the second half, over that in the first', Math.min(...late) / Math.min(...early)),
    growth('highest memory in the second half, over that in the first', Math.max(...late) / Math.max(...early)),
    { name: 'more open files at the end', value: at(CYCLES, 'files') - at(half, 'files'), unit: '', limit: 0 },
    growth('the data folder without the chats at its largest: the second half over the first', restGrowth),
    {
      name: "growth of the chats' database for each fix",
      value: (at(CYCLES, 'chats') - at(half, 'chats')) / half,
      unit: 'KB',
      limit: 20,
    },
  ];
}
