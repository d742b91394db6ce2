import type { ShellWord } from '../syntax/shell-word.ts';
import { possibleCommands, programName, SHELLS } from './programs.ts';

const ALWAYS =
  /^(sudo|doas|su|pkexec|runas|dd|shred|wipefs|mkfs(\..+)?|fdisk|parted|diskpart|truncate|rimraf|shutdown|reboot|halt|poweroff|killall|pkill|taskkill|dropdb|remove-item)$/;

/** Tested against the arguments, joined by spaces and with one at each end. */
const WITH_ARGUMENTS: [program: RegExp, args: RegExp][] = [
  [/^rm$/, / (-[a-zA-Z]*[rRf]|--[rf])/],
  [/^(del|erase|rd|rmdir)$/, /\/[sqf][ /]|[*?]|-recurse/i],
  [/^format$/, / [a-z]: /i],
  [/^find$/, / -delete /],
  [/^(chmod|chown|chgrp)$/, / (-[a-zA-Z]*R|--recursive)/],
  [/^rsync$/, / --(del|remove-source)/],
  [/^kill$/, / -1 $/],
  [/^crontab$/, / -r /],
  [/^diskutil$/, / (erase|zero|partition)/i],
  [/^(docker|podman|docker-compose)$/, / (prune|volume rm) |^(?=.* down ).*(-v|--volumes) /s],
  [/^(kubectl|helm|terraform|tofu|pulumi|gh|gcloud|az)$/, / (delete|uninstall|-?destroy) /],
  [/^aws$/, / (rm|rb|delete-\S+|terminate-\S+) /],
  [/^(npm|pnpm|yarn|bun|cargo|poetry|uv|twine|gem)$/, /^ (publish|unpublish|upload|yank) (?!.*--dry-run)/],
  [
    /^(psql|mysql|mariadb|sqlite3|redis-cli)$/,
    /\b(drop\s+(table|database|schema)|truncate|delete\s+from|flush(all|db))\b/i,
  ],
  [/^prisma$/, / (migrate reset|--force-reset) /],
];

const GIT = new Map<string, RegExp>([
  ['reset', / --(har|mer)/],
  ['clean', /^(?!.* (-(?=[a-z]*n)[a-z]+|--dry-run) )/],
  // A name with a dot at its start or an extension at its end is more likely a file than a branch.
  ['checkout', / (--|-[a-z]*[fB]|--force|--ours|--theirs) |^(?! -b ).* (\.\S*|\S+\.[a-zA-Z]\w*|\S*[*/]) /],
  ['switch', / (-[fC]|--force\S*|--discard-changes) /],
  ['restore', /^(?!.* (--staged|-S) )| (--worktree|-W) /],
  ['push', / (-(?=[a-z]*[fd])[a-z]+ |--(for|del|mir|pru)|[+:]\S)/],
  ['branch', / (-(?=[a-z]*[DMf])[a-zDM]+|--force) /],
  ['stash', /^ (drop|clear) /],
  ['reflog', /^ (expire|delete) /],
  ['rm', / (-(?=[a-z]*f)[a-z]+|--force) /],
  ['worktree', /^ remove .*(-f|--force) /],
  ['update-ref', / -d /],
  ['gc', / --prune/],
  ['prune', /^/],
  ['filter-branch', /^/],
  ['filter-repo', /^/],
]);

/** Whether the command may destroy what no checkpoint brings back: ignored files, history, or things elsewhere. */
export function isDestructive(words: readonly ShellWord[]): boolean {
  return possibleCommands(words).some(([first, ...args], index) => {
    const program = programName(first?.text ?? '');
    const texts = args.map(({ text }) => text);
    if (program === 'git') return isDestructiveGit(texts);
    // Under `xargs` or `find`, or with an expansion, nobody can tell from the text what goes.
    if (program === 'rm' && (index > 0 || args.some(({ kind }) => kind !== 'literal'))) return true;
    // A shell with no script runs whatever is piped into it.
    if (SHELLS.has(program) && readsScriptFromInput(args)) return true;
    return (
      ALWAYS.test(program) || WITH_ARGUMENTS.some(([name, rule]) => name.test(program) && rule.test(spaced(texts)))
    );
  });
}

function readsScriptFromInput(args: ShellWord[]): boolean {
  const script = args.find(({ text }) => !text.startsWith('-'));
  if (args.some(({ text }) => text === '--version')) return false;
  return !script || /^(<\(|\/dev\/stdin)/.test(script.text) || args.some(({ text }) => text === '-s');
}

/** Git's arguments from its subcommand on. */
export function gitSubcommand(args: string[]): string[] {
  const takesValue = /^(-[cC]|--(git-dir|work-tree|namespace))$/;
  const at = args.findIndex((arg, index) => !arg.startsWith('-') && !takesValue.test(args[index - 1] ?? ''));
  return at < 0 ? [] : args.slice(at);
}

function isDestructiveGit(args: string[]): boolean {
  const [name = '', ...options] = gitSubcommand(args);
  return GIT.get(name)?.test(spaced(options)) ?? false;
}

function spaced(args: string[]): string {
  return ['', ...args, ''].join(' ');
}
