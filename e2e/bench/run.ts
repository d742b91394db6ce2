import { availableParallelism, cpus } from 'node:os';
import { bursts } from './bursts.ts';
import { checkpoint } from './checkpoint.ts';
import { cycles } from './cycles.ts';
import { flood } from './flood.ts';
import { kills } from './kills.ts';
import { largeProject } from './large-project.ts';
import { longChat } from './long-chat.ts';
import { scale } from './scale.ts';
import { smallFix } from './small-fix.ts';

const BENCHMARKS = {
  'small-fix': smallFix,
  kills,
  cycles,
  bursts,
  scale,
  flood,
  'large-project': largeProject,
  'long-chat': longChat,
  checkpoint,
};

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (process.platform !== 'linux' || unknown) {
  console.error(
    unknown
      ? `The benchmarks are: ${Object.keys(BENCHMARKS).join(', ')}.`
      : 'The benchmarks read /proc, so they need Linux.',
  );
  process.exit(2);
}

console.log(`${availableParallelism()} cores, ${cpus()[0]?.model}, Node ${process.versions.node}`);
for (const [name, benchmark] of Object.entries(BENCHMARKS)) {
  if (asked.length > 0 && !asked.includes(name)) continue;
  for (const { name: figure, value, unit, limit } of await benchmark()) {
    const met = value <= limit;
    console.log(`${met ? '✓' : '✗'} ${figure}: ${value.toFixed(unit === '×' ? 2 : 0)} ${unit} (at most ${limit})`);
    if (!met) process.exitCode = 1;
  }
}
