import type { Node } from 'web-tree-sitter';
import { LANGUAGES } from './definition-kinds.ts';
import { type Grammar, ParseGivenUp, withSyntaxTree } from './parse.ts';

const PARSE_LIMIT_MS = 10_000;
const MAX_HEADING_LENGTH = 140;
const FUNCTION_VALUE = /^(arrow_function|function_expression|generator_function)$/;
const BINDING = /^(variable_declarator|public_field_definition|field_definition|pair|assignment_expression)$/;
const DECORATIONS = ['decorator', 'attribute_list', 'annotation', 'marker_annotation', 'comment'];

export interface SourceFile {
  name: string;
  grammar: Grammar;
  text: string;
}

/** For each file, one line a definition: its lines and its heading, indented under what holds it. */
export async function definitionsInFiles(files: SourceFile[]): Promise<{ name: string; lines: string[] }[]> {
  const listed = [];
  for (const { name, grammar, text } of files) {
    const read = (root: Node): string[] => definitionsUnder(root, grammar, text);
    const lines = await withSyntaxTree(grammar, text, read, PARSE_LIMIT_MS).catch((error: unknown) => {
      if (error instanceof ParseGivenUp) return ['  [It could not be parsed.]'];
      throw error;
    });
    listed.push({ name, lines });
  }
  return listed;
}

function definitionsUnder(root: Node, grammar: Grammar, text: string): string[] {
  const containers = new Set(LANGUAGES[grammar].containers?.split(/\s+/));
  const leaves = new Set(LANGUAGES[grammar].leaves.split(/\s+/));
  const lines: string[] = [];
  // Not by recursion: generated code nests deeper than the stack.
  const stack = [{ node: root, depth: 1 }];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const { node, depth } = next;
    // In C, `struct point p;` only uses the type.
    if (node.type.endsWith('_specifier') && !node.childForFieldName('body')) continue;
    const isLeaf = leaves.has(node.type) || isOtherDefinition(node, grammar);
    const isContainer = containers.has(node.type);
    if (isLeaf || isContainer) lines.push(`${'  '.repeat(Math.min(depth, 10))}${describe(node, text)}`);
    if (isLeaf) continue;
    for (const child of node.namedChildren.toReversed())
      stack.push({ node: child, depth: depth + Number(isContainer) });
  }
  return lines;
}

/** What a node's type alone does not tell: a C prototype, a function given a name by assignment, an exported value. */
function isOtherDefinition(node: Node, grammar: Grammar): boolean {
  if (grammar === 'cpp') return /^(field_)?declaration$/.test(node.type) && declaresFunction(node);
  if (node.type === 'export_statement') return FUNCTION_VALUE.test(node.childForFieldName('value')?.type ?? '');
  if (!BINDING.test(node.type)) return false;
  const value = node.childForFieldName('value') ?? node.childForFieldName('right');
  if (FUNCTION_VALUE.test(value?.type ?? '')) return true;
  return (
    node.type === 'variable_declarator' && value?.type !== 'class' && node.parent?.parent?.type === 'export_statement'
  );
}

function declaresFunction(node: Node): boolean {
  let declarator = node.childForFieldName('declarator');
  while (declarator && /^(pointer|reference)_declarator$/.test(declarator.type)) declarator = declarator.lastNamedChild;
  return declarator?.type === 'function_declarator';
}

function describe(node: Node, text: string): string {
  const start = firstOwnPart(node);
  const value = node.childForFieldName('value') ?? node.childForFieldName('right');
  const body = node.childForFieldName('body') ?? value?.childForFieldName('body');
  const source = text.slice(start.startIndex, Math.min(body?.startIndex ?? node.endIndex, start.startIndex + 1000));
  // With no body to stop at, the heading is the first line, up to any block.
  const heading = (body ? source : (source.split(/[\r\n{]/, 1)[0] ?? ''))
    .replace(/\s(#|\/\/) .*/g, '')
    .replace(/\s+/g, ' ')
    .replace(/,? \)/g, ')')
    .replaceAll('( ', '(')
    .replace(/ ?(=>|[:;=])? ?$/, '');
  const first = start.startPosition.row + 1;
  const last = Math.max(first, node.endPosition.row + (node.endPosition.column > 0 ? 1 : 0));
  const shown =
    heading.length > MAX_HEADING_LENGTH ? `${heading.slice(0, MAX_HEADING_LENGTH).toWellFormed()}…` : heading;
  return `${first === last ? first : `${first}-${last}`}: ${shown}`;
}

/** Past the annotations that some grammars count as a part of the definition. */
function firstOwnPart(node: Node): Node {
  const parts = node.children.flatMap((child) => (child.type === 'modifiers' ? child.children : [child]));
  const index = parts.findIndex((part) => !DECORATIONS.includes(part.type));
  // A grammar may hide the keyword, so the first part can begin after the node does.
  return (index > 0 && parts[index]) || node;
}
