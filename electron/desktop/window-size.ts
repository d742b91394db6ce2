import { readFileSync, writeFileSync } from 'node:fs';
import { z } from 'zod';

/** Narrow enough to dock beside an editor. */
export const MINIMUM_SIZE = { minWidth: 480, minHeight: 420 };

/** No position: under Wayland a window cannot place itself, and elsewhere its screen may be gone. */
const sizeSchema = z.object({ width: z.int().positive(), height: z.int().positive(), maximized: z.boolean() });
export type WindowSize = z.infer<typeof sizeSchema>;

const DEFAULT_SIZE: WindowSize = { width: 1360, height: 860, maximized: false };

export function loadWindowSize(file: string): WindowSize {
  try {
    return sizeSchema.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch {
    return DEFAULT_SIZE;
  }
}

export function saveWindowSize(file: string, size: WindowSize): void {
  try {
    writeFileSync(file, JSON.stringify(size));
  } catch {
    // A full disk must not keep the window from closing.
  }
}
