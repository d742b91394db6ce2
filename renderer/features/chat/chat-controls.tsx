import { Cpu } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Mode } from '#shared/domain/approval.ts';
import type { ChatSummary } from '#shared/domain/chat.ts';
import type { EngineChoice } from '#shared/domain/models.ts';
import type { RigorLevel } from '#shared/domain/rigor.ts';
import { useSnapshot } from '../../connection/engine.ts';
import { useWords } from '../../i18n/words.ts';
import { openSettings } from '../../layout/overlays.ts';
import { QUIET_TRIGGER } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { AutofixSwitch } from '../autofix/autofix-switch.tsx';
import { EnginePicker } from '../models/engine-picker.tsx';
import { UsageMeter } from '../models/usage-meter.tsx';
import { RigorMenu } from '../rigor/rigor-menu.tsx';
import { SkillPicker } from '../skills/skill-picker.tsx';
import { ModeMenu } from './mode-menu.tsx';

export interface ChatOptions {
  rigor?: RigorLevel;
  skill?: string | null;
  engine?: EngineChoice;
}

function ModelButton(): ReactNode {
  const { t } = useWords();
  const choice = useSnapshot(({ model }) => model.choice);
  return (
    <button
      type="button"
      title={choice ? `${choice.provider}/${choice.name}` : undefined}
      aria-label={choice ? t('chat.modelIs', { name: choice.name }) : undefined}
      onClick={() => openSettings('model')}
      className={classes(QUIET_TRIGGER, 'min-w-0 not-first:hidden')}
    >
      <Cpu />
      <span className="truncate">{choice?.name ?? t('chat.chooseModel')}</span>
    </button>
  );
}

interface Props {
  /** Absent until the first message has made the chat. */
  chat?: ChatSummary;
  mode: Mode;
  options: ChatOptions;
  onMode: (mode: Mode) => void;
  onOptions: (change: ChatOptions) => void;
}

/** The row under the message. */
export function ChatControls({ chat, mode, options, onMode, onOptions }: Props): ReactNode {
  const showsSwitch = useSnapshot(({ settings }) => settings.showAutofixSwitch);
  return (
    <div className="flex items-center gap-0.5 px-2 pb-2">
      {showsSwitch && <AutofixSwitch />}
      <span className="contents">
        <EnginePicker look="chat" value={options.engine} onChange={(engine) => onOptions({ engine })} />
        <ModelButton />
      </span>
      <SkillPicker value={options.skill ?? undefined} onChange={(skill) => onOptions({ skill })} />
      <span className="flex-1" />
      {chat && <UsageMeter chat={chat} />}
      <RigorMenu value={options.rigor ?? 'off'} onChange={(rigor) => onOptions({ rigor })} />
      <ModeMenu mode={mode} onChange={onMode} />
    </div>
  );
}
