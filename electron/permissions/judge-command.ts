import path from 'node:path';
import { errorCode, expandHome } from '../platform/paths.ts';
import { parseShellScript, type ShellScript, type SimpleCommand, simpleCommand } from '../syntax/shell-script.ts';
import { ensure, type ShellWord, UnclearSyntax } from '../syntax/shell-word.ts';
import type { CommandAction, CommandPart, JudgedPath } from './action.ts';
import { isStream, pathsOfWord, withKnownFolders } from './command-paths.ts';
import { isDestructive } from './destructive.ts';
import { isParserFile } from './ignore-rules.ts';
import { createPathJudge, type PathJudge } from './judge-path.ts';
import { changesArgument, hasEscapeOption, possibleCommands, programName, SHELLS } from './programs.ts';
import { changesToolData, isUnwatched } from './unwatched.ts';

const MAX_FOLDERS = 16;
const MAX_WORDS = 1000;
const MAX_PATHS = 5000;
/** Of all the scripts that are given to `sh -c` and the like, which may hold one another. */
const MAX_INLINE_LENGTH = 100_000;
const CHANGES_FOLDER = new Set(['cd', 'chdir', 'pushd', 'popd']);
/** Options that name what a search leaves out. */
const EXCLUDES = /^(--(exclude|ignore)(-dir|-pattern)?|-path)(=|$)/;
/** All that cmd.exe is sure to pass on as it is. */
const PLAIN_WORDS = /^[\p{L}\p{N} _.:/\\=@+*-]+$/u;

/** The folders that the shell may be in after a step: if it succeeded, and in any case. */
interface Folders {
  onSuccess: string[];
  always: string[];
}

/** What running `command` in `cwd` would do, as far as its text tells. Nothing is run. */
export async function judgeCommand(
  root: string,
  command: string,
  cwd = '.',
  platform: NodeJS.Platform = process.platform,
): Promise<CommandAction> {
  const judge = await createPathJudge(root);
  const folder = await judge(cwd);
  const survey = new Survey(judge);
  let parts: CommandPart[] | undefined;
  try {
    const script = platform === 'win32' ? parsePlainWords(command) : await parseShellScript(command);
    ensure(script);
    await survey.visit(script, [folder.absolute], false);
    parts = survey.parts;
  } catch (error) {
    if (!(error instanceof UnclearSyntax) && errorCode(error) !== 'ELOOP') throw error;
  }
  const { destructive, paths, writes } = survey;
  const writesParser = (await Promise.all(writes.map((file) => isParserFile(root, file)))).includes(true);
  const addsIgnoreRule = writesParser || (/\.parser\b/i.test(command) && (!parts || /ignore\s*:/i.test(command)));
  const unwatched = survey.changesToolData || writes.some((file) => isUnwatched(root, file));
  const known = { ...(parts && { parts }), ...(unwatched && { unwatched }) };
  return { kind: 'command', command, cwd: folder, ...known, destructive, paths, writes, addsIgnoreRule };
}

function parsePlainWords(command: string): ShellScript | undefined {
  if (!PLAIN_WORDS.test(command)) return undefined;
  const words = command.trim().split(/ +/);
  // cmd.exe also ends a program's name at `=` or at a switch, and drops an `@` before it.
  if (/[=@]|^(del|erase|rd|rmdir|cmd|cd)[/.]/i.test(words[0] ?? '') || /^(if|for)$/i.test(words[0] ?? ''))
    return undefined;
  return simpleCommand(words.map((text) => ({ text, kind: text.includes('*') ? 'pattern' : 'literal' })));
}

/** Walks a script in order, following `cd`, and collects what the gate needs to know. */
class Survey {
  readonly parts: CommandPart[] = [];
  readonly paths: JudgedPath[] = [];
  readonly writes: JudgedPath[] = [];
  destructive = false;
  changesToolData = false;
  #words = 0;
  #inlineLength = 0;
  readonly #judge: PathJudge;

  constructor(judge: PathJudge) {
    let judged = 0;
    this.#judge = (file, from) => {
      ensure(++judged <= MAX_PATHS);
      return judge(file, from);
    };
  }

  async visit(script: ShellScript, start: string[], inLoop: boolean): Promise<Folders> {
    if (script.kind === 'command') return this.#command(script, start, inLoop);
    let [current, always] = [start, start];
    for (const step of script.steps) {
      const after = await this.visit(step, current, inLoop || script.kind === 'loop');
      always = [...new Set([...always, ...after.always])];
      current = script.kind === 'and' ? after.onSuccess : always;
      ensure(always.length <= MAX_FOLDERS);
    }
    return { onSuccess: current, always };
  }

  async #command(command: SimpleCommand, folders: string[], inLoop: boolean): Promise<Folders> {
    const { words, assigned, redirects } = command;
    const texts = words.map(({ text }) => text);
    for (const substitution of command.substitutions) await this.visit(substitution, folders, inLoop);
    this.#words += words.length + assigned.length + redirects.length;
    ensure(this.#words <= MAX_WORDS);
    this.destructive ||= isDestructive(words);
    this.changesToolData ||= changesToolData(words);
    ensure((words[0]?.kind ?? 'literal') === 'literal');

    const only = folders.length === 1 ? (await this.#judge('.', folders[0])).relative : undefined;
    this.parts.push({ words: texts, plain: isPlain(command), ...(only !== undefined && { cwd: only || '.' }) });

    for (const value of assigned) await this.#note(value, folders, false);
    for (const { target, writes } of redirects) {
      ensure(!writes || ['literal', 'pattern'].includes(withKnownFolders(target).kind));
      await this.#note(target, folders, writes);
    }
    const commands = possibleCommands(words);
    const variants = commands.map((variant) => variant.map(({ text }) => text));
    for (const [index, word] of words.entries()) {
      const excluded = EXCLUDES.test(word.text) || EXCLUDES.test((texts[index - 1] ?? '').replace('=', ' '));
      const written = variants.some((variant, skipped) => index > skipped && changesArgument(variant, index - skipped));
      if (index > 0 && !excluded)
        await this.#note(word, folders, written && !word.text.startsWith('-'), texts[0] === 'mkdir');
    }
    for (const variant of commands) await this.#inlineScript(variant, folders, inLoop);

    if (!variants.some(([name = '']) => CHANGES_FOLDER.has(name))) return { onSuccess: folders, always: folders };
    ensure(!inLoop && CHANGES_FOLDER.has(texts[0] ?? ''));
    const onSuccess = await this.#changeFolder(words, folders);
    return { onSuccess, always: [...folders, ...onSuccess] };
  }

  async #changeFolder([name, given, ...others]: ShellWord[], folders: string[]): Promise<string[]> {
    const target = given ? withKnownFolders(given) : { text: '~' };
    ensure(name?.text === 'cd' && others.length === 0 && !/^-|[$`*?[{]/.test(target.text));
    // `cd` goes by the path as it was typed: after `cd link`, `cd ..` comes back.
    const moved = folders.map((folder) => path.resolve(folder, expandHome(target.text)));
    for (const folder of moved) this.paths.push(await this.#judge(folder));
    return moved;
  }

  /** `sh -c TEXT`, `eval TEXT` and `trap TEXT` run a script of their own. */
  async #inlineScript([first, ...args]: ShellWord[], folders: string[], inLoop: boolean): Promise<void> {
    const program = programName(first?.text ?? '');
    const option = SHELLS.has(program) ? args.findIndex(({ text }) => /^-(?=.*c)[a-z]+$/.test(text)) : -1;
    if (option < 0 && program !== 'eval' && program !== 'trap') return;
    const operands = args.slice(option + 1);
    const pieces = program === 'eval' ? operands : operands.slice(0, 1);
    ensure(pieces.every(({ kind, text }) => kind === 'literal' && (option < 0 || !/^[-+]/.test(text))));
    const source = pieces.map(({ text }) => text).join(' ');
    this.#inlineLength += source.length;
    ensure(this.#inlineLength <= MAX_INLINE_LENGTH);
    const script = await parseShellScript(source);
    ensure(script);
    // In the same shell, a `cd` would move the commands that follow.
    await this.visit(script, folders, inLoop || option < 0);
  }

  async #note(word: ShellWord, folders: string[], written: boolean, creates = false): Promise<void> {
    for (const cwd of folders) {
      const found = await pathsOfWord(word, { cwd, written, judge: this.#judge });
      // What is copied into this folder may be the configuration.
      const files = found.map((file) =>
        written && file.relative === '.greenloop' && !creates ? { ...file, protected: true } : file,
      );
      this.paths.push(...files);
      if (written) this.writes.push(...files);
    }
  }
}

function isPlain({ words, assigned, redirects }: SimpleCommand): boolean {
  const variants = possibleCommands(words);
  return (
    assigned.length === 0 &&
    redirects.every(({ writes, target }) => isStream(target) || (!writes && target.kind === 'literal')) &&
    words.every((word) => withKnownFolders(word).kind !== 'variable') &&
    !variants.some((variant) => hasEscapeOption(variant.map(({ text }) => text))) &&
    // Braces, a file's name or a command's output could turn into `-exec`.
    !words.some(({ kind, text }) => kind !== 'literal' && /^(-[^=]*[{$`]|\{)/.test(text)) &&
    (programName(words[0]?.text ?? '') !== 'find' || words.every(({ kind }) => kind === 'literal'))
  );
}
