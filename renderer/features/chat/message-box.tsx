import { ArrowUp, ImagePlus, Square } from 'lucide-react';
import { type ClipboardEvent, type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { MAX_MESSAGE_LENGTH } from '#shared/ipc/requests/define.ts';
import { useWords } from '../../i18n/words.ts';
import { changeDraft, useLayout } from '../../layout/layout-store.ts';
import { IconButton } from '../../ui/button.tsx';
import { ErrorBoundary } from '../../ui/error-boundary.tsx';
import { isComposing, isPlainEnter } from '../../ui/keys.ts';
import { showToast } from '../../ui/toasts.tsx';
import { useDroppedFiles } from '../projects/drop-zone.tsx';
import { AttachmentList } from './compose/attachment-list.tsx';
import { attachFiles, changeAttachments, useAttachments } from './compose/attachments.ts';
import { useMentions } from './compose/use-mentions.tsx';

/** The column at the foot of a chat, in line with the feed. When room is short the `cards` give way, then scroll. */
export function ChatFoot({ cards, children }: { cards?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="flex min-h-0 flex-col overflow-hidden scroll-gutters">
      <div className="mx-auto flex min-h-0 w-full max-w-feed flex-col gap-2 px-2.5 pb-3">
        <div className="-m-1 flex min-h-0 flex-col gap-2 overflow-y-auto p-1 empty:hidden">{cards}</div>
        {children}
      </div>
    </div>
  );
}

const FIELD_ID = 'message-box';

/** For a control that is about to go, so that the keyboard is not left nowhere. */
export function focusMessageBox(): void {
  document.getElementById(FIELD_ID)?.focus();
}

export interface Outgoing {
  text: string;
  /** In base64. */
  images: string[];
}

interface Props {
  draftKey: string;
  /** What the up arrow brings back into an empty box. */
  lastMessage?: string;
  /** Resolves to whether the engine took the message. */
  onSend: (message: Outgoing) => Promise<boolean>;
  /** Present while the chat is at work. */
  onStop?: () => unknown;
  /** The chat's controls. */
  children: ReactNode;
}

export function MessageBox({ draftKey, lastMessage, onSend, onStop, children }: Props): ReactNode {
  const { t } = useWords();
  const box = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const draft = useLayout(({ drafts }) => drafts[draftKey] ?? '');
  const setDraft = (text: string) => changeDraft(draftKey, () => text);
  const images = useAttachments(draftKey);
  const mentions = useMentions(field, draft, setDraft);
  const dropping = useDroppedFiles(box, attach);
  const hasContent = draft.trim() !== '' || images.length > 0;
  const canSend = hasContent && images.every(({ url }) => url);

  useEffect(() => {
    // A chat that comes forward by itself must not pull the focus out of a dialog or another field.
    if (!document.activeElement?.closest('input, [role="dialog"], [role="tab"]:focus-visible')) focusMessageBox();
  }, []);

  function attach(files: File[]): void {
    void attachFiles(draftKey, files);
    focusMessageBox();
  }

  async function send(): Promise<void> {
    if (!canSend) return;
    if (draft.length > MAX_MESSAGE_LENGTH)
      return showToast({ tone: 'bad', text: t('chat.tooLong', { limit: MAX_MESSAGE_LENGTH }) });
    setDraft('');
    changeAttachments(draftKey, () => []);
    focusMessageBox();
    if (await onSend({ text: draft, images: images.map(({ url = '' }) => url.slice(url.indexOf(',') + 1)) })) return;
    changeDraft(draftKey, (typedSince) => [draft, typedSince].filter(Boolean).join('\n'));
    changeAttachments(draftKey, (addedSince) => [...images, ...addedSince]);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (mentions.takeKey(event)) return;
    if (isPlainEnter(event)) void send();
    else if (event.key === 'ArrowUp' && draft === '' && lastMessage && !isComposing(event)) setDraft(lastMessage);
    else return;
    event.preventDefault();
  }

  function onPaste(event: ClipboardEvent): void {
    const { files, types } = event.clipboardData;
    // Office programs put a picture of the copied text beside the text itself.
    if (files.length === 0 || (types.includes('text/html') && types.includes('text/plain'))) return;
    event.preventDefault();
    attach(Array.from(files));
  }

  return (
    <div
      ref={box}
      className="@container relative shrink-0 rounded-xl border border-line-strong bg-raised shadow-card has-[textarea:focus]:border-accent-ink/70"
    >
      {mentions.list}
      <AttachmentList
        images={images}
        onRemove={(removed) => {
          changeAttachments(draftKey, (held) => held.filter(({ id }) => id !== removed));
          focusMessageBox();
        }}
      />
      <div className="flex items-end gap-1 pr-2">
        <textarea
          {...mentions.fieldProps}
          ref={field}
          id={FIELD_ID}
          aria-label={t('chat.message')}
          placeholder={t(onStop ? 'chat.placeholderBusy' : 'chat.placeholder')}
          value={draft}
          onChange={({ target }) => {
            setDraft(target.value);
            mentions.follow();
          }}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
          className="block field-sizing-content max-h-[32vh] min-h-11 min-w-0 flex-1 resize-none py-2.75 pl-3.5 text-prose outline-none"
        />
        <div className="flex gap-1 pb-2">
          <IconButton size="md" icon={ImagePlus} label={t('chat.images.add')} onClick={() => picker.current?.click()} />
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
          {(!onStop || hasContent) && (
            <IconButton
              size="md"
              variant="primary"
              icon={ArrowUp}
              label={t('chat.send')}
              shortcut="Enter"
              disabled={!canSend}
              onClick={() => void send()}
            />
          )}
        </div>
      </div>
      <ErrorBoundary>{children}</ErrorBoundary>
      <input
        ref={picker}
        hidden
        multiple
        type="file"
        accept="image/*"
        onChange={({ target }) => {
          attach(Array.from(target.files ?? []));
          target.value = '';
        }}
      />
      {dropping && (
        <p className="pointer-events-none absolute -inset-px flex items-center justify-center gap-2 rounded-xl border-2 border-dashed border-accent-ink bg-accent-soft font-medium">
          <ImagePlus className="size-4 text-accent-ink" />
          {t('chat.images.drop')}
        </p>
      )}
    </div>
  );
}
