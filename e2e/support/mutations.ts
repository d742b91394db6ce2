import * as fc from 'fast-check';

/** `VITEST_FUZZ_FACTOR=100` makes a long run of the tests that use this. */
export function fuzzRuns(usual: number): { numRuns: number } {
  return { numRuns: usual * Number(process.env.VITEST_FUZZ_FACTOR ?? 1) };
}

export const SIGNS: string[] = [
  ...'\n\r\t \0"\'`\\/*?!#$%&|;:,.=-+@<>()[]{}a1я'.split(''),
  '\u00a0',
  '\ufeff',
  '\ud800',
  '**',
  '..',
  '${',
  '$(',
  ': ',
  '- ',
  'null',
  '__proto__',
  'constructor',
];

/** `sample` after a few edits: a piece is cut out, and signs or another piece of it are put in its place. */
export function mutationsOf(sample: string): fc.Arbitrary<string> {
  const place = fc.noBias(fc.nat(sample.length));
  const piece = fc.tuple(place, fc.nat(60)).map(([at, length]) => sample.slice(at, at + length));
  const signs = fc.array(fc.constantFrom(...SIGNS), { maxLength: 3 }).map((parts) => parts.join(''));
  const edits = fc.array(fc.tuple(place, fc.nat(6), fc.oneof(signs, signs, piece)), { minLength: 1, maxLength: 4 });
  return edits.map((all) =>
    all.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), sample),
  );
}

/** `sample` as JSON, with the values at some places replaced by others of any type. */
export function jsonMutationsOf(sample: unknown): fc.Arbitrary<string> {
  let count = 0;
  JSON.stringify(sample, (_, value: unknown) => (count++, value));
  const odd = fc.constantFrom<unknown>({ toString: 1 }, [[]], [null], '', -1, ...SIGNS);
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat(count)), fc.oneof(odd, fc.jsonValue({ maxDepth: 2 }))), {
    maxLength: 3,
  });
  return edits.map((all) => {
    const replacements = new Map(all);
    let place = 0;
    return JSON.stringify(sample, (_, value: unknown) => (replacements.has(++place) ? replacements.get(place) : value));
  });
}
