import type { KeyboardEvent } from 'react';

/** The key is an input method's, which picks or drops a candidate with it. Safari tells only by the code 229. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.nativeEvent.isComposing || event.keyCode === 229;
}

/** Enter on its own, and not the Enter that picks a candidate of an input method. */
export function isPlainEnter(event: KeyboardEvent): boolean {
  return event.key === 'Enter' && !event.shiftKey && !isComposing(event);
}

export const IS_MAC: boolean = navigator.userAgent.includes('Mac');

export function shortcutLabel(key: string): string {
  return IS_MAC ? `⌘${key}` : `Ctrl+${key}`;
}
