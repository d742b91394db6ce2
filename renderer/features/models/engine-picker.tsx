import { Popover } from '@base-ui/react/popover';
import { ChevronDown, ChevronsUpDown, Settings2, SquareTerminal } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { toFailure } from '#shared/domain/failure.ts';
import { type EngineChoice, isAgent } from '#shared/domain/models.ts';
import { useQuery } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { openSettings } from '../../layout/overlays.ts';
import { baseName } from '../../ui/base-name.ts';
import { QUIET_TRIGGER } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { TRIGGER_CHEVRON } from '../../ui/menu.tsx';
import { showFailure } from '../../ui/toasts.tsx';
import { AgentCommandDialog } from './agent-command-dialog.tsx';
import { ENGINE_ICONS, EngineOptions } from './engine-options.tsx';
import { engineName, makeDefault, useEngineInForce } from './engines.ts';

const FIELD =
  'flex h-7.5 w-full min-w-0 items-center gap-2 rounded-md border border-line-strong bg-canvas px-2.5 -outline-offset-1';
const ACTION = 'flex h-7 w-full items-center gap-2 rounded-md px-2 text-muted hover:bg-hover hover:text-ink';

/** Cut at its end, a command would show only the folder that its program is in. */
function withoutFolders(command: string): string {
  return command.split(' ').map(baseName).join(' ');
}

interface Props {
  /** Absent: the one in force. */
  value?: EngineChoice;
  onChange: (choice: EngineChoice) => void;
  /** With it, `emptyLabel` is offered in the list too. */
  onClear?: () => void;
  /**
   * `chat`: the quiet trigger under the message box, whose choice becomes the default too. `setting`: a field that
   * reads `emptyLabel` with no value.
   */
  look: 'chat' | 'setting';
  /** Names the field for a screen reader. */
  label?: string;
  emptyLabel?: string;
}

export function EnginePicker({ value, onChange, onClear, look, label, emptyLabel }: Props): ReactNode {
  const { t } = useWords();
  const [shown, setShown] = useState<'list' | 'command'>();
  const inForce = useEngineInForce();
  const inChat = look === 'chat';
  const current = value ?? (inChat ? inForce : undefined);
  const agent = current && isAgent(current) ? current : undefined;
  const presets = useQuery('agent.list', agent?.agent === 'preset' ? {} : null).value;
  const name = current ? engineName(current, presets) : (emptyLabel ?? t('models.picker.choose'));
  const spoken = current ? t(agent ? 'models.picker.agentIs' : 'models.picker.modelIs', { name }) : name;
  const Icon = ENGINE_ICONS[agent?.agent ?? 'model'];

  const closing = (action: () => void) => (): void => {
    setShown(undefined);
    action();
  };
  function choose(choice: EngineChoice): void {
    setShown(undefined);
    onChange(choice);
    if (inChat) makeDefault(choice).catch((error: unknown) => showFailure(toFailure(error)));
  }

  return (
    <>
      <Popover.Root open={shown === 'list'} onOpenChange={(open) => setShown(open ? 'list' : undefined)}>
        <Popover.Trigger
          title={name}
          aria-label={label ? `${label}: ${name}` : spoken}
          className={inChat ? classes(QUIET_TRIGGER, 'max-w-56 min-w-0') : FIELD}
        >
          {(inChat || current) && <Icon className={inChat ? undefined : 'text-muted'} />}
          <span className="flex-1 truncate text-left">
            {agent && agent.agent !== 'preset' ? withoutFolders(name) : name}
          </span>
          {inChat ? <ChevronDown className={TRIGGER_CHEVRON} /> : <ChevronsUpDown className="text-faint" />}
        </Popover.Trigger>
        <Popover.Portal>
          <Popover.Positioner side={inChat ? 'top' : 'bottom'} align="start" sideOffset={6} collisionPadding={8}>
            <Popover.Popup
              aria-label={t('models.picker.choose')}
              className="popup flex max-h-[min(28rem,var(--available-height))] w-84 max-w-(--available-width) flex-col overflow-hidden"
            >
              <EngineOptions
                current={current}
                onChoose={choose}
                clear={onClear && emptyLabel ? { label: emptyLabel, choose: closing(onClear) } : undefined}
              />
              <div className="shrink-0 border-t p-1">
                <button type="button" className={ACTION} onClick={() => setShown('command')}>
                  <SquareTerminal />
                  {t('models.picker.command')}
                </button>
                <button type="button" className={ACTION} onClick={closing(() => openSettings('model'))}>
                  <Settings2 />
                  {t('models.open')}
                </button>
              </div>
            </Popover.Popup>
          </Popover.Positioner>
        </Popover.Portal>
      </Popover.Root>
      {shown === 'command' && (
        <AgentCommandDialog
          initial={agent?.agent === 'preset' ? undefined : agent}
          onChoose={choose}
          onClose={() => setShown(undefined)}
        />
      )}
    </>
  );
}
