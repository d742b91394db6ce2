import type { ReactNode } from 'react';
import type { Mode } from '#shared/domain/approval.ts';
import type { ChatSummary } from '#shared/domain/chat.ts';
import type { EngineChoice } from '#shared/domain/models.ts';
import type { RigorLevel } from '#shared/domain/rigor.ts';
import { useSnapshot } from '../../connection/engine.ts';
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

interface Props {
  /** Absent until the first message has made the chat. */
  chat?: ChatSummary;
  mode: Mode;
  options: ChatOptions;
  onMode: (mode: Mode) => void;
  onOptions: (change: ChatOptions) => void;
}

/** The row under the message. When its two halves do not fit side by side, the second takes a line of its own. */
export function ChatControls({ chat, mode, options, onMode, onOptions }: Props): ReactNode {
  const showsSwitch = useSnapshot(({ settings }) => settings.showAutofixSwitch);
  return (
    <div className="flex flex-wrap gap-y-1 px-2 pb-2">
      <div className="flex min-w-0 flex-1 basis-60 items-center gap-0.5">
        {showsSwitch && <AutofixSwitch />}
        <EnginePicker look="chat" value={options.engine} onChange={(engine) => onOptions({ engine })} />
        <SkillPicker value={options.skill ?? undefined} onChange={(skill) => onOptions({ skill })} />
      </div>
      <div className="ml-auto flex items-center gap-0.5">
        {chat && <UsageMeter chat={chat} />}
        <RigorMenu value={options.rigor ?? 'off'} onChange={(rigor) => onOptions({ rigor })} />
        <ModeMenu mode={mode} onChange={onMode} />
      </div>
    </div>
  );
}
