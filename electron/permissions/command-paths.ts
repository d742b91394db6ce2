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
      // To a plain shell `**` is `*`, and `.*` matches `..` too.
      const names = /[*?[]/.test(step)
        ? await Array.fromAsync(glob(step.replace(/\*+/g, '*'), { cwd: folder }))
        : [step];
      if (/^\.[*?]\**$/.test(step)) names.push('..');
      ensure(next.length + names.length <= MAX_MATCHES);
      next.push(...names.map((name) => joinAsGiven(folder, name)));
    }
    found = next;
  }
  return found;
}

function expandBraces(pattern: string): string[] {
  const list = /\{([^{}]*,[^{}]*)\}/.exec(pattern);
  if (!list) return [pattern];
  const [before, after] = [pattern.slice(0, list.index), pattern.slice(list.index + list[0].length)];
  const names: string[] = [];
  for (const choice of list[1]?.split(',') ?? []) {
    ensure(names.push(...expandBraces(before + choice + after)) <= MAX_MATCHES);
  }
  return names;
}
