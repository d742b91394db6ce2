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

/** Where the `PATH` of `env` has this program. Nothing is run, and relative entries, which mean a project, are left out. */
export async function findProgram(name: string, env: Environment): Promise<string | undefined> {
  const endings = process.platform === 'win32' ? (variable(env, 'PATHEXT') ?? '.EXE;.CMD;.BAT').split(';') : [''];
  const folders = (variable(env, 'PATH') ?? '').split(path.delimiter).map((folder) => folder.replace(/^"(.*)"$/, '$1'));
  for (const folder of folders.filter((each) => path.isAbsolute(each))) {
    for (const ending of endings) {
      const file = path.join(folder, name + ending);
      if (await isProgram(file)) return file;
    }
  }
  return undefined;
}
