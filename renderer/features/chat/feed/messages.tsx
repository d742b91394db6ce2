import { Brain, FileCode, ScrollText, Split, Wrench } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { ImageRef } from '#shared/domain/images.ts';
import { useWords } from '../../../i18n/words.ts';
import { Chevron } from '../../../ui/chevron.tsx';
import { classes } from '../../../ui/classes.ts';
import { CopyButton } from '../../../ui/copy-button.tsx';
import { InlineCode } from '../../../ui/inline-code.tsx';
import { Code } from './code-block.tsx';
import { useFold } from './folds.ts';
import { Markdown } from './markdown.tsx';
import { splitMessage } from './split-message.ts';
import { StoredImages } from './stored-images.tsx';

const BUILD_LOG = 'build.log';
/** In lines. What autofix quotes is there for the model. */
const LONGEST_UNFOLDED = { user: 10, agent: 0, autofix: 0 };

type Author = 'user' | 'autofix' | 'agent';

function NamedBlock({ id, from, info, code }: { from: Author; id: string; info: string; code: string }): ReactNode {
  const { t } = useWords();
  const count = code.split('\n').length;
  const isLog = info === BUILD_LOG;
  const [open, toggle] = useFold(id, isLog || count <= LONGEST_UNFOLDED[from]);
  const name = info || t('feed.code');
  const Icon = isLog ? ScrollText : FileCode;
  return (
    <figure aria-label={name} className="group overflow-hidden rounded-lg border bg-canvas">
      <div className="flex items-center pr-1">
        <button
          type="button"
          aria-expanded={open}
          onClick={toggle}
          className="flex h-7.5 min-w-0 flex-1 items-center gap-2 rounded-lg px-3 text-sm"
        >
          <Icon className="text-faint" />
          <span title={name} className="truncate-start font-mono font-medium">
            <bdi>{name}</bdi>
          </span>
          <span className="shrink-0 text-faint">{t('feed.lines', { count })}</span>
          <Chevron open={open} />
        </button>
        <CopyButton text={code} />
      </div>
      {open && (
        <Code
          code={code}
          language={isLog ? undefined : info.split(/\s/)[0]}
          wrap={isLog}
          className="max-h-64 border-t"
        />
      )}
    </figure>
  );
}

function TypedText({ text }: { text: string }): ReactNode {
  return (
    <div className="prose whitespace-pre-wrap">
      <p>
        <InlineCode text={text} />
      </p>
    </div>
  );
}

/**
 * Hangs over the message's lower edge, so that it takes no room. The message is not a plain `group`: the `:has` in
 * `on-row-hover` would have the browser restyle all of a long reply for each word that streams in.
 */
function CopyMessage({ text }: { text: string }): ReactNode {
  const { t } = useWords();
  return (
    text.trim() && (
      <div className="absolute right-2 -bottom-4 z-10 flex rounded-md border bg-raised opacity-0 shadow-card group-hover/message:opacity-100 focus-within:opacity-100 *:opacity-100! [@media(hover:none)]:opacity-100">
        <CopyButton text={text} label={t('feed.copyMessage')} />
      </div>
    )
  );
}

export function UserMessage({ text, from, images }: { text: string; from: Author; images?: ImageRef[] }): ReactNode {
  const { t } = useWords();
  const parts = useMemo(() => splitMessage(text), [text]);
  const isPlain = from === 'user' && parts.every(({ kind }) => kind === 'text');
  return (
    <article
      aria-label={t(`feed.from.${from === 'agent' ? 'parent' : from}`)}
      className={classes(
        'group/message relative my-2 flex flex-col gap-2 rounded-xl px-3.5',
        isPlain ? 'ml-auto w-fit max-w-[88%] bg-selected py-2' : 'border bg-panel py-3',
      )}
    >
      {from !== 'user' && (
        <p className="flex items-center gap-1.5 text-sm font-medium text-accent-ink">
          {from === 'autofix' ? <Wrench /> : <Split />}
          {t(from === 'autofix' ? 'autofix.name' : 'feed.from.parent')}
        </p>
      )}
      <StoredImages images={images} className="py-1" />
      {parts.map((part, index) =>
        part.kind === 'text' ? (
          <TypedText key={index} text={part.text} />
        ) : (
          <NamedBlock key={index} id={String(index)} from={from} {...part} />
        ),
      )}
      <CopyMessage text={text} />
    </article>
  );
}

export function Reply({ text, reasoning }: { text: string; reasoning: string }): ReactNode {
  const { t } = useWords();
  const [open, toggle] = useFold('reasoning', false);
  return (
    <article aria-label={t('feed.from.agent')} className="group/message relative flex flex-col gap-1">
      {reasoning.trim() && (
        <button
          type="button"
          aria-expanded={open}
          onClick={toggle}
          className="flex h-6 w-fit items-center gap-2 rounded-md text-faint outline-offset-2 hover:text-ink"
        >
          <Brain />
          {t('feed.reasoning')}
          <Chevron open={open} />
        </button>
      )}
      {open && (
        <p className="ml-1.5 border-l pl-3.75 whitespace-pre-wrap text-muted wrap-anywhere">{reasoning.trim()}</p>
      )}
      {text.trim() && <Markdown text={text} />}
      <CopyMessage text={text} />
    </article>
  );
}
