import { existsSync } from 'node:fs';
import path from 'node:path';
import { IgnoreRules, readRulesFile } from '../checkpoints/ignore-rules.ts';
import { isSkippedFile, SKIPPED_FOLDERS } from '../platform/skipped-names.ts';
import type { ShellWord } from '../syntax/shell-word.ts';
import type { JudgedPath } from './action.ts';
import { gitSubcommand } from './destructive.ts';
import { possibleCommands, programName } from './programs.ts';

/** What a command may change out of the checkpoints' sight, so that it could be neither reported nor undone. */

const GIT_WRITES =
  /^(add|am|checkout|cherry-pick|commit|init|merge|mv|pull|push|rebase|reset|restore|revert|rm|switch|update-\w+)$/;
/** Tested against the arguments, joined by spaces. */
const GIT_WRITES_WITH = new Map<string, RegExp>([
  ['stash', /^(?!list|show)/],
  ['branch', /^([^-]|-[dmcu]\b|--(delete|move|copy|set-up|unset-up))/],
  ['tag', /^([^-]|-[adfms]\b|--(delete|annotate))/],
  ['remote', /^(add|rm|remove|rename|set-)/],
  ['config', /^(--(local|global) )?(set |--(add|unset|replace)|[\w-]+\.\S+ )/],
  ['worktree', /^(add|move|remove|prune)/],
  ['submodule', /^(add|update|deinit|init|sync)/],
]);
const INSTALLS =
  /^((npm|pnpm|yarn|bun) (install|i|ci|add|remove|rm|uninstall|update|upgrade)|(pip3?|uv|uv pip|poetry) (install|uninstall|add|remove|sync))( (?!.*--dry-run)|$)/;

/** Git's own data, or the installed packages. */
export function changesToolData(words: readonly ShellWord[]): boolean {
  return possibleCommands(words).some(([first, ...rest]) => {
    const program = programName(first?.text ?? '');
    const args = rest.map(({ text }) => text);
    if (program !== 'git') return INSTALLS.test([program, ...args].join(' '));
    const [name = '', ...options] = gitSubcommand(args);
    return GIT_WRITES.test(name) || (GIT_WRITES_WITH.get(name)?.test(options.join(' ')) ?? false);
  });
}

/** A bulky or passing file, or one in an ignored folder that is there already. */
export function isUnwatched(root: string, { relative }: JudgedPath): boolean {
  const names = relative?.split('/').filter(Boolean) ?? [];
  let rules = new IgnoreRules(process.platform !== 'linux').with(readRulesFile(path.join(root, '.git/info/exclude')));
  let folder = root;
  for (const name of names.slice(0, -1)) {
    rules = rules.with(readRulesFile(path.join(folder, '.gitignore')));
    folder = path.join(folder, name);
    if (rules.ignores(name, true) && existsSync(folder)) return true;
    rules = rules.inside(name);
  }
  return names.some((name) => SKIPPED_FOLDERS.has(name)) || isSkippedFile(names.at(-1) ?? '');
}
