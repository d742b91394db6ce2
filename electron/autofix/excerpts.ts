import type { SeenFiles } from '#shared/domain/chat.ts';
import type { Diagnostic } from '#shared/domain/diagnostics.ts';
import { judgePath } from '../permissions/judge-path.ts';
import { decodeText } from '../platform/text-file.ts';
import { numberedLines } from '../tools/numbered-lines.ts';
import { readDiskFile } from '../workspace/disk.ts';
import { placesOfTestedFile } from './tested-file.ts';

const LINES_AROUND = 8;
/** A file this short is quoted whole. */
const SHORT_FILE_LINES = 40;
const MAX_TESTED_LINES = 120;
const MAX_LINE_LENGTH = 300;
const MAX_TOTAL_LENGTH = 16_000;
const MAX_FILES = 20;

export interface Excerpts {
  files: { path: string; text: string }[];
  seen: SeenFiles;
}

/** Ranges of zero-based lines, the end left out, with those that touch joined. */
function rangesAround(lines: number[], length: number): [number, number][] {
  if (length <= SHORT_FILE_LINES) return [[0, length]];
  const ranges: [number, number][] = [];
  for (const line of lines.filter((number) => number <= length).sort((a, b) => a - b)) {
    const [start, end] = [Math.max(0, line - 1 - LINES_AROUND), Math.min(length, line + LINES_AROUND)];
    const last = ranges.at(-1);
    if (last && start <= last[1]) last[1] = end;
    else ranges.push([start, end]);
  }
  return ranges;
}

interface Source {
  path: string;
  absolute: string;
  hash: string;
  lines: string[];
}

/** A build's output can name any file, so this obeys what reading obeys. */
async function readSource(root: string, file: string): Promise<Source | undefined> {
  const judged = await judgePath(root, file).catch(() => undefined);
  if (judged?.relative === undefined || judged.protected) return undefined;
  const onDisk = await readDiskFile(judged.absolute).catch(() => null);
  if (!onDisk || onDisk === 'other') return undefined;
  const lines = (await decodeText(onDisk.content))?.text.replace(/\r?\n$/, '').split(/\r?\n/);
  return lines && { path: judged.relative, absolute: judged.absolute, hash: onDisk.hash, lines };
}

async function readTestedFile(root: string, testFile: string): Promise<Source | undefined> {
  for (const place of placesOfTestedFile(testFile)) {
    const source = await readSource(root, place);
    if (source) return source;
  }
  return undefined;
}

/** The source around each problem. A failing test points at itself, so the file that it tests comes too, if short. */
export async function readExcerpts(root: string, problems: readonly Diagnostic[]): Promise<Excerpts> {
  const excerpts: Excerpts = { files: [], seen: {} };
  let room = MAX_TOTAL_LENGTH;
  const quote = ({ path, absolute, hash, lines }: Source, ranges: [number, number][]): void => {
    const parts: string[] = [];
    for (const [start, end] of ranges) {
      const shown = lines
        .slice(start, end)
        .map((line) => (line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line));
      const part = numberedLines(shown, start + 1).toWellFormed();
      if (part.length > room) break;
      room -= part.length;
      parts.push(part);
    }
    if (parts.length === 0) return;
    excerpts.files.push({ path, text: parts.join('\n…\n') });
    excerpts.seen[absolute] = hash;
  };

  const failingTests: string[] = [];
  for (const [file, inFile] of [...Map.groupBy(problems, ({ file }) => file)].slice(0, MAX_FILES)) {
    const source = file === undefined ? undefined : await readSource(root, file);
    if (!source) continue;
    const lines = inFile.flatMap(({ line }) => line ?? []);
    quote(source, rangesAround(lines, source.lines.length));
    if (inFile.some(({ test }) => test !== undefined)) failingTests.push(source.path);
  }
  for (const testFile of failingTests) {
    const tested = await readTestedFile(root, testFile);
    if (!tested || tested.absolute in excerpts.seen || tested.lines.length > MAX_TESTED_LINES) continue;
    quote(tested, [[0, tested.lines.length]]);
  }
  return excerpts;
}
