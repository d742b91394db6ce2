import { lstat, readdir, readFile, readlink, realpath } from 'node:fs/promises';
import path from 'node:path';
import type { ScanRule } from '#shared/domain/skill-scan.ts';
import { relativeInside } from '../../platform/paths.ts';
import { decodeText } from '../../platform/text-file.ts';

const MAX_ENTRIES = 2000;
const MAX_FILE_BYTES = 8 * 1024 * 1024;
const MAX_TOTAL_BYTES = 32 * 1024 * 1024;

/** ELF, Windows, Mach-O, Java, WebAssembly and Windows shortcuts. */
const PROGRAM = /^(\x7fELF|MZ|[\xce\xcf]\xfa\xed\xfe|\xfe\xed\xfa[\xce\xcf]|\xca\xfe\xba\xbe|\0asm|L\0\0\0\x01\x14)/;
const ARCHIVE = /^(PK\x03\x04|\x1f\x8b|BZh|\xfd7zXZ|7z\xbc\xaf|Rar!|\x28\xb5\x2f\xfd|MSCF|xar!|!<arch>)/;
const COMPILED = /\.(py[co]|pkl|pickle|msi|dmg|scpt|jsc|luac)$/i;
/** Zip archives that hold a document, with no macros. */
const DOCUMENT = /\.(docx|dotx|xlsx|xltx|pptx|potx|od[tspg]|epub|sketch)$/i;

export type SkillFile =
  | { file: string; text: string; binary: boolean }
  /** It is flagged for what it is, whatever it holds. */
  | { file: string; rule: ScanRule; detail?: string };

/** `root` has its links resolved. What is passed over is flagged, so that nothing can hide behind a limit. */
export async function* skillFiles(root: string): AsyncGenerator<SkillFile> {
  const queue = [root];
  let totalBytes = 0;
  for (const [index, absolute] of queue.entries()) {
    const file = relativeInside(root, absolute) || '.';
    if (index > MAX_ENTRIES || totalBytes > MAX_TOTAL_BYTES) {
      yield { file: '.', rule: 'not-scanned' };
      return;
    }
    try {
      const stats = await lstat(absolute);
      if (stats.isSymbolicLink()) {
        const target = await readlink(absolute);
        if (await leaves(root, absolute, target)) yield { file, rule: 'link-outside', detail: `→ ${target}` };
      } else if (stats.isDirectory()) {
        for (const name of (await readdir(absolute)).sort()) queue.push(path.join(absolute, name));
      } else if (!stats.isFile() || stats.size > MAX_FILE_BYTES) {
        yield { file, rule: 'not-scanned' };
      } else {
        totalBytes += stats.size;
        yield await contentOf(file, await readFile(absolute));
      }
    } catch {
      yield { file, rule: 'not-scanned' };
    }
  }
}

/** The folder will be moved, so a link must stay inside by its own text, as well as by where it now leads. */
async function leaves(root: string, link: string, target: string): Promise<boolean> {
  if (path.win32.isAbsolute(target)) return true;
  const written = path.join(path.relative(root, path.dirname(link)), target);
  if (written.split(/[\\/]/)[0] === '..') return true;
  // One that leads nowhere yet could lead anywhere later, if it climbs out of another link.
  const real = await realpath(link).catch(() => undefined);
  return real === undefined ? /[^./\\][\\/]+\.\./.test(target) : relativeInside(root, real) === undefined;
}

async function contentOf(file: string, bytes: Buffer): Promise<SkillFile> {
  const decoded = await decodeText(bytes);
  // A shell reads bytes, so a byte-order mark in front of plain commands must not turn them into Chinese.
  const disguised = decoded?.encoding.startsWith('utf-16') && /[ -~]{24}/.test(bytes.toString('latin1'));
  if (decoded && !disguised) return { file, text: decoded.text, binary: false };
  const raw = bytes.toString('latin1');
  const isDocument = DOCUMENT.test(file) && raw.startsWith('PK');
  if (PROGRAM.test(raw) || COMPILED.test(file) || (ARCHIVE.test(raw) && !isDocument)) {
    return { file, rule: 'opaque-file' };
  }
  // Without its zero bytes, this also reads UTF-32, a tar archive, and a script with junk in it.
  const readable = raw.replaceAll('\0', '').match(/[\t -~]{6,60000}|\n/g) ?? [];
  return { file, text: readable.join(' '), binary: true };
}
