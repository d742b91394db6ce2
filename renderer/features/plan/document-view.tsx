import { Eye, GitCompare, Pencil } from 'lucide-react';
import { type ReactNode, Suspense, useEffect, useState } from 'react';
import { MAX_DOCUMENT_LENGTH, type PlanDocument } from '#shared/domain/plan.ts';
import { call } from '../../connection/engine.ts';
import { useQuery } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { changeDraft, useLayout } from '../../layout/layout-store.ts';
import { Button } from '../../ui/button.tsx';
import { Banner } from '../../ui/callout.tsx';
import { LoadFailure, Loading } from '../../ui/empty-state.tsx';
import { ChatLink } from '../chat/chat-link.tsx';
import { Markdown } from '../chat/feed/markdown.tsx';
import { useProject } from '../projects/project-context.tsx';
import { DocumentSaver, type SaveState } from './document-saver.ts';
import { MarkdownEditor } from './markdown-editor.tsx';

interface Target {
  projectId: string;
  chatId: string;
  document: PlanDocument;
}

interface Shown {
  text: string;
  state: SaveState;
  /** The version that the text grew from. */
  base: number;
  /** How often the text was replaced by the stored one. */
  loads: number;
}

interface Props {
  target: Target;
  stored: { text: string; version: number };
}

/** Text that is not saved is kept as a draft, so closing the tab loses nothing. */
function Document({ target, stored }: Props): ReactNode {
  const { t } = useWords();
  const key = [target.projectId, target.chatId, target.document].join('/');
  const [showsEditor, setShowsEditor] = useState(false);
  const [{ text, state, base, loads }, setShown] = useState((): Shown => {
    const draft = useLayout.getState().drafts[key] ?? stored.text;
    return { text: draft, state: draft === stored.text ? 'untouched' : 'refused', base: stored.version, loads: 0 };
  });
  const [saver] = useState(
    () =>
      new DocumentSaver({
        save: async (typed, version) => (await call('plan.save', { ...target, text: typed, version })).version,
        onState(next, typed, version) {
          changeDraft(key, () => (next === 'saved' ? '' : typed));
          setShown((now) => ({ ...now, state: next, text: typed, base: version }));
        },
      }),
  );
  const showStored = (): void =>
    setShown({ text: stored.text, state: 'untouched', base: stored.version, loads: loads + 1 });
  if ((state === 'untouched' || state === 'saved') && stored.version > base) showStored();
  useEffect(() => () => void saver.flush(), [saver]);

  function takeTheirs(): void {
    saver.discard();
    changeDraft(key, () => '');
    showStored();
  }

  const status = state === 'untouched' ? 'hint' : state;
  return (
    <>
      <div className="flex h-9 shrink-0 items-center gap-2 border-b px-2">
        <ChatLink chatId={target.chatId} />
        <span role="status" className="line-clamp-2 min-w-0 flex-1 text-sm/4 text-faint">
          {t(`plan.editor.${status}`, { limit: MAX_DOCUMENT_LENGTH })}
        </span>
        <Button size="sm" autoFocus icon={showsEditor ? Eye : Pencil} onClick={() => setShowsEditor(!showsEditor)}>
          {t(showsEditor ? 'plan.editor.preview' : 'plan.editor.edit')}
        </Button>
      </div>
      {state === 'refused' && (
        <Banner role="alert" tone="accent" icon={GitCompare} text={t('plan.editor.conflict')}>
          <div className="flex gap-2">
            <Button size="sm" onClick={() => saver.typed(text, stored.version)}>
              {t('plan.editor.keepMine')}
            </Button>
            <Button size="sm" onClick={takeTheirs}>
              {t('plan.editor.takeTheirs')}
            </Button>
          </div>
        </Banner>
      )}
      {showsEditor ? (
        <Suspense fallback={<Loading />}>
          <MarkdownEditor
            key={loads}
            label={t(`plan.document.${target.document}`)}
            text={text}
            onChange={(typed) => saver.typed(typed, base)}
          />
        </Suspense>
      ) : (
        <article tabIndex={0} className="min-h-0 flex-1 overflow-y-auto -outline-offset-2">
          <div className="mx-auto max-w-feed px-5 py-6">
            <Markdown text={text} />
          </div>
        </article>
      )}
    </>
  );
}

export function DocumentView({ chatId, document }: Omit<Target, 'projectId'>): ReactNode {
  const { id: projectId, chats } = useProject();
  const target = { projectId, chatId, document };
  const version = chats.find(({ id }) => id === chatId)?.plan?.documents[document];
  const { value, failure, reload } = useQuery('plan.read', target, String(version));
  if (failure) return <LoadFailure failure={failure} onRetry={reload} />;
  return value ? <Document target={target} stored={value} /> : <Loading />;
}
