import { field, parts, type SyntaxNode } from '../syntax/plain-tree.ts';
import { splitTokens, tokensOf } from './tokens.ts';

const CALL =
  /^(call|(function_|member_|nullsafe_member_|scoped_)?call_expression|method_invocation|invocation_expression|macro_invocation|command)$/;
const MEMBER =
  /^(member_expression|attribute|selector_expression|field_expression|member_access_expression|field_access)$/;
const TRANSPARENT =
  /^(parenthesized_expression|await_expression|non_null_expression|as_expression|argument|generic_name|generic_function|template_function)$/;

export interface Link {
  name: string;
  /** Absent when the name is not called. */
  args?: SyntaxNode[];
}

/** A whole chain, such as `expect(a).not.toBe(b)`, in any of the languages. */
export interface Call {
  node: SyntaxNode;
  links: Link[];
  /** The names joined by dots: `expect.not.toBe`. */
  name: string;
  /** Those of all links. */
  args: SyntaxNode[];
}

function argumentsOf(node: SyntaxNode): SyntaxNode[] {
  if (node.type === 'command') return node.children.filter((child) => child.field === 'argument');
  const list = field(node, 'arguments') ?? node.children.find(({ type }) => type === 'token_tree');
  if (!list) return [];
  return /^(arguments|argument_list)$/.test(list.type) ? parts(list) : [list];
}

/** `inner` collects the nodes that are only part of the chain. */
export function linksOf(node: SyntaxNode | undefined, inner?: Set<SyntaxNode>): Link[] {
  if (!node) return [];
  inner?.add(node);
  if (TRANSPARENT.test(node.type)) return linksOf(parts(node)[0], inner);
  if (CALL.test(node.type)) {
    const owner = linksOf(field(node, 'object', 'receiver', 'scope'), inner);
    const links = [...owner, ...linksOf(field(node, 'function', 'method', 'name', 'macro'), inner)];
    const last = links.at(-1);
    if (last && !last.args) last.args = argumentsOf(node);
    else links.push({ name: '', args: argumentsOf(node) });
    return links;
  }
  if (MEMBER.test(node.type))
    return parts(node)
      .filter(({ type }) => type !== 'optional_chain')
      .flatMap((part) => linksOf(part, inner));
  return /^[$\\]?[\w:.\\-]{1,200}[?!]?$/.test(node.text)
    ? node.text
        .replace(/^[$\\]/, '')
        .split(/::|\\/)
        .map((name) => ({ name }))
    : [{ name: '_', args: [node] }];
}

export function callsIn(nodes: readonly SyntaxNode[]): Call[] {
  const inner = new Set<SyntaxNode>();
  return nodes.flatMap((node): Call[] => {
    // Chai asserts by reading a property, and Ruby calls a method by its bare name.
    const bare =
      (node.type === 'member_expression' && node.parent?.type === 'expression_statement') ||
      (node.type === 'identifier' &&
        (/^(body_statement|block_body|then)$/.test(node.parent?.type ?? '') || node.field === 'body'));
    if (inner.has(node) || !(bare || CALL.test(node.type))) return [];
    const links = linksOf(node, inner);
    const name = links
      .map((link) => link.name)
      .filter(Boolean)
      .join('.');
    return [{ node, links, name, args: links.flatMap((link) => link.args ?? []) }];
  });
}

/** The tokens of each argument. A Rust macro's arguments are one flat list until they are split here. */
export function argumentTokens(args: readonly SyntaxNode[]): string[][] {
  return args.flatMap((arg) =>
    arg.type === 'token_tree'
      ? splitTokens(tokensOf(arg).slice(1, -1), (token) => token === ',').pieces
      : [tokensOf(arg)],
  );
}

export function isFunction({ type, named }: SyntaxNode): boolean {
  return (
    named &&
    /^(function_(definition|declaration|item|expression)|method(_declaration|_definition)?|arrow_function|func_literal|lambda(_expression)?|closure_expression|anonymous_function)$/.test(
      type,
    )
  );
}

export function isScope(node: SyntaxNode): boolean {
  return isFunction(node) || node.type === 'do_block';
}

export function functionName(node: SyntaxNode): string {
  return (field(node, 'name') ?? field(field(node, 'declarator'), 'declarator'))?.text ?? '';
}

/** Attributes, annotations and decorators. */
export function isAnnotation({ type, parent }: SyntaxNode): boolean {
  if (type === 'attribute') return /^attribute_(list|group|declaration)$/.test(parent?.type ?? '');
  return /^(decorator|(marker_)?annotation|(inner_)?attribute_item|attribute_specifier)$/.test(type);
}

/** Without its `@` or `#[…]`, and without blanks. */
export function annotationText({ text }: SyntaxNode): string {
  return text.replace(/^@|^#!?\[|\]$/g, '').replace(/\s+/g, '');
}
