import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { removeFolder } from '../support/folders.ts';
import { installStandIns } from './stand-ins/install.ts';

/**
 * `node e2e/simulation/simulate.ts 1-5000` plays those seeds, and prints a summary as JSON.
 * `node e2e/simulation/simulate.ts 17` plays one, and prints its story before that.
 */

export interface Summary {
  broken: { seed: number; promise: string; detail: string }[];
  /** In how many runs each verdict, ending and mishap came up. */
  seen: Record<string, number>;
  /** A digest of the last seed's story. */
  lastStory: string;
}

const NOTABLE =
  /verdict \w+|task \w+ ?\w*$|conflict|asks to undo|asks for approval|crashes|Ctrl-C|chat\.undo|autofix\.accept|report_findings|`mend`/gm;
const MEMORY_DISK = '/dev/shm';

const [, from, to] = /^(\d+)(?:-(\d+))?$/.exec(process.argv[2] ?? '') ?? [];
if (from === undefined || Number(to) < Number(from)) {
  console.error('Give a seed or a range of seeds, as in 17 or 1-5000.');
  process.exit(2);
}

installStandIns();
const { runSeed } = await import('./run.ts');
// A grammar loads in real time, which the first run would see and a later one not.
const { withSyntaxTree } = await import('../../electron/syntax/parse.ts');
await withSyntaxTree('bash', '', () => undefined, Number.POSITIVE_INFINITY);
const parent = realpathSync.native(existsSync(MEMORY_DISK) ? MEMORY_DISK : tmpdir());
const summary: Summary = { broken: [], seen: {}, lastStory: '' };
for (let seed = Number(from); seed <= Number(to ?? from); seed++) {
  const folder = mkdtempSync(path.join(parent, `greenloop-simulation-${seed}-`));
  const { broken, story } = await runSeed(seed, folder).finally(() => removeFolder(folder));
  const text = story.join('\n');
  if (to === undefined) console.log(text);
  if (broken) console.error(`Seed ${seed}, "${broken.promise}": ${broken.detail}`);
  if (broken) summary.broken.push({ seed, ...broken });
  for (const what of new Set(text.match(NOTABLE))) summary.seen[what] = (summary.seen[what] ?? 0) + 1;
  summary.lastStory = createHash('sha1').update(text).digest('hex');
}
console.log(JSON.stringify(summary));
process.exitCode = summary.broken.length > 0 ? 1 : 0;
