import { FileText } from 'lucide-react';
import { type ComponentProps, type KeyboardEvent, type ReactNode, type RefObject, useId, useState } from 'react';
import { flushSync } from 'react-dom';
import { useQuery } from '../../../connection/request.ts';
import { useWords } from '../../../i18n/words.ts';
import { FilePath } from '../../../ui/file-path.tsx';
import { isComposing, isPlainEnter } from '../../../ui/keys.ts';
import { useProjectId } from '../../projects/project-context.tsx';
import { completeMention, mentionAt } from './mention.ts';

const FILES_OFFERED = 7;

interface Mentions {
  list: ReactNode;
  fieldProps: ComponentProps<'textarea'>;
  /** To be called whenever the field's text changes. */
  follow: () => void;
  /** Whether the list took the key. */
  takeKey: (event: KeyboardEvent) => boolean;
}

/** Offers the project's files while an `@` mention is being typed. The focus stays in the field. */
export function useMentions(
  field: RefObject<HTMLTextAreaElement | null>,
  text: string,
  setText: (text: string) => void,
): Mentions {
  const { t, failure: describe } = useWords();
  const projectId = useProjectId();
  const listId = useId();
  const [caret, setCaret] = useState(0);
  const [dismissedAt, setDismissedAt] = useState<number>();
  const [chosen, setChosen] = useState<string>();
  const typed = mentionAt(text, Math.min(caret, text.length));
  const mention = typed?.start === dismissedAt ? undefined : typed;
  const { value: found, failure } = useQuery('file.find', mention ? { projectId, query: mention.query } : null);
  const files = found?.slice(0, FILES_OFFERED) ?? [];
  const active = Math.max(0, files.indexOf(chosen ?? ''));
  if (!typed && dismissedAt !== undefined) setDismissedAt(undefined);

  function readCaret(): void {
    const { selectionStart = 0, selectionEnd } = field.current ?? {};
    setCaret(selectionStart === selectionEnd ? selectionStart : 0);
  }

  function pick(path: string): void {
    if (!mention) return;
    const done = completeMention(text, mention, path);
    flushSync(() => setText(done.text));
    field.current?.setSelectionRange(done.caret, done.caret);
    setCaret(done.caret);
  }

  function takeKey(event: KeyboardEvent): boolean {
    if (!mention || isComposing(event)) return false;
    const path = files[active];
    const { key, shiftKey } = event;
    if (key === 'Escape') setDismissedAt(mention.start);
    else if (path === undefined) return false;
    else if (key === 'ArrowDown' || key === 'ArrowUp')
      setChosen(files.at((active + (key === 'ArrowUp' ? -1 : 1)) % files.length));
    // With the whole path typed there is nothing to complete, and Enter sends.
    else if ((key === 'Tab' && !shiftKey) || (isPlainEnter(event) && path !== mention.query)) pick(path);
    else return false;
    event.preventDefault();
    return true;
  }

  const list =
    files.length > 0 ? (
      <div id={listId} role="listbox" aria-label={t('chat.mentions.files')} className="border-b p-1">
        {files.map((path, index) => (
          <div
            key={path}
            id={`${listId}-${index}`}
            role="option"
            aria-selected={index === active}
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => pick(path)}
            className="flex h-7 cursor-default items-center gap-2 rounded-lg px-2.5 hover:bg-hover aria-selected:bg-selected"
          >
            <FileText className="text-faint" />
            <FilePath path={path} />
          </div>
        ))}
      </div>
    ) : (
      (found ?? failure) && (
        <p role="status" className="border-b px-3.5 py-2 text-sm text-faint">
          {failure ? describe(failure) : t('chat.mentions.none')}
        </p>
      )
    );

  return {
    list,
    fieldProps: {
      'aria-autocomplete': 'list',
      'aria-controls': files.length > 0 ? listId : undefined,
      'aria-activedescendant': files.length > 0 ? `${listId}-${active}` : undefined,
      onSelect: readCaret,
      onFocus: readCaret,
      onBlur: () => setCaret(0),
    },
    follow() {
      setChosen(undefined);
      readCaret();
    },
    takeKey,
  };
}
