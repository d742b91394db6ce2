import { existsSync, type Stats } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import type { JudgedPath } from '../permissions/action.ts';
import { judgePath } from '../permissions/judge-path.ts';
import { contentHash } from '../platform/content-hash.ts';
import { errorCode } from '../platform/paths.ts';
import { type DecodedText, decodeText } from '../platform/text-file.ts';
import { type ToolContext, ToolError } from './tool.ts';

export const MAX_FILE_BYTES: number = 16 * 1024 * 1024;
/** Of any one result. It is below the size at which a result loses its middle. */
export const MAX_OUTPUT_LENGTH = 24_000;
/** What a model has "seen" of a file that it knows to be gone. */
export const NOTHING_HASH: string = contentHash(new Uint8Array());
const MAX_PATH_LENGTH = 4096;

const CAUSES: Record<string, string> = {
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the file system is read-only',
  ENOSPC: 'the disk is full',
  EBUSY: 'another program holds it',
  ELOOP: 'its links form a cycle',
  ENAMETOOLONG: 'the name is too long',
  ENOTDIR: 'a part of the path is a file, not a folder',
  EINVAL: 'the name is not valid on this system',
};

export interface TextFile extends DecodedText {
  hash: string;
  readOnly: boolean;
}

export async function locate(given: string, { root }: ToolContext): Promise<JudgedPath> {
  if (given.length > MAX_PATH_LENGTH) throw new ToolError(`A path can have at most ${MAX_PATH_LENGTH} characters.`);
  if (/[\0-\x1f]/.test(given)) {
    throw new ToolError(`The path ${JSON.stringify(given)} holds a control character. Use forward slashes.`);
  }
  return judgePath(root, given).catch(explain(given));
}

/** How results name a file. */
export function nameOf({ relative, absolute }: JudgedPath): string {
  return relative === '' ? '.' : (relative ?? absolute);
}

/** A `catch` handler that words the file system's refusals for the model. */
export function explain(name: string): (error: unknown) => never {
  return (error) => {
    const cause = CAUSES[errorCode(error) ?? ''];
    throw cause ? new ToolError(`Cannot use ${name}: ${cause}.`) : error;
  };
}

/** Models put the project's own name, or a folder that they made up, in front of a path that is right. */
function withoutWrongStart({ relative, absolute }: JudgedPath): string | undefined {
  const parts = relative?.split('/') ?? [];
  const root = path.resolve(absolute, ...parts.map(() => '..'));
  const endings = parts.slice(1).map((_, dropped) => parts.slice(dropped + 1).join('/'));
  return endings.find((ending) => existsSync(path.join(root, ending)));
}

/** `otherwise` is the advice when there is no telling what was meant. */
export function missing(
  file: JudgedPath,
  otherwise = 'Paths start at the project root; list_files shows them.',
): ToolError {
  if (file.relative === 'build.log') {
    return new ToolError("build.log does not exist: it is only a title for a build's output. Use the source files.");
  }
  const meant = withoutWrongStart(file);
  const hint = meant ? `Did you mean ${meant}?` : otherwise;
  return new ToolError(`${nameOf(file)} does not exist. ${hint}`);
}

export function statIfPresent(file: JudgedPath): Promise<Stats | undefined> {
  return stat(file.absolute).catch((error: unknown) =>
    errorCode(error) === 'ENOENT' ? undefined : explain(nameOf(file))(error),
  );
}

/** Undefined when there is no such file. Anything else that is not a text file is a ToolError. */
export async function loadText(file: JudgedPath): Promise<TextFile | undefined> {
  const name = nameOf(file);
  const stats = await statIfPresent(file);
  if (!stats) return undefined;
  if (stats.isDirectory()) throw new ToolError(`${name} is a folder. Name a file; list_files shows what it holds.`);
  if (!stats.isFile()) throw new ToolError(`${name} is a device, pipe or socket, not a regular file.`);
  if (stats.size > MAX_FILE_BYTES) throw tooLarge(name, stats.size);
  const bytes = await readFile(file.absolute).catch(explain(name));
  const decoded = await decodeText(bytes);
  if (!decoded)
    throw new ToolError(`${name} is a binary file (${bytes.length} bytes). Only text can be read or edited.`);
  return { ...decoded, hash: contentHash(bytes), readOnly: (stats.mode & 0o222) === 0 };
}

export function tooLarge(name: string, bytes: number): ToolError {
  const megabytes = (count: number): string => `${Math.ceil(count / 1024 / 1024)} MB`;
  return new ToolError(
    `${name} is too large: ${megabytes(bytes)}, and the limit is ${megabytes(MAX_FILE_BYTES)}. Use a command on it instead.`,
  );
}
