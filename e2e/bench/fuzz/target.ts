import { FailureError } from '#shared/domain/failure.ts';
import type { Random } from './random.ts';

/** A real input. Only its text is varied. */
export interface Sample {
  text: string;
}

/** One parser, as the fuzzer sees it. */
export interface Target<Input extends Sample = Sample, Result = unknown> {
  samples: Input[];
  /** How many varied samples a whole run gives it. */
  inputs: number;
  /** Pieces of its syntax that the samples may lack. */
  words?: string[];
  /** The longest repetition that is timed. Absent when the time is another's: git's, or tree-sitter's. */
  longest?: number;
  /** Whatever it throws is a crash, so it catches the refusals that the product expects. */
  parse(input: Input): Result | Promise<Result>;
  /** The part of `parse` that is tree-sitter's. The product cannot make it linear, and gives it a time limit. */
  grammar?(input: Input): Promise<unknown>;
  /** Asserts what holds for any input. */
  check(result: Result, input: Input, random: Random): void | Promise<void>;
}

/** `folder` is empty, and its own. */
export type MakeTarget = (folder: string) => Target;

export function defineTarget<Input extends Sample, Result>(target: Target<Input, Result>): Target {
  return target;
}

export function samplesOf(...texts: string[]): Sample[] {
  return texts.map((text) => ({ text }));
}

/** Undefined for a refusal that the product words for its user. */
export function unlessRefused<Value>(work: Promise<Value>): Promise<Value | undefined> {
  return work.catch((error: unknown) => (error instanceof FailureError ? undefined : Promise.reject(error as Error)));
}

/** Values of the wrong type, and the openings of deep ones. */
export const JSON_WORDS: string[] = [
  'null',
  '[]',
  '{}',
  '7',
  '[',
  '{"a":',
  '"a",',
  '{"toString":1}',
  '\\u0000',
  '\\ud83d',
];
