import { access, constants, stat } from 'node:fs/promises';
import path from 'node:path';
import type { Environment } from './paths.ts';

/** Windows spells its variables in any case. */
export function variable(env: Environment, name: string): string | undefined {
  return (env[name] ?? Object.entries(env).find(([key]) => key.toUpperCase() === name)?.[1]) || undefined;
}

export async function isProgram(file: string): Promise<boolean> {
  try {
    await access(file, constants.X_OK);
    return (await stat(file)).isFile();
  } catch {
    return false;
  }
}

async function programAt(file: string, env: Environment): Promise<string | undefined> {
  // On Windows, npm puts a shell script with no ending beside the program.
  const asGiven = process.platform !== 'win32' || path.extname(file) !== '' ? [''] : [];
  const endings = process.platform === 'win32' ? (variable(env, 'PATHEXT') ?? '.EXE;.CMD;.BAT').split(';') : [];
  for (const ending of [...asGiven, ...endings]) if (await isProgram(file + ending)) return file + ending;
  return undefined;
}

export async function isProgramAt(folder: string, file: string, env: Environment): Promise<boolean> {
  return (await programAt(path.resolve(folder, file), env)) !== undefined;
}

/** Relative entries are left out: they would find a program in whichever project is the current folder. */
export function foldersOnPath(env: Environment): string[] {
  const folders = (variable(env, 'PATH') ?? '').split(path.delimiter).map((folder) => folder.replace(/^"(.*)"$/, '$1'));
  return folders.filter((folder) => path.isAbsolute(folder));
}

/** Where the `PATH` of `env` has this program. Nothing is run. */
export async function findProgram(name: string, env: Environment): Promise<string | undefined> {
  for (const folder of foldersOnPath(env)) {
    const found = await programAt(path.join(folder, name), env);
    if (found) return found;
  }
  return undefined;
}
