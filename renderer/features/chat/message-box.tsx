import { ArrowUp, Cpu, Square } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import type { Mode } from '#shared/domain/approval.ts';
import type { Usage } from '#shared/domain/chat.ts';
import { MAX_MESSAGE_LENGTH } from '#shared/ipc/requests/define.ts';
import { useSnapshot } from '../../connection/engine.ts';
import { useWords } from '../../i18n/words.ts';
import { changeDraft, useLayout } from '../../layout/layout-store.ts';
import { openSettings } from '../../layout/overlays.ts';
import { IconButton, QUIET_TRIGGER } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { isPlainEnter } from '../../ui/keys.ts';
import { showToast } from '../../ui/toasts.tsx';
import { AutofixSwitch } from '../autofix/autofix-switch.tsx';
import { ModeMenu } from './mode-menu.tsx';

/** The column at the foot of a chat, in line with the feed. */
export function ChatFoot({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="shrink-0 overflow-hidden scroll-gutters">
      <div className="mx-auto flex max-w-feed flex-col gap-2 px-2.5 pb-3">{children}</div>
    </div>
  );
}

const FIELD_ID = 'message-box';

/** For a control that is about to go, so that the keyboard is not left nowhere. */
export function focusMessageBox(): void {
  document.getElementById(FIELD_ID)?.focus();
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
      className={classes(QUIET_TRIGGER, 'min-w-0')}
    >
      <Cpu />
      <span className="truncate">{choice?.name ?? t('chat.chooseModel')}</span>
    </button>
  );
}

function Tokens({ usage }: { usage: Usage }): ReactNode {
  const { t, language } = useWords();
  const total = usage.inputTokens + usage.outputTokens;
  return (
    total > 0 && (
      <span
        title={t('chat.usage', { ...usage })}
        className="hidden shrink-0 px-1.5 text-sm text-faint tabular-nums @lg:inline"
      >
        {t('chat.tokens', { total: total.toLocaleString(language, { notation: 'compact', maximumFractionDigits: 1 }) })}
      </span>
    )
  );
}

interface Props {
  draftKey: string;
  mode: Mode;
  usage: Usage;
  onMode: (mode: Mode) => void;
  /** Resolves to whether the engine took the message. */
  onSend: (text: string) => Promise<boolean>;
  /** Present while the chat is at work. */
  onStop?: () => unknown;
}

export function MessageBox({ draftKey, mode, usage, onMode, onSend, onStop }: Props): ReactNode {
  const { t } = useWords();
  const draft = useLayout(({ drafts }) => drafts[draftKey] ?? '');
  const showsSwitch = useSnapshot(({ settings }) => settings.showAutofixSwitch);

  useEffect(() => {
    // A chat that comes forward by itself must not pull the focus out of a dialog or another field.
    if (!document.activeElement?.closest('input, [role="dialog"], [role="tab"]:focus-visible')) focusMessageBox();
  }, []);

  async function send(): Promise<void> {
    if (!draft.trim()) return;
    if (draft.length > MAX_MESSAGE_LENGTH)
      return showToast({ tone: 'bad', text: t('chat.tooLong', { limit: MAX_MESSAGE_LENGTH }) });
    changeDraft(draftKey, () => '');
    focusMessageBox();
    if (!(await onSend(draft))) changeDraft(draftKey, (typedSince) => [draft, typedSince].filter(Boolean).join('\n'));
  }

  return (
    <div className="@container rounded-xl border border-line-strong bg-raised shadow-card has-[textarea:focus]:border-accent-ink/70">
      <textarea
        id={FIELD_ID}
        aria-label={t('chat.message')}
        placeholder={t(onStop ? 'chat.placeholderBusy' : 'chat.placeholder')}
        value={draft}
        onChange={({ target }) => changeDraft(draftKey, () => target.value)}
        onKeyDown={(event) => {
          if (!isPlainEnter(event)) return;
          event.preventDefault();
          void send();
        }}
        className="block field-sizing-content max-h-[32vh] min-h-12 w-full resize-none px-3.5 pt-2.5 pb-1 text-prose outline-none"
      />
      <div className="flex items-center gap-1 px-2 pt-1 pb-2">
        {showsSwitch && <AutofixSwitch />}
        <ModelButton />
        <span className="flex-1" />
        <Tokens usage={usage} />
        <ModeMenu mode={mode} onChange={onMode} />
        {onStop && (
          <IconButton
            size="md"
            variant="secondary"
            icon={Square}
            label={t('chat.stop')}
            onClick={onStop}
            className="*:size-2.5! *:fill-current"
          />
        )}
        {(!onStop || draft.trim()) && (
          <IconButton
            size="md"
            variant="primary"
            icon={ArrowUp}
            label={t('chat.send')}
            shortcut="Enter"
            disabled={!draft.trim()}
            onClick={() => void send()}
          />
        )}
      </div>
    </div>
  );
}
