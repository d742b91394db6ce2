import { statSync } from 'node:fs';

/** Zero when the file is not there or cannot be looked at. */
export function modifiedAt(file: string): number {
  try {
    return statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  } catch {
    return 0;
  }
}
