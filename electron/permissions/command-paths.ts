import { glob, lstat } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { expandHome } from '../platform/paths.ts';
import { joinAsGiven } from '../platform/real-path.ts';
import { ensure, type ShellWord } from '../syntax/shell-word.ts';
import type { JudgedPath } from './action.ts';
import type { PathJudge } from './judge-path.ts';

const MAX_MATCHES = 2000;
const MAX_PATH_LENGTH = 4096;
/** The time to match a name grows by a power with each star. */
const MAX_STARS = 4;
const BRACES = /\{(?:(?=[^{}]*,)([^{}]*)|([-+]?\d+|[a-zA-Z])\.\.([-+]?\d+|[a-zA-Z])(?:\.\.[-+]?\d+)?)\}/;
const STREAM = /^\/dev\/(null|stdin|stdout|stderr)$/;

export function isStream({ text, kind }: ShellWord): boolean {
  return kind === 'literal' && STREAM.test(text);
}

/** The word with the variables that stand for known folders filled in. */
export function withKnownFolders({ text, kind }: ShellWord): ShellWord {
  const known = text
    .replace(/^~([\w+-]+)/, (_, user: string) => path.join(path.dirname(homedir()), user))
    .replace(/^\$(HOME\b|\{HOME\})/, '~')
    .replace(/^\$(PWD\b|\{PWD\}|\(pwd\))/, '.');
  return { text: known, kind: known !== text && kind !== 'literal' && !/[$`]/.test(known) ? 'pattern' : kind };
}

/** The files that one word of a command may name. Throws UnclearSyntax when they are too many to judge. */
export async function pathsOfWord(
  word: ShellWord,
  { cwd, written, judge }: { cwd: string; written: boolean; judge: PathJudge },
): Promise<JudgedPath[]> {
  // Braces can hold a short path in a long word.
  ensure(word.kind !== 'pattern' || word.text.length <= MAX_PATH_LENGTH);
  const found: JudgedPath[] = [];
  for (const spelling of spellings(word.text)) {
    const { text } = withKnownFolders({ text: spelling, kind: word.kind });
    for (const name of word.kind === 'literal' ? [text] : await expand(text, cwd)) {
      if (STREAM.test(name)) continue;
      const judged = await judge(name, cwd);
      if (written || (await namesFile(name, judged))) found.push(judged);
    }
  }
  return found;
}

/** A path may be the whole word, or follow `--option=`, `-o`, `@` or `revision:`. */
function spellings(text: string): string[] {
  if (text.length > MAX_PATH_LENGTH || /^(?!file:)[a-z][a-z+]+:\/\//i.test(text)) return [];
  const starts = [/^[^=\s]*=@?/, /^-[a-zA-Z]+(?=[./~])/, /^@/, /^file:\/\//, /^[\w~^]{2,}:(?!\/\/)/];
  return [...new Set([text, ...starts.map((start) => text.replace(start, ''))])].filter(Boolean);
}

/** Most words are no paths at all: `/api/users` is a route, and `event.key` a property. */
async function namesFile(name: string, judged: JudgedPath): Promise<boolean> {
  if (judged.absolute.startsWith('\\\\') || (await exists(judged.absolute))) return true;
  if (judged.protected) return !name.endsWith('.key') && !/\s/.test(name);
  if (judged.relative !== undefined) return false;
  const { root } = path.parse(judged.absolute);
  return !name.startsWith('/') || exists(root + judged.absolute.slice(root.length).split(path.sep)[0]);
}

function exists(file: string): Promise<boolean> {
  return lstat(file).then(
    () => true,
    () => false,
  );
}

async function expand(pattern: string, cwd: string): Promise<string[]> {
  const names = expandBraces(pattern);
  for (const name of names.filter((candidate) => /[*?[]/.test(candidate))) {
    ensure(names.push(...(await matchFiles(expandHome(name), cwd))) <= MAX_MATCHES);
  }
  return names;
}

/** One level at a time, as a shell does it: `glob` by itself would not go through a link. */
async function matchFiles(pattern: string, cwd: string): Promise<string[]> {
  const { root } = path.parse(pattern);
  let found = [root || cwd];
  for (const step of pattern.slice(root.length).split(/[\\/]/)) {
    const next: string[] = [];
    for (const folder of found) {
      const names = /[*?[]/.test(step) ? await namesMatching(step, folder) : [step];
      // To a plain shell `.*` matches `..` too.
      if (/^\.[*?]\**$/.test(step)) names.push('..');
      ensure(next.length + names.length <= MAX_MATCHES);
      next.push(...names.map((name) => joinAsGiven(folder, name)));
    }
    found = next;
  }
  return found;
}

function namesMatching(step: string, folder: string): Promise<string[]> {
  // To a plain shell `**` is `*`, and `+(a|b)` is no pattern.
  const plain = step.replace(/\*+/g, '*');
  ensure(plain.split('*').length <= MAX_STARS + 1 && !/[+*?@!]\(/.test(plain));
  return Array.fromAsync(glob(plain, { cwd: folder }));
}

/** All of `{1..9}` or `{a..z}`, whatever the step, with the zeros in front that bash would give. */
function rangeOf(from: string, to: string): string[] {
  const isNumeric = /\d/.test(from) && /\d/.test(to);
  const [first = 0, last = 0] = [from, to]
    .map((end) => (isNumeric ? Number(end) : end.charCodeAt(0)))
    .sort((a, b) => a - b);
  ensure(last - first < MAX_MATCHES);
  const width = [from, to].some((end) => /^0\d/.test(end)) ? Math.max(from.length, to.length) : 0;
  return Array.from({ length: last - first + 1 }, (_, step) =>
    isNumeric ? String(first + step).padStart(width, '0') : String.fromCharCode(first + step),
  );
}

function expandBraces(pattern: string): string[] {
  const braces = BRACES.exec(pattern);
  if (!braces) return [pattern];
  const [whole, list, from = '', to = ''] = braces;
  const [before, after] = [pattern.slice(0, braces.index), pattern.slice(braces.index + whole.length)];
  const names: string[] = [];
  for (const choice of list?.split(',') ?? rangeOf(from, to)) {
    ensure(names.push(...expandBraces(before + choice + after)) <= MAX_MATCHES);
  }
  return names;
}
