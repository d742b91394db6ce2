import path from 'node:path';
import { programName, simpleCommands } from './shell-words.ts';

export interface ScriptCall {
  /** A script's name, or a pattern with `*`. */
  script: string;
  /** Where it runs, from the caller's folder. */
  dir?: string;
  /** The workspace packages that it runs in. Empty: all of them. */
  workspaces?: string[];
}

const MANAGERS = /^(npm|pnpm|yarn|bun)$/;
const SCRIPT_RUNNERS = /^(npm-run-all2?|run-s|run-p)$/;
const WORKSPACE_RUNNERS = /^(turbo|lerna|nx)$/;
const DIR_OPTION = /^(--prefix|--dir|--cwd|-C)$/;
const SELECT_OPTION = /^(--workspace|--filter|-F)$/;
const ALL_OPTION = /^(--workspaces|--?ws|--recursive|-r)$/;
const VALUE_OPTION =
  /^(--loglevel|--reporter|--workspace-concurrency|--script-shell|--include|--exclude|--from|--jobs)$/;
const NPM_SHORTCUTS = new Map([
  ['test', 'test'],
  ['t', 'test'],
  ['tst', 'test'],
  ['start', 'start'],
  ['stop', 'stop'],
  ['restart', 'restart'],
]);

function managerCalls(manager: string, args: string[]): ScriptCall[] {
  const where: Omit<ScriptCall, 'script'> = {};
  const operands: string[] = [];
  const rest = args.includes('--') ? args.slice(0, args.indexOf('--')) : [...args];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [option = '', attached] = word.split(/=(.*)/s);
    const value = (): string => attached ?? rest.shift() ?? '';
    if (!word.startsWith('-')) operands.push(word);
    else if (DIR_OPTION.test(option)) where.dir = value();
    else if (SELECT_OPTION.test(option) || (option === '-w' && manager === 'npm'))
      (where.workspaces ??= []).push(value());
    else if (ALL_OPTION.test(option) || (option === '-w' && manager === 'pnpm')) where.workspaces ??= [];
    else if (VALUE_OPTION.test(option)) value();
  }
  if (operands[0] === 'workspace') where.workspaces = operands.splice(0, 2).slice(1);
  else if (operands[0] === 'workspaces') {
    operands.splice(0, operands[1] === 'foreach' ? 2 : 1);
    where.workspaces = [];
  }
  const [verb = '', operand] = operands;
  if (/^(i|install|ci)$/.test(verb)) return ['install', 'prepare'].map((script) => ({ script, ...where }));
  // `bun test` and `bun build` are Bun's own tools, whatever scripts there are.
  if (manager === 'bun' && /^(test|build)$/.test(verb)) return [];
  const script = /^run(-script)?$/.test(verb) ? operand : (NPM_SHORTCUTS.get(verb) ?? (manager !== 'npm' && verb));
  if (!script) return [];
  // pnpm takes a regular expression between slashes.
  const literalStart = manager === 'pnpm' && /^\/(?:\^([\w:-]*)(?![?*{]))?[^|]*\/$|^\/.*\/$/.exec(script);
  return [{ script: literalStart ? `${literalStart[1] ?? ''}*` : script, ...where }];
}

function nestedCalls(line: string): ScriptCall[] {
  const short = /^(?:npm|pnpm|yarn|bun):(\S+)/.exec(line)?.[1];
  if (short) return [{ script: short.replace(/\(!.*\)/, '') }];
  return lineCalls(line);
}

/** The package scripts that a whole command line asks for, each with the folder that its `cd`s lead to. */
export function lineCalls(line: string): ScriptCall[] {
  const dirs = new Map<number | undefined, string>();
  const within = (from: string | undefined, to: string | undefined): string | undefined =>
    from === undefined || to === undefined || path.isAbsolute(to) ? (to ?? from) : `${from}/${to}`;
  return simpleCommands(line).flatMap(({ words, subshells }) => {
    const dir = dirs.get(subshells.findLast((subshell) => dirs.has(subshell)));
    if (words[0] === 'cd' || words[0] === 'pushd') dirs.set(subshells.at(-1), within(dir, words.at(-1)) ?? '.');
    return scriptCalls(words).map((call) => ({ ...call, dir: within(dir, call.dir) }));
  });
}

/** The package scripts that one simple command asks for, also behind a wrapper such as `cross-env` or `sh -c`. */
export function scriptCalls(words: string[]): ScriptCall[] {
  return words.flatMap((word, index): ScriptCall[] => {
    const program = programName(word).replace(/^\$npm_execpath$/, 'npm');
    const known = [MANAGERS, SCRIPT_RUNNERS, WORKSPACE_RUNNERS, /^(node|concurrently|conc|(ba|z|da)?sh)$/];
    if (!known.some((pattern) => pattern.test(program))) return [];
    const args = words.slice(index + 1, index + 100);
    const operands = args.filter((arg) => !arg.startsWith('-'));
    if (MANAGERS.test(program)) return managerCalls(program, args);
    if (SCRIPT_RUNNERS.test(program)) return operands.map((task) => ({ script: task.split(' ')[0] ?? '' }));
    if (WORKSPACE_RUNNERS.test(program)) {
      const tasks = args.flatMap((arg) => arg.replace(/^--targets?=/, '').split(','));
      return tasks.filter((task) => !/^(-|run(-many)?$)/.test(task)).map((script) => ({ script, workspaces: [] }));
    }
    if (program === 'node') return args[0] === '--run' && args[1] ? [{ script: args[1] }] : [];
    return operands.filter((operand) => /[\s:]/.test(operand)).flatMap(nestedCalls);
  });
}

function matchesWildcards(name: string, pattern: string): boolean {
  const [first = '', ...parts] = pattern.split('*');
  let position = name.startsWith(first) ? first.length : -1;
  for (const part of parts.slice(0, -1)) {
    const found = position < 0 ? -1 : name.indexOf(part, position);
    position = found < 0 ? -1 : found + part.length;
  }
  return position >= 0 && name.slice(position).endsWith(parts.at(-1) ?? '');
}

/** The names and bodies of the scripts that asking for `script` runs, with their pre and post scripts. */
export function scriptsRun(scripts: Map<string, string>, script: string): [string, string][] {
  const isPattern = script.includes('*') && !scripts.has(script);
  const names = isPattern ? [...scripts.keys()].filter((name) => matchesWildcards(name, script)) : [script];
  return names
    .flatMap((name) => [`pre${name}`, name, `post${name}`])
    .flatMap((name): [string, string][] => {
      const body = scripts.get(name);
      return body === undefined ? [] : [[name, body]];
    });
}
