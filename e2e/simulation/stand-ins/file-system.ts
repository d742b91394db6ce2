import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { World } from '../world.ts';

/** The real disk, by blocking calls. Those on the project's files take simulated time, in which anything can happen. */

export * from 'node:fs/promises';

const USUAL_MS = 4;
/** Most looks are for files that are not there, and making an error for each would be a third of a run. */
const MISSING = Object.assign(new Error('no such file'), { code: 'ENOENT' });

type Call<Result> = (file: string, ...rest: never[]) => Result;

function onDisk(call: Call<unknown>, mayBeMissing = false): Call<Promise<unknown>> {
  return async (file, ...rest) => {
    if (World.current.nameOf(String(file))) await World.current.pause(USUAL_MS);
    if (!mayBeMissing && !fs.existsSync(file)) throw MISSING;
    return call(file, ...rest);
  };
}

/** The disk dates a change by the real clock. A folder has changed when any file last did. */
function dated(look: (file: string) => fs.Stats): Call<fs.Stats> {
  return (file) => {
    const stats = look(file);
    const { root, writtenAt } = World.current;
    if (!file.startsWith(root)) return stats;
    return Object.assign(stats, { ctimeMs: stats.isFile() ? stats.mtimeMs : Math.max(...writtenAt.values()) });
  };
}

export const chmod = onDisk(fs.chmodSync);
export const access = onDisk(fs.accessSync);
export const lstat = onDisk(dated((file) => fs.lstatSync(file)));
export const mkdir = onDisk(fs.mkdirSync, true);
export const readdir = onDisk(fs.readdirSync);
export const readFile = onDisk(fs.readFileSync);
export const readlink = onDisk(fs.readlinkSync);
export const realpath = onDisk(fs.realpathSync.native);
export const rm = onDisk(fs.rmSync, true);
export const rmdir = onDisk(fs.rmdirSync);
export const stat = onDisk(fs.statSync);
export const writeFile = onDisk(fs.writeFileSync, true);

export async function opendir(folder: string): Promise<object> {
  const opened = fs.opendirSync(folder);
  return { close: async () => opened.closeSync() };
}

export async function open(file: string, flags: string, mode?: number): Promise<object> {
  const descriptor = fs.openSync(file, flags, mode);
  return {
    writeFile: async (content: Uint8Array) => fs.writeFileSync(descriptor, content),
    chown: async (user: number, group: number) => fs.fchownSync(descriptor, user, group),
    chmod: async (bits: number) => fs.fchmodSync(descriptor, bits),
    sync: () => Promise.resolve(),
    close: async () => fs.closeSync(descriptor),
  };
}

function noteWrite(file: string): void {
  const name = World.current.nameOf(file);
  if (name) World.current.noteWrite('Greenloop', name, fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : undefined);
}

// The last step of each of Greenloop's writes is one of these two blocking calls.
const { renameSync, unlinkSync } = fs;
fs.renameSync = (from, to) => {
  renameSync(from, to);
  noteWrite(String(to));
};
fs.unlinkSync = (file) => {
  unlinkSync(file);
  noteWrite(String(file));
};
syncBuiltinESMExports();
