import { Square, SquareCheck } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { isWebLink, openLink } from '../../../connection/request.ts';
import { CodeBlock } from './code-block.tsx';
import { splitMarkdown } from './split-markdown.ts';

function Link({ href, children }: { href?: string; children?: ReactNode }): ReactNode {
  if (!href || !isWebLink(href)) return children;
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
