import { utimesSync } from 'node:fs';

/** Files whose time says until when this process's commands ran. Whatever ends a command touches them. */
export const lastBreathFiles = new Set<string>();

export function touchLastBreathFiles(): void {
  for (const file of lastBreathFiles) {
    try {
      utimesSync(file, new Date(), new Date());
    } catch {
      // After a crash, more is then taken for the user's, and left alone.
    }
  }
}
