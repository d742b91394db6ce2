import { useEffect, useEffectEvent } from 'react';
import type { ProjectView } from '#shared/domain/project.ts';
import { mainCommands } from '../features/palette/commands.ts';
import { currentWords } from '../i18n/words.ts';
import { IS_MAC } from '../ui/keys.ts';
import { togglePalette } from './overlays.ts';

export function useShortcuts(project: ProjectView | undefined): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!(IS_MAC ? event.metaKey : event.ctrlKey) || event.altKey || event.repeat || event.defaultPrevented) return;
    const { code, shiftKey } = event;
    const command = mainCommands(project, currentWords()).find(
      ({ shortcut }) => shortcut?.code === code && (shortcut.shift ?? false) === shiftKey,
    );
    const run = code === (shiftKey ? 'KeyP' : 'KeyK') ? togglePalette : command?.run;
    if (!run) return;
    event.preventDefault();
    run();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    window.addEventListener('keydown', listener);
    return () => window.removeEventListener('keydown', listener);
  }, []);
}
