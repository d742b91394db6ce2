import type { KeyboardEvent } from 'react';

/** Enter on its own, and not the Enter that picks a candidate of an input method (Safari tells only by the code 229). */
export function isPlainEnter(event: KeyboardEvent): boolean {
  return event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing && event.keyCode !== 229;
}

export const IS_MAC: boolean = navigator.userAgent.includes('Mac');

export function shortcutLabel(key: string): string {
  return IS_MAC ? `⌘${key}` : `Ctrl+${key}`;
}
