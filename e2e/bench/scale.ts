import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { startScriptedModel } from '../model/scripted-model.ts';
import type { Files } from '../support/folders.ts';
import { done, edit } from '../support/replies.ts';
import { conversation, storeChats } from '../ui/support/stored-chats.ts';
import { cpuMs, type Figure, memoryMb } from './measure.ts';
import { serveProject } from './served-project.ts';

const FIXES = 5;
const LEAST = { files: 10, builds: 1, diagnostics: 2, chats: 1 };
const USUAL = { files: 10_000, builds: 5, diagnostics: 1000, chats: 100 };
const LARGE = { files: 100_000, builds: 50, diagnostics: 10_000, chats: 1000 };
type Size = typeof USUAL;

/** Half of the diagnostics are warnings that stay, and half are errors that go with the word BUG. */
const CHECKER = `
const broken = require('node:fs').readFileSync('a.ts', 'utf8').includes('BUG');
for (let line = 1; line <= process.argv[2] / 2; line++) {
  const place = 'src/' + (line % 10) + '/' + (line % 10) + '.ts(' + line + ',1): ';
  console.log(place + "warning TS6133: 'old" + line + "' is declared but never used.");
  if (broken) console.log(place + "error TS2304: Cannot find name 'new" + line + "'.");
}
process.exitCode = broken ? 1 : 0;
`;

function filesOf(size: Size): Files {
  const others = Array.from({ length: size.builds - 1 }, (_, index) => `  other${index}: echo ${index}\n`);
  const files: Files = {
    'a.ts': '',
    'check.cjs': CHECKER,
    '.greenloop/build.yml': `builds:\n  check: node check.cjs ${size.diagnostics}\n${others.join('')}`,
  };
  const folders = Math.max(10, size.files / 20);
  for (let index = 0; index < size.files; index++) {
    files[`src/${index % folders}/${index}.ts`] = `export const n = ${index};\n`;
  }
  return files;
}

/** The engine's own CPU time, which leaves out the builds and the waiting, and its peak memory. */
async function measure(size: Size): Promise<{ opening: number; fixing: number; memory: number }> {
  const model = await startScriptedModel(() => done(edit('a.ts', 'BUG', 'fine')));
  await using project = await serveProject(filesOf(size), model.env());
  const { projectId, pid, root, call } = project;
  const green = (): Promise<void> => project.until(() => project.view().autofix.status.kind === 'green');
  await call('settings.update', { quietSeconds: 0, debounceMs: 10 });
  await call('autofix.set', { projectId, enabled: true, warnings: false });
  await green();
  await call('project.close', { projectId });
  const events = conversation(10, (turn) => `The total of step ${turn} is kept in cents. `.repeat(10));
  storeChats(
    path.dirname(root),
    Array.from({ length: size.chats }, (_, index) => ({ id: `chat${index}`, events })),
  );
  await call('project.open', { path: root });
  await green();
  const opened = cpuMs(pid);

  for (let fix = 1; fix <= FIXES; fix++) {
    writeFileSync(path.join(root, 'a.ts'), `BUG number${fix}\n`);
    await project.until(
      () => project.view().chats.length === size.chats + fix && project.view().autofix.status.kind === 'green',
    );
    await call('job.problems', { projectId, kind: 'build', name: 'check' });
    await call('file.find', { projectId, query: '12' });
    await call('chat.search', { projectId, query: 'cents' });
  }
  await model.close();
  return { opening: opened, fixing: cpuMs(pid) - opened, memory: memoryMb(pid, 'VmHWM') };
}

const COSTS = [
  ['opening', 'CPU time to open it twice', 'ms'],
  ['fixing', `CPU time of ${FIXES} fixes`, 'ms'],
  ['memory', 'peak memory', 'MB'],
] as const;

/**
 * All four sizes at ten times the usual, over all at the usual. What the least project costs is taken from both, since
 * fixed costs would hide any growth.
 */
export async function scale(): Promise<Figure[]> {
  const [least, usual, large] = [await measure(LEAST), await measure(USUAL), await measure(LARGE)];
  return COSTS.map(([key, what, unit]) => {
    const costs = [least, usual, large].map((cost) => cost[key].toFixed(0));
    console.error(`  ${what}, least, usual and large: ${costs.join(', ')} ${unit}`);
    const value = (large[key] - least[key]) / (usual[key] - least[key]);
    return { name: `ten times the size: ${what}`, value, unit: '×', limit: 10 };
  });
}
