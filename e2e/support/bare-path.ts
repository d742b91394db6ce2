import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';

/** For POSIX: a `PATH` with only Node and these programs, so that no agent on this computer can be found. */
export function barePath(folder: string, programs: readonly string[]): string {
  mkdirSync(folder, { recursive: true });
  symlinkSync(process.execPath, path.join(folder, 'node'));
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  for (const program of programs) {
    const file = folders.map((each) => path.join(each, program)).find((each) => existsSync(each));
    if (file) symlinkSync(file, path.join(folder, program));
  }
  return folder;
}
