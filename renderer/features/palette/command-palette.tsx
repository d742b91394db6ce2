import { Dialog } from '@base-ui/react/dialog';
import { FileCode, Search } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import type { ProjectView } from '#shared/domain/project.ts';
import { useSnapshot } from '../../connection/engine.ts';
import { useQuery } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { openTab } from '../../layout/navigation.ts';
import { useOverlays } from '../../layout/overlays.ts';
import { IS_MAC, isPlainEnter, shortcutLabel } from '../../ui/keys.ts';
import { holdsEveryWord } from '../../ui/matching.ts';
import { allCommands, type Command, type Shortcut } from './commands.ts';

const MOST_SHOWN = 50;
const FILES_SHOWN = 8;
const KEY_NAMES: Record<string, string> = { Comma: ',', Period: '.' };

function labelOf({ code, shift }: Shortcut): string {
  const key = KEY_NAMES[code] ?? code.replace('Key', '');
  return shortcutLabel(shift ? `${IS_MAC ? '⇧' : 'Shift+'}${key}` : key);
}

function useMatches(project: ProjectView | undefined, query: string): Command[] {
  const words = useWords();
  const snapshot = useSnapshot((all) => all);
  const { value: files = [] } = useQuery(
    'file.find',
    project && query.trim() ? { projectId: project.id, query } : null,
  );
  const fileCommands = files.slice(0, FILES_SHOWN).map((path) => ({
    title: path,
    icon: FileCode,
    kind: words.t('palette.kind.file'),
    run: () => project && openTab(project.id, { kind: 'file', path }),
  }));
  const commands = allCommands(snapshot, project, words).filter(({ title }) => holdsEveryWord(title, query));
  return [...commands.slice(0, MOST_SHOWN), ...fileCommands];
}

export function CommandPalette({ project }: { project?: ProjectView }): ReactNode {
  const { t } = useWords();
  const id = useId();
  const [query, setQuery] = useState('');
  const [wanted, setWanted] = useState(0);
  const matches = useMatches(project, query);
  const active = Math.min(wanted, matches.length - 1);
  const close = (): void => useOverlays.setState({ palette: false });

  function run(command: Command | undefined): void {
    if (!command) return;
    close();
    // After the dialog has gone, or it would keep the focus from what the command brings up.
    setTimeout(command.run);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && matches.length > 0) {
      const next = (active + step + matches.length) % matches.length;
      setWanted(next);
      document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: 'nearest' });
    } else if (isPlainEnter(event)) run(matches[active]);
    else return;
    event.preventDefault();
  }

  return (
    <Dialog.Root open onOpenChange={close}>
      <Dialog.Portal>
        <Dialog.Backdrop className="fixed inset-0 bg-scrim" />
        <Dialog.Viewport className="fixed inset-0 flex items-start justify-center p-3 pt-[12vh]">
          <Dialog.Popup
            aria-label={t('palette.title')}
            className="popup flex max-h-[min(26.75rem,100%)] w-full max-w-140 flex-col overflow-hidden rounded-xl"
          >
            <div className="flex shrink-0 items-center gap-2.5 border-b px-3.5">
              <Search className="size-4 text-faint" />
              <input
                role="combobox"
                aria-expanded
                aria-controls={id}
                aria-activedescendant={active < 0 ? undefined : `${id}-${active}`}
                aria-label={t('palette.placeholder')}
                placeholder={t('palette.placeholder')}
                spellCheck={false}
                maxLength={500}
                value={query}
                onChange={({ target }) => {
                  setQuery(target.value);
                  setWanted(0);
                }}
                onKeyDown={onKeyDown}
                className="h-11 min-w-0 flex-1 text-prose outline-none"
              />
            </div>
            <div id={id} role="listbox" aria-label={t('palette.title')} className="overflow-y-auto p-1 empty:hidden">
              {matches.map((command, index) => (
                <div
                  key={index}
                  id={`${id}-${index}`}
                  role="option"
                  tabIndex={-1}
                  aria-selected={index === active}
                  onMouseMove={() => setWanted(index)}
                  onClick={() => run(command)}
                  onKeyDown={onKeyDown}
                  className="flex h-8 cursor-default scroll-my-1 items-center gap-2.5 rounded-md px-2.5 outline-none aria-selected:bg-selected"
                >
                  <command.icon className="text-muted" />
                  <span className="flex-1 truncate">{command.title}</span>
                  <span className="text-sm text-muted">
                    {command.shortcut ? labelOf(command.shortcut) : command.kind}
                  </span>
                </div>
              ))}
            </div>
            {matches.length === 0 && (
              <p role="status" className="p-5 text-center text-muted">
                {t('palette.nothing')}
              </p>
            )}
          </Dialog.Popup>
        </Dialog.Viewport>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
