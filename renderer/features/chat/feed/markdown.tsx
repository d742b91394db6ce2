import { Square, SquareCheck } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { useSnapshot } from '../../../connection/engine.ts';
import { isWebLink, openLink } from '../../../connection/request.ts';
import { openTab } from '../../../layout/navigation.ts';
import { useProjectId } from '../../projects/project-context.tsx';
import { CodeBlock } from './code-block.tsx';
import { placeOf } from './file-link.ts';
import { splitMarkdown } from './split-markdown.ts';

function FileLink({ href, children }: { href: string; children?: ReactNode }): ReactNode {
  const projectId = useProjectId();
  const root = useSnapshot(({ projects }) => projects.find(({ id }) => id === projectId)?.root);
  const place = root && placeOf(href, root);
  if (!place) return children;
  // Always the built-in viewer: a model's text must not choose the arguments of the user's editor command.
  return (
    <button
      type="button"
      data-file-link
      title={place.path}
      onClick={() => openTab(projectId, { kind: 'file', ...place })}
      className="cursor-pointer text-left"
    >
      {children}
    </button>
  );
}

function Link({ href, children }: { href?: string; children?: ReactNode }): ReactNode {
  if (!href) return children;
  if (!isWebLink(href)) return <FileLink href={href}>{children}</FileLink>;
  return (
    <a
      href={href}
      title={href}
      target="_blank"
      rel="noopener noreferrer"
      onClick={(event) => {
        event.preventDefault();
        openLink(href);
      }}
    >
      {children}
    </a>
  );
}

const COMPONENTS: Components = {
  a: Link,
  // Merely showing an image would send its address, and whatever a model had put in that, to a stranger.
  img: ({ src, alt }) => <Link href={src}>{alt || src}</Link>,
  input: ({ checked }) => {
    const Box = checked ? SquareCheck : Square;
    return <Box role="img" aria-label={checked ? '[x]' : '[ ]'} className="inline align-[-2px] text-faint" />;
  },
  table: ({ children }) => <table tabIndex={0}>{children}</table>,
  pre({ node }) {
    const [element] = node?.children ?? [];
    if (element?.type !== 'element') return null;
    const code = element.children.map((child) => (child.type === 'text' ? child.value : '')).join('');
    const [, language] = /language-([^\s,]+)/.exec(String(element.properties.className)) ?? [];
    return <CodeBlock code={code.replace(/\n$/, '')} language={language} />;
  },
};

const PLUGINS = [remarkGfm];

const Prose = memo(function Prose({ text }: { text: string }): ReactNode {
  return (
    <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS}>
      {text}
    </ReactMarkdown>
  );
});

/** Text from a model. HTML in it stays text, and nothing in it is fetched. */
export const Markdown = memo(function Markdown({ text }: { text: string }): ReactNode {
  return (
    <div className="prose">
      {splitMarkdown(text).map((part, index) =>
        part.kind === 'prose' ? (
          <Prose key={index} text={part.text} />
        ) : (
          <CodeBlock key={index} code={part.code} language={part.language} growing={part.open} />
        ),
      )}
    </div>
  );
});
