import type { z } from 'zod';
import type { Failure, FailureCode } from '#shared/domain/failure.ts';
import { closestName } from './closest-name.ts';
import { NAME_MARK } from './schema.ts';

/** Keys and list indexes from the top of the file. */
export type Path = readonly PropertyKey[];
export type Report = (code: FailureCode, path: Path, params?: Failure['params']) => void;

/** Keys that other tools use for the same thing. */
const SYNONYMS: [RegExp, string][] = [
  [/^(cmd|run|script|exec)$/i, 'command'],
  [/^(depends[-_]?(on)?|deps|dependencies|requires|after)$/i, 'needs'],
  [/^(dir|directory|workdir|working[-_]?dir(ectory)?)$/i, 'cwd'],
  [/^(files|paths|inputs|sources)$/i, 'watch'],
  [/^environment$/i, 'env'],
  [/^(jobs|tasks)$/i, 'builds'],
];

const unmarked = (key: string): string => key.replace(NAME_MARK, '');

function reportUnknownKey(key: string, known: string[], path: Path, report: Report): void {
  const synonym = SYNONYMS.find(([pattern, meant]) => pattern.test(key) && known.includes(meant))?.[1];
  const meant = closestName(key, known) ?? synonym;
  if (meant) report('configMisspeltKey', [...path, key], { meant });
  else report('configUnknownKey', [...path, key], { known: known.join(', ') });
}

function isWrongType({ code, path }: z.core.$ZodIssue): boolean {
  return path.length === 0 && (code === 'invalid_type' || code === 'invalid_union');
}

export function reportIssues(issues: z.core.$ZodIssue[], base: Path, report: Report): void {
  for (const issue of issues) {
    const path = [...base, ...issue.path.map((step) => (typeof step === 'string' ? unmarked(step) : step))];
    // Of a union's branches, the one that took the value's type knows best what is wrong with it.
    const branch = issue.code === 'invalid_union' && issue.errors.find((errors) => !errors.some(isWrongType));
    if (branch) reportIssues(branch, path, report);
    else if (issue.code === 'unrecognized_keys') {
      for (const key of issue.keys) reportUnknownKey(unmarked(key), issue.message.split(' '), path, report);
    } else report(issue.message as FailureCode, path);
  }
}
