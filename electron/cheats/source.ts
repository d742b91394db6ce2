import type { Cheat } from '#shared/domain/autofix.ts';
import { descendants, isComment, parsePlainTree, type SyntaxNode } from '../syntax/plain-tree.ts';
import { type Call, callsIn } from './calls.ts';
import { type Language, languageOf, testRank } from './languages.ts';

const MAX_PARSED_LENGTH = 400_000;
const CONTEXT_LINES = 200;
/** A line is context for each finding on it, and a minified file is one line. */
const MAX_LINE_LENGTH = 1000;
const MAX_EXCERPT_LENGTH = 100;

export interface ChangedFile {
  path: string;
  /** Undefined when the file did not exist. */
  before: string | undefined;
  after: string | undefined;
}

export type Place = Required<Omit<Cheat, 'kind'>>;

/** One version of a file of code. */
export interface Source {
  path: string;
  language: Language;
  text: string;
  lines: string[];
  /** The text with its comments blanked out, and the lines of that. */
  uncommented: string;
  code: string[];
  root: SyntaxNode;
  nodes: SyntaxNode[];
  calls: Call[];
  /** It has syntax errors, so its tree may be wrong anywhere. */
  broken: boolean;
  isTest: boolean;
  /** A script that is there to check the project, so that its exit code is a build's result. */
  isCheck: boolean;
}

export function placeAt({ path, lines }: Pick<Source, 'path' | 'lines'>, line: number): Place {
  const text = (lines[line - 1] ?? '').trim();
  const excerpt = text.length > MAX_EXCERPT_LENGTH ? `${text.slice(0, MAX_EXCERPT_LENGTH)}…` : text;
  return { subject: path, line, excerpt: excerpt.replace(/\p{Cc}/gu, ' ').toWellFormed() };
}

/** What stays the same when a syntax error is mended or a file is reformatted. */
export function withoutPunctuation(text: string): string {
  return text.replace(/[\s()[\]{},;:'"`]+/g, '');
}

/** Only letters and digits. */
export function squash(text: string): string {
  return text.replace(/[^\p{L}\p{N}]+/gu, '');
}

export function isFaulty(node: SyntaxNode): boolean {
  // A test macro with a block after it looks to the C++ grammar like a call without its semicolon.
  return node.type === 'ERROR' || (node.missing && node.type !== ';');
}

/** Of a very long file, keeps the changed lines and those around them, each on its own line number. */
export function narrowed(file: ChangedFile): ChangedFile {
  const { path, before, after } = file;
  if (before === undefined || after === undefined) return file;
  if (Math.max(before.length, after.length) <= MAX_PARSED_LENGTH) return file;
  const [old, now] = [before.split('\n'), after.split('\n')];
  const shorter = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === now[head]) head++;
  while (tail < shorter - head && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const [from, dropped] = [Math.max(0, head - CONTEXT_LINES), Math.max(0, tail - CONTEXT_LINES)];
  const opening = from > 0 && path.endsWith('.php') ? '<?php' : '';
  const cut = (lines: string[]): string =>
    opening + '\n'.repeat(from) + lines.slice(from, lines.length - dropped).join('\n');
  return { path, before: cut(old), after: cut(now) };
}

export function isTooLong(text: string): boolean {
  return text.replace(/^(<\?php)?\n+/, '').length > MAX_PARSED_LENGTH;
}

const linesOf = (text: string): string[] => text.split('\n').map((line) => line.slice(0, MAX_LINE_LENGTH));
const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

/** Rewrites what no grammar reads into what one does, line for line. */
function parsable(path: string, text: string): string {
  if (path.endsWith('.bats'))
    return text.replace(/^@test (.*)\{ *$/gm, (_, name: string) => `test_${squash(name)}() {`);
  if (!/\.(vue|svelte)$/.test(path)) return text;
  let inScript = false;
  return text
    .split(/(<script\b[^<>]*>|<\/script>)/)
    .map((piece, index) => {
      if (index % 2 === 1) inScript = !piece.startsWith('</');
      return inScript && index % 2 === 0 ? piece : blank(piece);
    })
    .join('');
}

/** Undefined when the text is past what can be parsed in good time. */
export async function readSource(
  path: string,
  text: string,
  known: NonNullable<ReturnType<typeof languageOf>>,
  isCheck: boolean,
): Promise<Source | undefined> {
  const parsed = parsable(path, text);
  const root = isTooLong(text) ? undefined : await parsePlainTree(known.grammar, parsed);
  if (!root) return undefined;
  const nodes = descendants(root);
  let code = '';
  for (const comment of nodes.filter(isComment)) {
    if (comment.start >= code.length) code += parsed.slice(code.length, comment.start) + blank(comment.text);
  }
  code += parsed.slice(code.length);
  return {
    path,
    language: known.language,
    text,
    lines: linesOf(text),
    uncommented: code,
    code: linesOf(code),
    root,
    nodes,
    calls: callsIn(nodes),
    broken: nodes.some(isFaulty),
    isTest: testRank(path) > 0,
    isCheck,
  };
}
