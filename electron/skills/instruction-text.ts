import { digest } from '../platform/content-hash.ts';
import type { InstructionFile } from './instruction-files.ts';

/** In characters. */
export const LIMITS = {
  atStart: { file: 40_000, total: 120_000 },
  /** These go with a tool's result, which has a limit of its own. */
  afterCall: { file: 30_000, total: 30_000 },
};

const WHY = {
  outside: 'Not loaded: it lies outside the project. If you need it, use read_file, which asks the user.',
  protected: 'Not loaded: it is a protected file. If you need it, use read_file, which asks the user.',
  unreadable: 'Not loaded: it is not text, or is over 1 MB.',
  tooLong: 'Cut here for its length. Read the rest with read_file.',
};

export interface PresentedFile extends InstructionFile {
  /** What the model gets. */
  block: string;
}

/** A chat whose log holds this has been given this very text. */
export function openingTag({ file, text }: InstructionFile): string {
  return `<instructions file=${JSON.stringify(file)} version="${digest(text).slice(0, 6)}">`;
}

export function presentFiles(
  files: readonly InstructionFile[],
  limits: { file: number; total: number },
): PresentedFile[] {
  let left = limits.total;
  return files.map((file) => {
    const text = file.text.slice(0, Math.min(limits.file, left)).toWellFormed();
    left -= text.length;
    const omitted = text.length < file.text.length ? 'tooLong' : file.omitted;
    const lines = [openingTag(file), text, omitted && `[${WHY[omitted]}]`, '</instructions>'];
    return { ...file, omitted, block: lines.filter(Boolean).join('\n') };
  });
}
