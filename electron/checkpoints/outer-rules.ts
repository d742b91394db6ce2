import { homedir } from 'node:os';
import path from 'node:path';
import { type Environment, expandHome, relativeInside } from '../platform/paths.ts';
import { findRepository } from '../platform/repository-folders.ts';
import { IgnoreRules, readRulesFile } from './ignore-rules.ts';

/** Ends a cycle of includes, however it branches. */
const MOST_INCLUDES = 50;

/** The rules that reach a project from outside: the user's ignore file, the repository's, and those of its parents. */
export function readOuterRules(root: string, env: Environment): IgnoreRules {
  const repository = findRepository(root);
  const home = env.HOME || homedir();
  const userFolder = path.join(env.XDG_CONFIG_HOME || path.join(home, '.config'), 'git');
  const configFiles = [
    ...(env.GIT_CONFIG_GLOBAL ? [env.GIT_CONFIG_GLOBAL] : [`${userFolder}/config`, `${home}/.gitconfig`]),
    ...(repository ? [path.join(repository.commonFolder, 'config')] : []),
  ];
  const config = new Map(configFiles.flatMap((file) => readGitConfig(file, home)));
  const userFile = expandHome(config.get('core.excludesfile') ?? path.join(userFolder, 'ignore'), home);
  const ignoreCase = /^(true|yes|on|1)$/i.test(config.get('core.ignorecase') ?? '');
  const userRules = new IgnoreRules(ignoreCase).with(readRulesFile(path.resolve(repository?.top ?? root, userFile)));
  if (!repository) return userRules;

  let folder = repository.top;
  let rules = userRules.with(readRulesFile(path.join(repository.commonFolder, 'info', 'exclude')));
  for (const name of relativeInside(folder, root)?.split('/').filter(Boolean) ?? []) {
    rules = rules.with(readRulesFile(path.join(folder, '.gitignore')));
    // A project that the repository around it ignores is no part of it. By those rules it would have no files at all.
    if (rules.ignores(name, true)) return userRules;
    rules = rules.inside(name);
    folder = path.join(folder, name);
  }
  return rules;
}

/** `section.key` and value, in order, with plain includes followed. */
function readGitConfig(file: string, home: string, budget = { includes: MOST_INCLUDES }): [string, string][] {
  let section = '';
  return readRulesFile(file)
    .split(/\r?\n/)
    .flatMap((line): [string, string][] => {
      const [, header, name, text] = /^\s*(?:\[([^\]]*)\])?\s*(?:([\w-]+)\s*(?:=(.*))?)?/.exec(line) ?? [];
      section = header?.trim() ?? section;
      if (!name) return [];
      const key = `${section}.${name}`.toLowerCase();
      const value = text === undefined ? 'true' : unquote(text);
      if (key !== 'include.path' || budget.includes-- <= 0) return [[key, value]];
      return readGitConfig(path.resolve(path.dirname(file), expandHome(value, home)), home, budget);
    });
}

function unquote(text: string): string {
  const beforeComment = /^(?:"(?:\\.|[^"\\])*"|\\.|[^"\\#;])*/.exec(text)?.[0] ?? '';
  return beforeComment.trim().replace(/\\(.)|"/g, '$1');
}
