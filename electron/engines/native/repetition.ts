/** How long a reply may go on repeating itself. What ends sooner costs little, and may be a table of zeros. */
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
  const latest = calls.slice(-LEAST_CALLS);
  // This runs for every piece of a stream, so long calls are left alone.
  if (latest.length < LEAST_CALLS || latest.some(({ text }) => text.length > LEAST_LENGTH)) return false;
  const shapes = latest.map(({ name, text }) => name + text.replace(/(?<!\\)":\s*\d+/g, ''));
  return new Set(shapes).size === 1;
}
