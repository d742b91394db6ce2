import { createRequire } from 'node:module';
import type { RE2JS } from 're2js';

/** Matching takes time in proportion to the text times this size, so a repeat of a repeat could still stall the app. */
const LARGEST_PROGRAM = 2000;

/**
 * Compiles a user's regular expression with RE2, which never backtracks. Throws with the reason when it cannot.
 * The library takes about 25 ms to load, so that waits for the first pattern.
 */
export function compilePattern(source: string): RE2JS {
  const { RE2JS } = createRequire(import.meta.url)('re2js') as typeof import('re2js');
  if (/(?<!\\)\(\?[=!]/.test(source)) throw new Error('Lookahead is not supported.');
  const pattern = RE2JS.compile(RE2JS.translateRegExp(source), /\(\?<[=!]/.test(source) ? RE2JS.LOOKBEHINDS : 0);
  if (pattern.programSize() > LARGEST_PROGRAM) throw new Error('The pattern is too large.');
  return pattern;
}
