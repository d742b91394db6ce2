import path from 'node:path';
import { isProgram } from '../../platform/find-program.ts';
import type { Folder } from './folder.ts';

/** How to start a project's own `mvnw` or `gradlew`, if it has one for this system. */
export async function wrapperScript(folder: Folder, name: string): Promise<string | undefined> {
  if (folder.platform === 'win32') {
    const script = [`${name}.cmd`, `${name}.bat`].find((candidate) => folder.has(candidate));
    return script && `.\\${script}`;
  }
  if (!folder.has(name)) return undefined;
  // A zip, or a commit made on Windows, loses the mode.
  return (await isProgram(path.join(folder.absolute, name))) ? `./${name}` : `sh ./${name}`;
}
