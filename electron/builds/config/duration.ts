const UNITS: [RegExp, number][] = [
  [/^(ms|msecs?|milliseconds?|мс)$/, 1],
  [/^(s|secs?|seconds?|с|сек)$/, 1000],
  [/^(m|mins?|minutes?|м|мин)$/, 60_000],
  [/^(h|hrs?|hours?|ч)$/, 3_600_000],
];
/** A week. Node's timers fire at once when asked to wait for more than about 24 days. */
const LONGEST_MS = 168 * 3_600_000;
const PART = /(\d{1,10}(?:\.\d{1,10})?)\s*(\p{L}+)\s*/guy;

/** Milliseconds in `90s`, `1h 30m` or a bare number of seconds. Undefined for anything else, and for zero. */
export function parseDuration(text: string): number | undefined {
  const plain = text.trim().toLowerCase();
  const spelt = /^[\d.]+$/.test(plain) ? `${plain}s` : plain;
  let total = 0;
  let read = 0;
  for (const [part, amount, unit = ''] of spelt.matchAll(PART)) {
    total += Number(amount) * (UNITS.find(([name]) => name.test(unit))?.[1] ?? Number.NaN);
    read += part.length;
  }
  return read === spelt.length && total >= 1 && total <= LONGEST_MS ? Math.round(total) : undefined;
}

export function formatDuration(ms: number): string {
  if (ms % 3_600_000 === 0) return `${ms / 3_600_000}h`;
  if (ms % 60_000 === 0) return `${ms / 60_000}m`;
  return ms % 1000 === 0 ? `${ms / 1000}s` : `${ms}ms`;
}
