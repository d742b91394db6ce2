/** A reply that is over sooner costs little, and may be a table of zeros that is meant. */
export const PATIENCE_MS = 30_000;
const LEAST_LENGTH = 1500;
const LEAST_ROUNDS = 5;
const LEAST_CALLS = 8;
/** How much of a reply's end is looked at, which bounds the length of one round. */
export const WATCHED_LENGTH = 8000;

/** Whether the text ends with one passage over and over, which a small model can keep up until its output limit. */
export function endsInLoop(text: string): boolean {
  for (let round = 1; round * LEAST_ROUNDS <= text.length; round++) {
    const start = text.length - Math.max(LEAST_LENGTH, round * LEAST_ROUNDS);
    if (start < 0) return false;
    let at = text.length - 1;
    while (at >= start + round && text[at] === text[at - round]) at--;
    if (at < start + round) return true;
  }
  return false;
}

/** Whether the latest calls differ only in their numbers, as when a model reads on and on past the end of a file. */
export function endsInLikeCalls(calls: readonly { name: string; text: string }[]): boolean {
  if (calls.length < LEAST_CALLS) return false;
  const shapes = calls.slice(-LEAST_CALLS).map(({ name, text }) => name + text.replace(/(?<!\\)":\s*\d+/g, ''));
  return new Set(shapes).size === 1;
}
