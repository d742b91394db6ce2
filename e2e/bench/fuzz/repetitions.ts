import type { Random } from './random.ts';
import type { Sample, Target } from './target.ts';

const USES_KEPT = 6;
const TRIES_FOR_A_PATTERN = 150;
const SUSPECTS_FOR_A_PATTERN = 20;
/** Short ones first, since a pattern that backtracks exponentially would never finish a long one. */
const TRIAL_COUNTS = [6, 20, 80, 320, 1280];
/** A suspect takes at least this long, and so many times longer than on the trial before. */
const SUSPECT_MS = 0.3;
const SUSPECT_GROWTH = 8;

/** An input that can have any length: `unit` is repeated between the other two. */
export interface Repetition {
  sample: Sample;
  before: string;
  unit: string;
  after: string;
  /** The pattern that it is aimed at. */
  aim?: string;
}

interface Use {
  sample: Sample;
  subject: string;
  /** Where it matched. */
  match?: [start: number, end: number];
}

export function stretched({ before, unit, after }: Omit<Repetition, 'sample'>, length: number): string {
  return before + unit.repeat(Math.ceil(length / unit.length)) + after;
}

/** A line, or a few characters, of a sample. This finds the loops that grow, where no pattern is at fault. */
export function anyRepetition({ samples, words = [] }: Target, random: Random): Repetition {
  const sample = random.pick(samples);
  const { text } = sample;
  let at = random.below(text.length);
  let unit = text.slice(at, at + 1 + random.below(12));
  const takesLines = random.below(2) === 0;
  if (takesLines) {
    at = text.lastIndexOf('\n', at) + 1;
    unit = `${text
      .slice(at)
      .split('\n', 1 + random.below(2))
      .join('\n')}\n`;
  } else if (words.length > 0 && random.below(2) === 0) unit = random.pick(words) + random.pick(['', ...words]);
  return { sample, before: text.slice(0, at), unit: unit || ' ', after: text.slice(at) };
}

/** Every pattern that the product runs on the samples, with a few of the texts that it was run on. */
async function patternsInUse(target: Target, home: string): Promise<Map<RegExp, Use[]>> {
  const known = new Map<string, { pattern: RegExp; uses: Use[] } | undefined>();
  // oxlint-disable-next-line typescript/unbound-method
  const { exec } = RegExp.prototype;
  let sample: Sample;
  // Once `exec` is replaced, `test`, `replace`, `split` and the others go through it.
  // oxlint-disable-next-line no-extend-native
  RegExp.prototype.exec = function (this: RegExp, subject: string) {
    const found = exec.call(this, subject);
    const key = `${this.flags}/${this.source}`;
    if (!known.has(key)) {
      known.set(key, undefined);
      const caller =
        new Error().stack
          ?.split('\n')
          .slice(2)
          .find((frame) => frame.includes('/')) ?? '';
      if (caller.includes(home)) known.set(key, { pattern: this, uses: [] });
    }
    const uses = known.get(key)?.uses ?? [];
    if (subject !== '' && uses.length < (found ? USES_KEPT : 1) && uses.at(-1)?.sample !== sample)
      uses.push({
        sample,
        subject: `${subject}`,
        ...(found && { match: [found.index, found.index + found[0].length] }),
      });
    return found;
  };
  try {
    for (sample of target.samples) await target.parse(sample);
  } finally {
    // oxlint-disable-next-line no-extend-native
    RegExp.prototype.exec = exec;
  }
  return new Map([...known.values()].flatMap((entry) => (entry?.uses.length ? [[entry.pattern, entry.uses]] : [])));
}

/** The words and signs that a pattern names. */
function literalsOf({ source }: RegExp): string[] {
  const plain = source.replace(/\\n/g, '\n').replace(/\\[pP]\{[^}]*\}|\\[a-zA-Z]|\(\?<?[:=!]|\{[\d,]+\}/g, '|');
  const runs = plain.match(/(?:\\.|[^\\|()[\]?*+^$])+/gs) ?? [];
  return [...runs.map((run) => run.replace(/\\(.)/g, '$1')), ' ', '\n', 'a', 'A', '1', '.', '/'];
}

function guess({ subject, match }: Use, literals: string[], random: Random): Omit<Repetition, 'sample'> {
  const [start, end] = match ?? [0, Math.min(subject.length, 40)];
  const at = random.pick([start, start + random.below(end - start + 1)]);
  const unit = random.pick([
    subject.slice(start, start + random.below(Math.min(end - start, 60))),
    subject.slice(at, at + 1 + random.below(random.pick([1, 12]))),
    random.pick(literals),
    random.pick(literals) + random.pick(literals),
  ]);
  const after = random.pick(['', '!', '\n', `!${subject.slice(at)}`, subject.slice(at)]);
  return { before: subject.slice(0, at), unit: unit || ' ', after };
}

/** The shortest trial on which the pattern is slow, if any, as a score: the worse, the higher. */
function suspicion(pattern: RegExp, trial: Omit<Repetition, 'sample'>): number {
  const near = { ...trial, before: trial.before.slice(-300), after: trial.after.slice(0, 300) };
  let before = 0;
  for (const length of TRIAL_COUNTS.map((count) => count * Math.min(trial.unit.length, 10))) {
    const text = stretched(near, length);
    const start = performance.now();
    text.replace(pattern, '');
    const elapsed = performance.now() - start;
    if (elapsed > SUSPECT_MS && elapsed > before * SUSPECT_GROWTH) return elapsed / length ** 2;
    before = elapsed;
  }
  return 0;
}

/**
 * For each pattern in the files under `home`, the repetitions on which it is slowest by itself, put back where its text
 * came from. Whether the parser lets them reach the pattern is for the timing to show.
 */
export async function aimedRepetitions(
  target: Target,
  random: Random,
  home: string,
  onInput: (input: Sample) => void,
): Promise<{ patterns: number; repetitions: Repetition[] }> {
  const patterns = await patternsInUse(target, home);
  const repetitions = [...patterns].flatMap(([original, uses]) => {
    // `split` runs a sticky copy at each position.
    const pattern = new RegExp(original.source, original.flags.replace('y', 'g'));
    const literals = literalsOf(pattern);
    onInput({ text: pattern.source });
    const trials = Array.from({ length: TRIES_FOR_A_PATTERN }, () => {
      const use = random.pick(uses);
      const trial = guess(use, literals, random);
      return { use, trial };
    });
    const suspects: { use: Use; trial: Omit<Repetition, 'sample'>; score: number }[] = [];
    for (const { use, trial } of trials) {
      // Twice, since a pause of the machine looks the same.
      const score = suspicion(pattern, trial) && suspicion(pattern, trial);
      if (score > 0 && suspects.push({ use, trial, score }) === SUSPECTS_FOR_A_PATTERN) break;
    }
    // The worst for each ending, since the ending decides whether the parser hands the text to this pattern.
    const byEnding = new Map(suspects.sort((a, b) => a.score - b.score).map((one) => [one.trial.after.charAt(0), one]));
    return [...byEnding.values()].slice(0, 4).map(({ use: { sample, subject }, trial }): Repetition => {
      const at = sample.text.indexOf(subject);
      const [head, tail] =
        at < 0 ? [`${sample.text}\n`, '\n'] : [sample.text.slice(0, at), sample.text.slice(at + subject.length)];
      return {
        sample,
        before: head + trial.before,
        unit: trial.unit,
        after: trial.after + tail,
        aim: original.source,
      };
    });
  });
  return { patterns: patterns.size, repetitions };
}
