import { ArrowUp, Square } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { MAX_MESSAGE_LENGTH } from '#shared/ipc/requests/define.ts';
import { useWords } from '../../i18n/words.ts';
import { changeDraft, useLayout } from '../../layout/layout-store.ts';
import { IconButton } from '../../ui/button.tsx';
import { isPlainEnter } from '../../ui/keys.ts';
import { showToast } from '../../ui/toasts.tsx';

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

interface Props {
  draftKey: string;
  /** The chat's controls. */
  children: ReactNode;
  /** Resolves to whether the engine took the message. */
  onSend: (text: string) => Promise<boolean>;
  /** Present while the chat is at work. */
  onStop?: () => unknown;
}

export function MessageBox({ draftKey, onSend, onStop, children }: Props): ReactNode {
  const { t } = useWords();
  const draft = useLayout(({ drafts }) => drafts[draftKey] ?? '');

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
        {children}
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
