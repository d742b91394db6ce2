import { useEffect } from 'react';
import { chooseFolder } from '../features/projects/open-project.ts';
import { IS_MAC } from '../ui/keys.ts';
import { openSettings } from './overlays.ts';
import { toggleSide } from './sides.ts';

/** With Ctrl or Cmd. By the key's place, so that they work in a Russian layout too. */
const SHORTCUTS: Record<string, () => unknown> = {
  Comma: () => openSettings(),
  KeyO: chooseFolder,
  KeyB: () => toggleSide('left'),
  KeyJ: () => toggleSide('right'),
};

function onKeyDown(event: KeyboardEvent): void {
  const run = SHORTCUTS[event.code];
  if (!run || !(IS_MAC ? event.metaKey : event.ctrlKey) || event.shiftKey || event.altKey || event.repeat) return;
  event.preventDefault();
  run();
}

export function useShortcuts(): void {
  useEffect(() => {
    window.addEventListener('keydown', onKeyDown);
    return () => window.removeEventListener('keydown', onKeyDown);
  }, []);
}
