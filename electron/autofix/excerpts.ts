import type { SeenFiles } from '#shared/domain/chat.ts';
import type { Diagnostic } from '#shared/domain/diagnostics.ts';
import { judgePath } from '../permissions/judge-path.ts';
import { decodeText } from '../platform/text-file.ts';
import { numberedLines } from '../tools/numbered-lines.ts';
import { readDiskFile } from '../workspace/disk.ts';

const LINES_AROUND = 8;
/** A file this short is quoted whole. */
const SHORT_FILE_LINES = 40;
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

/** The source around each problem. A build's output can name any file, so it obeys what reading obeys. */
export async function readExcerpts(root: string, problems: readonly Diagnostic[]): Promise<Excerpts> {
  const excerpts: Excerpts = { files: [], seen: {} };
  let room = MAX_TOTAL_LENGTH;
  for (const [file, inFile] of [...Map.groupBy(problems, ({ file }) => file)].slice(0, MAX_FILES)) {
    const judged = file === undefined ? undefined : await judgePath(root, file).catch(() => undefined);
    if (judged?.relative === undefined || judged.protected) continue;
    const onDisk = await readDiskFile(judged.absolute).catch(() => null);
    const decoded = onDisk && onDisk !== 'other' ? await decodeText(onDisk.content) : undefined;
    if (!decoded || !onDisk || onDisk === 'other') continue;

    const lines = decoded.text.replace(/\r?\n$/, '').split(/\r?\n/);
    const parts: string[] = [];
    for (const [start, end] of rangesAround(
      inFile.flatMap(({ line }) => line ?? []),
      lines.length,
    )) {
      const shown = lines
        .slice(start, end)
        .map((line) => (line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line));
      const part = numberedLines(shown, start + 1).toWellFormed();
      if (part.length > room) break;
      room -= part.length;
      parts.push(part);
    }
    if (parts.length === 0) continue;
    excerpts.files.push({ path: judged.relative, text: parts.join('\n…\n') });
    excerpts.seen[judged.absolute] = onDisk.hash;
  }
  return excerpts;
}
