import { access, constants, stat } from 'node:fs/promises';
import path from 'node:path';
import type { Environment } from '../../platform/paths.ts';

/** Windows spells its variables in any case. */
function variable(env: Environment, name: string): string | undefined {
  return env[name] ?? Object.entries(env).find(([key]) => key.toUpperCase() === name)?.[1];
}

async function isProgram(file: string): Promise<boolean> {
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

/** Where the `PATH` of `env` has this program. Nothing is run, and relative entries, which mean a project, are left out. */
export async function findProgram(name: string, env: Environment): Promise<string | undefined> {
  const folders = (variable(env, 'PATH') ?? '').split(path.delimiter).map((folder) => folder.replace(/^"(.*)"$/, '$1'));
  for (const folder of folders.filter((each) => path.isAbsolute(each))) {
    const found = await programAt(path.join(folder, name), env);
    if (found) return found;
  }
  return undefined;
}

/** As `findProgram`, but in the folders of `GREENLOOP_AGENT_PATH` where that is set. */
export function findAgent(name: string, env: Environment): Promise<string | undefined> {
  const folders = variable(env, 'GREENLOOP_AGENT_PATH');
  return findProgram(name, folders ? { ...env, PATH: folders } : env);
}
