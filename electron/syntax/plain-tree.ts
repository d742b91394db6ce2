import type { Node } from 'web-tree-sitter';
import { type Grammar, ParseGivenUp, withSyntaxTree } from './parse.ts';

const TIME_LIMIT_MS = 5000;
/** Readers walk up and down from each node, so their work grows with the depth. */
const MAX_DEPTH = 400;

/** A copy of a node in ordinary memory, which outlives its tree and is far quicker to walk. */
export interface SyntaxNode {
  type: string;
  /** Its role in its parent. */
  field: string | null;
  named: boolean;
  /** The parser made it up to get past an error. */
  missing: boolean;
  text: string;
  start: number;
  /** From 1. */
  line: number;
  parent?: SyntaxNode;
  children: SyntaxNode[];
}

/** Undefined when the text is too much for the grammar, or is nested too deeply. */
export async function parsePlainTree(grammar: Grammar, text: string): Promise<SyntaxNode | undefined> {
  try {
    return await withSyntaxTree(grammar, text, (root) => copyTree(root, text), TIME_LIMIT_MS);
  } catch (error) {
    if (error instanceof ParseGivenUp) return undefined;
    throw error;
  }
}

function copyTree(root: Node, text: string): SyntaxNode | undefined {
  const cursor = root.walk();
  let line = 1;
  let nextBreak = text.indexOf('\n');
  const copy = (parent: SyntaxNode | undefined, depth: number): SyntaxNode | undefined => {
    const { nodeType: type, currentFieldName: field, nodeIsNamed: named, startIndex: start, endIndex: end } = cursor;
    for (; nextBreak !== -1 && nextBreak < start; nextBreak = text.indexOf('\n', nextBreak + 1)) line++;
    const missing = start === end && cursor.nodeIsMissing;
    const node: SyntaxNode = {
      type,
      field,
      named,
      missing,
      text: text.slice(start, end),
      start,
      line,
      parent,
      children: [],
    };
    if (!cursor.gotoFirstChild()) return node;
    if (depth >= MAX_DEPTH) return undefined;
    do {
      const child = copy(node, depth + 1);
      if (!child) return undefined;
      node.children.push(child);
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
    return node;
  };
  try {
    return copy(undefined, 0);
  } finally {
    cursor.delete();
  }
}

/** The node and all below it, in the order of the text. */
export function descendants(node: SyntaxNode, found: SyntaxNode[] = []): SyntaxNode[] {
  found.push(node);
  for (const child of node.children) descendants(child, found);
  return found;
}

/** Nearest first, up to but without `limit`. */
export function ancestors(node: SyntaxNode, limit?: SyntaxNode): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  for (let at = node.parent; at && at !== limit; at = at.parent) found.push(at);
  return found;
}

export function field(node: SyntaxNode | undefined, ...names: string[]): SyntaxNode | undefined {
  return node?.children.find((child) => child.field !== null && names.includes(child.field));
}

export function isComment(node: SyntaxNode): boolean {
  return node.type.endsWith('comment');
}

/** The children that are neither punctuation nor comments. */
export function parts(node: SyntaxNode | undefined): SyntaxNode[] {
  return node?.children.filter((child) => child.named && !isComment(child)) ?? [];
}

export function contains(outer: SyntaxNode, inner: SyntaxNode): boolean {
  return inner.start >= outer.start && inner.start + inner.text.length <= outer.start + outer.text.length;
}

/** The nodes beside this one, nearest first. */
export function* siblings(node: SyntaxNode, step: 1 | -1): Generator<SyntaxNode> {
  const all = node.parent?.children ?? [];
  for (let at = all.indexOf(node) + step, next = all[at]; next; at += step, next = all[at]) yield next;
}
