import type { Node } from 'web-tree-sitter';

/** From the most to the least predictable. */
const WORD_KINDS = ['literal', 'pattern', 'output', 'variable'] as const;

export interface ShellWord {
  /** With quotes and escapes removed. Expansions stay as they were written. */
  text: string;
  /** What the shell does to it: nothing, match it against files, or fill in a command's output or a variable. */
  kind: (typeof WORD_KINDS)[number];
}

/** The text holds something that the grammar and a real shell might read differently. */
export class UnclearSyntax extends Error {}

export function ensure(condition: unknown): asserts condition {
  if (!condition) throw new UnclearSyntax();
}

const BARE = /^(?:[^ \t\n'"`$\\;&|<>()]|\\[^\n])+$/;
/** Between double quotes, a dollar sign is itself only where no expansion can start. */
const QUOTED = /^(?:[^"`$\\]|\\[^]|\$(?=[\s/.,:;|)']))*$/;
const VARIABLE = /^\$(?:\w+|[@*]|\{\w+(?:(?::?[-+]|%%?|##?)[\w./*-]*)?\})$/;
const NUMBER = /^\$(?:[?!#$]|\(\([\d\s+*/%-]+\)\))$/;
/** The grammar pairs backticks wrongly when they are nested, quoted or side by side. */
const SIMPLE_BACKTICKS = /^`[^`\\'"#\n]+`$/;

/** Reads one word, and hands each command substitution in it to `onSubstitution`. */
export function readWord(node: Node, onSubstitution: (node: Node) => void): ShellWord {
  ensure(!node.text.startsWith('#'));
  return readPiece(node, onSubstitution);
}

function readPiece(node: Node, onSubstitution: (node: Node) => void): ShellWord {
  const { text } = node;
  switch (node.type) {
    case 'word':
    case 'number':
    case 'test_operator':
    case 'brace_expression':
      ensure(BARE.test(text));
      return { text: text.replace(/\\(.)/gs, '$1'), kind: /[*?[{]/.test(text) ? 'pattern' : 'literal' };
    case 'raw_string':
      ensure(/^'[^']*'$/.test(text));
      return { text: text.slice(1, -1), kind: 'literal' };
    case 'string':
      return readQuoted(node, onSubstitution);
    case 'concatenation': {
      ensure(node.children.map((child) => child.text).join('') === text);
      const word = join(node.children.map((child) => readPiece(child, onSubstitution)));
      // Braces expand only around a list or a range: `{}` and `HEAD@{1}` are themselves.
      const inBraces = /\{.*/s.exec(word.text.slice(0, word.text.lastIndexOf('}') + 1))?.[0] ?? '';
      const expands = /[*?[]/.test(word.text) || /,|\.\./.test(inBraces);
      return word.kind === 'pattern' && !expands ? { ...word, kind: 'literal' } : word;
    }
    default:
      return readExpansion(node, text, onSubstitution);
  }
}

function readExpansion(node: Node, text: string, onSubstitution: (node: Node) => void): ShellWord {
  if (node.type === 'command_substitution' || node.type === 'process_substitution') {
    ensure(/^[$<>]\((?!\()/.test(text) || SIMPLE_BACKTICKS.test(text));
    onSubstitution(node);
    return { text, kind: 'output' };
  }
  ensure(['simple_expansion', 'expansion', 'arithmetic_expansion'].includes(node.type));
  if (NUMBER.test(text)) return { text, kind: 'output' };
  ensure(VARIABLE.test(text));
  return { text, kind: 'variable' };
}

function readQuoted(node: Node, onSubstitution: (node: Node) => void): ShellWord {
  const { text } = node;
  ensure(text.length >= 2 && text.startsWith('"') && text.endsWith('"'));
  const pieces: ShellWord[] = [];
  let position = 1;
  const takeLiteral = (end: number): void => {
    const literal = text.slice(position, end);
    const last = end === text.length - 1;
    ensure(QUOTED.test(last && literal.endsWith('$') ? `${literal} ` : literal));
    pieces.push({ text: literal.replace(/\\(?:\n|([$`"\\]))/g, '$1'), kind: 'literal' });
  };
  for (const child of node.namedChildren.filter(({ type }) => type !== 'string_content')) {
    // The grammar counts the blanks before an expansion as part of it.
    const expansion = child.text.trimStart();
    takeLiteral(child.endIndex - node.startIndex - expansion.length);
    pieces.push(readExpansion(child, expansion, onSubstitution));
    position = child.endIndex - node.startIndex;
  }
  takeLiteral(text.length - 1);
  return join(pieces);
}

function join(pieces: ShellWord[]): ShellWord {
  return {
    text: pieces.map((piece) => piece.text).join(''),
    kind: WORD_KINDS.findLast((kind) => pieces.some((piece) => piece.kind === kind)) ?? 'literal',
  };
}
