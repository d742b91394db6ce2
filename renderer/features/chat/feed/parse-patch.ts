export interface PatchLine {
  kind: 'context' | 'added' | 'removed' | 'gap';
  text: string;
  /** In the new file, or for a removed line in the old one. */
  number?: number;
}

const HUNK_HEADER = /^@@ -(\d+)(?:,\d+)? \+(\d+)/;

/** The lines of a unified diff's hunks, with a gap between one hunk and the next. */
export function parsePatch(patch: string): PatchLine[] {
  const lines: PatchLine[] = [];
  let [before, after] = [0, 0];
  for (const line of patch.split(/\r?\n/)) {
    const header = HUNK_HEADER.exec(line);
    const text = line.slice(1);
    if (header) {
      [before, after] = [Number(header[1]), Number(header[2])];
      if (lines.length > 0) lines.push({ kind: 'gap', text: '' });
    } else if (line.startsWith('+')) {
      lines.push({ kind: 'added', text, number: after++ });
    } else if (line.startsWith('-')) {
      lines.push({ kind: 'removed', text, number: before++ });
    } else if (line.startsWith(' ')) {
      before += 1;
      lines.push({ kind: 'context', text, number: after++ });
    }
  }
  return lines;
}
