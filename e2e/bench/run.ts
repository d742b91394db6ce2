import { availableParallelism, cpus } from 'node:os';
import { messageOf } from '#shared/domain/failure.ts';
import { bursts } from './bursts.ts';
import { checkpoint } from './checkpoint.ts';
import { cycles } from './cycles.ts';
import { flood } from './flood.ts';
import { fuzz } from './fuzz.ts';
import { kills } from './kills.ts';
import { largeProject } from './large-project.ts';
import { longChat } from './long-chat.ts';
import type { Figure } from './measure.ts';
import { peers } from './peers.ts';
import { realModel } from './real-model.ts';
import { scale } from './scale.ts';
import { smallFix } from './small-fix.ts';

const BENCHMARKS = {
  'small-fix': smallFix,
  peers,
  kills,
  cycles,
  bursts,
  scale,
  flood,
  'large-project': largeProject,
  'long-chat': longChat,
  checkpoint,
  fuzz,
};

function report(figures: readonly Figure[]): void {
  for (const { name, value, unit, limit } of figures) {
    const figure = `${name}: ${value.toFixed(unit === '×' ? 2 : 0)} ${unit}`.trimEnd();
    const met = limit === undefined || value <= limit;
    console.log(limit === undefined ? `  ${figure}` : `${met ? '✓' : '✗'} ${figure} (at most ${limit})`);
    if (!met) process.exitCode = 1;
  }
}

async function run(asked: string[]): Promise<void> {
  // It spends a model's tokens, so it runs only when it is named.
  if (asked[0] === 'real-model') return report(realModel(asked.slice(1)));
  if (asked.some((name) => !Object.hasOwn(BENCHMARKS, name))) {
    throw new Error(`The benchmarks are: ${Object.keys(BENCHMARKS).join(', ')} and real-model.`);
  }
  if (process.platform !== 'linux') throw new Error('The benchmarks read /proc, so they need Linux.');
  console.log(`${availableParallelism()} cores, ${cpus()[0]?.model}, Node ${process.versions.node}`);
  for (const [name, benchmark] of Object.entries(BENCHMARKS)) {
    if (asked.length === 0 || asked.includes(name)) report(await benchmark());
  }
}

await run(process.argv.slice(2)).catch((error: unknown) => {
  console.error(messageOf(error));
  process.exitCode = 2;
});
