import { AssertionError } from 'node:assert';
import { varied } from './mutate.ts';
import { Random } from './random.ts';
import { aimedRepetitions, anyRepetition, type Repetition, stretched } from './repetitions.ts';
import type { Sample, Target } from './target.ts';

const BLIND_REPETITIONS = 50;
const STEP = 4;
/** Time may grow as this power of the length, which lies midway between linear and quadratic. */
const MOST_POWER = 1.5;
/** Below this, the clock's steps and the collector's pauses are as large as what is measured. */
const NOTICEABLE_MS = 100;

export interface Find {
  /** `grammar` is slow too, but most of the time is tree-sitter's. */
  kind: 'crash' | 'invariant' | 'slow' | 'grammar';
  /** Inputs with the same cause are one find. */
  cause: string;
  input: Sample;
}

export interface Run {
  seed: number;
  /** Called before each input, for whoever has to end a hang. */
  onInput: (input: Sample) => void;
  onFind: (find: Find) => void;
}

function findOf(error: unknown, input: Sample): Find {
  if (error instanceof AssertionError) return { kind: 'invariant', cause: error.message.split('\n', 1).join(), input };
  const { name, stack = '' } = error as Error;
  return { kind: 'crash', cause: `${name} ${/^ +at .*\d.*/m.exec(stack)?.[0].trim()}`, input };
}

/** Gives the target `inputs` varied samples, and reports the crashes and the broken invariants. */
export async function fuzzVaried(target: Target, inputs: number, { seed, onInput, onFind }: Run): Promise<void> {
  const random = new Random(seed);
  for (let done = 0; done < inputs; done++) {
    const input = varied(target, random);
    onInput(input);
    try {
      await target.check(await target.parse(input), input, new Random(seed + done));
    } catch (error) {
      onFind(findOf(error, input));
    }
  }
}

async function cpuMsOf(work: () => unknown): Promise<number> {
  const start = process.threadCpuUsage();
  await work();
  const { user, system } = process.threadCpuUsage(start);
  return (user + system) / 1000;
}

/** How the time grows around a length that seemed slow. Undefined when that was noise, or one step and no trend. */
async function judgeGrowth(
  target: Target,
  at: (length: number) => Sample,
  length: number,
): Promise<Find['kind'] | undefined> {
  const timeAt = (size: number): Promise<number> => cpuMsOf(() => target.parse(at(size)));
  // Anew, since the first time may have loaded a grammar or met the collector.
  const time = await timeAt(length);
  if (time < NOTICEABLE_MS || time < (await timeAt(length / STEP)) * STEP ** MOST_POWER) return undefined;
  if ((await cpuMsOf(() => target.grammar?.(at(length)))) > time / 2) return 'grammar';
  return (await timeAt(2 * length)) > time * 2 ** MOST_POWER ? 'slow' : undefined;
}

/** Lengthens the repetition step by step, until its time can be told from noise. */
async function timeRepetition(target: Target, repetition: Repetition, { onInput, onFind }: Run): Promise<void> {
  const { sample, unit, aim } = repetition;
  const at = (length: number): Sample => ({ ...sample, text: stretched(repetition, length).toWellFormed() });
  let shorter = 0;
  for (const length of [4, 3, 2, 1, 0].map((steps) => (target.longest ?? 0) / STEP ** steps)) {
    const input = at(length);
    onInput(input);
    try {
      const time = await cpuMsOf(() => target.parse(input));
      if (time >= NOTICEABLE_MS && time < shorter * STEP ** MOST_POWER) return;
      const kind = time >= NOTICEABLE_MS ? await judgeGrowth(target, at, length) : undefined;
      const cause = `${JSON.stringify(unit)}${aim ? ` for /${aim.slice(0, 80)}/` : ''}`;
      if (kind) return onFind({ kind, cause: `${cause}: ${Math.round(time)} ms for ${length} characters`, input });
      shorter = time;
    } catch (error) {
      return onFind(findOf(error, input));
    }
  }
}

/** Times long repetitions: some at random, and some for each pattern that the target runs in the files under `home`. */
export async function fuzzGrowth(
  target: Target,
  home: string,
  run: Run,
): Promise<{ inputs: number; patterns: number }> {
  if (target.longest === undefined) return { inputs: 0, patterns: 0 };
  const random = new Random(run.seed);
  const blind = Array.from({ length: BLIND_REPETITIONS }, () => anyRepetition(target, random));
  const { patterns, repetitions } = await aimedRepetitions(target, random, home, run.onInput);
  for (const repetition of [...repetitions, ...blind]) await timeRepetition(target, repetition, run);
  return { inputs: blind.length + repetitions.length, patterns };
}
