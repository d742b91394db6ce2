import type { KeyboardEvent } from 'react';
import { isComposing } from './keys.ts';

/** Moves the focus among the elements marked `data-row` inside the one that has this handler. */
export function moveByArrows(event: KeyboardEvent<HTMLElement>): HTMLElement | undefined {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || isComposing(event)) return undefined;
  const rows = [...event.currentTarget.querySelectorAll<HTMLElement>('[data-row]')];
  const from = rows.indexOf(event.target as HTMLElement);
  const next = from === -1 ? undefined : rows[from + step];
  if (next) event.preventDefault();
  next?.focus();
  return next;
}

/** The same, for a list in which the focused row is the one that is shown. */
export function pickByArrows(event: KeyboardEvent<HTMLElement>): void {
  moveByArrows(event)?.click();
}
