import { isComment, type SyntaxNode } from '../syntax/plain-tree.ts';

const STRING =
  /^((raw_|interpreted_|verbatim_|encapsed_|template_)?string(_literal)?|raw_string|char(acter)?_literal|rune_literal|text_block|regex|heredoc_body|simple_symbol)$/;
const NUMBER = /^(\d[\d_']*\.?\d*(?:e[+-]?\d+)?)_?(?:[ulfdmn]{1,3}|[iuf](?:\d+|size))?$/i;
const CONSTANTS = new Map(
  Object.entries({
    true: '#true',
    True: '#true',
    TRUE: '#true',
    false: '#false',
    False: '#false',
    FALSE: '#false',
    null: '#null',
    NULL: '#null',
    nullptr: '#null',
    nil: '#null',
    None: '#null',
    undefined: '#undefined',
  }),
);
const TYPE_ONLY = /^(type_annotation|type_arguments|type_argument_list|template_argument_list)$/;
const WRAPPER = /^(as_expression|satisfies_expression|non_null_expression|type_cast_expression)$/;
const NOISE = new Set(['', ';', 'await', 'new', '$', 'const', 'let', 'var']);
const ACCESS = new Set(['?.', '->', '?->', '::', '&.']);

export const isString = (token = ''): boolean => token.startsWith('"');
export const isNumber = (token = ''): boolean => /^#-?\d/.test(token);
export const isLiteral = (token: string): boolean => isString(token) || token.startsWith('#');
export const isName = (token = ''): boolean => /^[\p{L}_]/u.test(token);
export const opens = (token: string): boolean => token === '(' || token === '[' || token === '{';
export const closes = (token: string): boolean => token === ')' || token === ']' || token === '}';

/** A formatter also rewrites the code inside a template. */
function withPlainCode({ text, children }: SyntaxNode): string {
  const isCode = ({ type }: SyntaxNode): boolean => type === 'template_substitution' || type === 'interpolation';
  if (!children.some(isCode)) return text;
  return children.map((child) => (isCode(child) ? child.text.replace(/[\s"'(),]/g, '') : child.text)).join('');
}

function stringToken(text: string): string {
  const content = text
    .replace(/^:|^[a-zA-Z@$]{0,3}#*("""|'''|["'`])|("""|'''|["'`])#*$/g, '')
    .replace(/\\(["'`])/g, '$1');
  return `"${content.includes('\n') ? content.replace(/\s+/g, ' ').trim() : content}`;
}

/**
 * The words and signs of a node, without what a formatter or a type fix changes: comments, quotes, casts, trailing
 * commas and the spelling of numbers. A string starts with `"`, and any other literal with `#`.
 */
export function tokensOf(node: SyntaxNode | undefined, found: string[] = []): string[] {
  if (!node || isComment(node) || node.missing || TYPE_ONLY.test(node.type)) return found;
  const { type, text, children } = node;
  if (node.named && STRING.test(type)) {
    // In shell, quotes around a variable change nothing that matters here.
    if (children.length === 3 && children[1]?.type.endsWith('expansion')) found.push(squashVariable(text));
    else if (children.some((child) => child.type === 'command_substitution')) {
      for (const child of children) if (child.named) tokensOf(child, found);
    } else found.push(stringToken(withPlainCode(node)));
  } else if (/^(simple_)?expansion$/.test(type)) found.push(squashVariable(text));
  else if (type === 'command_substitution')
    found.push('(', ...children.slice(1, -1).flatMap((child) => tokensOf(child)), ')');
  else if (WRAPPER.test(type) || (type === 'postfix_unary_expression' && text.endsWith('!')))
    tokensOf(children[0], found);
  else if (children.length > 0) for (const child of children) tokensOf(child, found);
  else if (text === '?' && /^(try_expression|token_tree)$/.test(node.parent?.type ?? '')) return found;
  else if (!NOISE.has(text)) addLeaf(node, found);
  return found;
}

function squashVariable(text: string): string {
  return text.replace(/["${}]/g, '').replace(/^\W/, 'status');
}

function addLeaf({ text }: SyntaxNode, found: string[]): void {
  const digits =
    NUMBER.exec(text.replace(/^-(?=\d)/, ''))?.[1]?.replace(/[_']/g, '') ?? /^0[xb][\da-f]+$/i.exec(text)?.[0];
  if (digits !== undefined) {
    const before = found.at(-2) ?? '(';
    const signed = found.at(-1) === '-' && !isName(before) && !isLiteral(before) && !closes(before) && found.pop();
    found.push(`#${(signed || text.startsWith('-') ? -1 : 1) * Number(digits)}`);
    return;
  }
  if (closes(text) && found.at(-1) === ',') found.pop();
  found.push(CONSTANTS.get(text) ?? (ACCESS.has(text) ? '.' : text));
}

/** Splits at the separators that are outside all brackets. */
export function splitTokens(
  tokens: readonly string[],
  isSeparator: (token: string) => boolean,
): { pieces: string[][]; separators: string[] } {
  const pieces: string[][] = [[]];
  const separators: string[] = [];
  let depth = 0;
  for (const token of tokens) {
    if (depth === 0 && isSeparator(token)) {
      separators.push(token);
      pieces.push([]);
    } else pieces.at(-1)?.push(token);
    depth += Number(opens(token)) - Number(closes(token));
  }
  return { pieces, separators };
}

export function withoutParentheses(tokens: string[]): string[] {
  let inner = tokens;
  while (
    inner[0] === '(' &&
    splitTokens(inner.slice(1), (token) => token === ')').pieces[0]?.length === inner.length - 2
  ) {
    inner = inner.slice(1, -1);
  }
  return inner;
}

/** The share of their items that two lists have in common, from 0 to 1. */
export function likeness(one: readonly string[], other: readonly string[]): number {
  const [a, b] = [new Set(one), new Set(other)];
  return a.size + b.size === 0 ? 1 : (2 * [...a].filter((item) => b.has(item)).length) / (a.size + b.size);
}

export function isSubsequence(part: readonly string[], whole: readonly string[]): boolean {
  let at = 0;
  for (const item of whole) if (item === part[at]) at++;
  return at >= part.length;
}
