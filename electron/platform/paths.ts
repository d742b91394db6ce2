import { homedir } from 'node:os';
import path from 'node:path';

export type Environment = Record<string, string | undefined>;

/** Where chats, checkpoints and settings live. */
export function dataFolder(env: Environment, platform: NodeJS.Platform = process.platform): string {
  if (env.GREENLOOP_HOME) return path.resolve(env.GREENLOOP_HOME);
  if (platform === 'win32') return path.join(env.LOCALAPPDATA || path.join(homedir(), 'AppData', 'Local'), 'Greenloop');
  if (platform === 'darwin') return path.join(homedir(), 'Library', 'Application Support', 'Greenloop');
  return path.join(env.XDG_DATA_HOME || path.join(homedir(), '.local', 'share'), 'greenloop');
}

export function expandHome(file: string, home: string = homedir()): string {
  return file.replace(/^~(?=$|[\\/])/, () => home);
}

/** The path from `root` with forward slashes (empty for the root itself), or undefined when it lies outside. */
export function relativeInside(root: string, absolute: string): string | undefined {
  const relative = path.relative(root, absolute);
  if (relative === '..' || relative.startsWith(`..${path.sep}`) || path.isAbsolute(relative)) return undefined;
  return relative.split(path.sep).join('/');
}

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function isMissing(error: unknown): boolean {
  return errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR';
}
