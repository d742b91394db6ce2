import type { Node } from 'web-tree-sitter';
import { ensure } from './shell-word.ts';

/**
 * Checks that a here-document ends where a shell would end it, and that its body runs nothing: the grammar misses
 * substitutions there. Returns the nodes that follow the delimiter on its line, such as `> file` or `| command`.
 */
export function readHereDocument(node: Node, source: string): Node[] {
  const [operator, start, ...others] = node.children;
  const end = others.pop();
  ensure(operator && start?.type === 'heredoc_start' && end?.type === 'heredoc_end');
  ensure(/^( *- +)?<<-?[ \t]*$/.test(source.slice(operator.startIndex, start.startIndex)));
  const [, quote, delimiter] = /^(['"]?)(\w+)\1$/.exec(start.text) ?? [];
  ensure(delimiter);

  const rest = others.filter(({ type }) => type !== 'heredoc_body');
  const lineEnd = source.indexOf('\n', start.endIndex);
  const restEnd = rest.at(-1)?.endIndex ?? start.endIndex;
  ensure(restEnd <= lineEnd && source.slice(restEnd, lineEnd).trim() === '');
  ensure(!source.slice(start.endIndex, lineEnd).includes('<<'));

  const lines = source.slice(lineEnd + 1, end.endIndex).split('\n');
  const last = lines.pop();
  ensure((operator.type === '<<-' ? last?.replace(/^\t+/, '') : last) === delimiter);
  ensure((source[end.endIndex] ?? '\n') === '\n' && !lines.some((line) => line.trimStart().startsWith(delimiter)));

  const body = `${lines.join('\n')}\n`;
  ensure(quote || !/`|\$[({[]|\\\n/.test(body));
  // The bash of macOS looks for the end of a substitution inside the body too.
  ensure(!insideSubstitution(node) || !/[()'"`\\]/.test(body));
  return [start, ...rest];
}

function insideSubstitution(node: Node): boolean {
  return node.parent !== null && (node.parent.type.endsWith('_substitution') || insideSubstitution(node.parent));
}
