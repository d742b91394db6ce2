const names = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

export const SHELLS: ReadonlySet<string> = names('sh bash zsh dash ksh ash fish csh tcsh');

/** Programs whose arguments are another command. */
export const WRAPPERS: ReadonlySet<string> = names(`
  sudo doas su pkexec runas env xargs time timeout nohup nice ionice stdbuf setsid command builtin exec eval watch
  parallel busybox chroot flock strace script ssh cross-env dotenv trap start call cmd powershell pwsh wsl`);

/** Programs that change the files that they are given. */
const WRITERS = names('rm rmdir unlink mv touch mkdir tee truncate chmod chown shred del erase rd move ren md');
/** Programs that change the last file that they are given. */
const COPIERS = names('cp ln install rsync copy xcopy');

/** Options by which a program that only looks, or does one job, runs another program or writes a file. */
const ESCAPES: Record<string, RegExp> = {
  find: /^-(exec|execdir|ok|okdir|delete|fprint0?|fprintf|fls)$/,
  fd: /^(-[a-zA-Z]*[xX]|--exec)/,
  rg: /^--(pre|hostname-bin)(=|$)/,
  git: /^(--(output|ext-diff|exec|exec-path|upload-pack|receive-pack|config|config-env|extcmd)(=|$)|--open-f|-O)/,
  sort: /^(-[a-zA-Z]*o|--o|--compress)/,
  tree: /^-[a-zA-Z]*o/,
  tar: /^(-I|--(to-command|use-compress|checkpoint-action|rsh-command))/,
  go: /^--?(exec|toolexec|vettool)(=|$)/,
  cargo: /^--config(=|$)/,
  npm: /^--(script-shell|node-options)(=|$)/,
  make: /^(--eval|-E|\w+=)/,
  printf: /^-v/,
};

/** `/bin/RM.exe` is `rm`. */
export function programName(word: string): string {
  return (word.split(/[\\/]/).at(-1) ?? '').toLowerCase().replace(/\.(exe|cmd|bat|com)$/, '');
}

export function hasEscapeOption([first = '', ...args]: readonly string[]): boolean {
  const program = programName(first);
  if (program === 'git' && (args[0] === '-c' || (args[0] === 'rebase' && args.includes('-x')))) return true;
  return Object.hasOwn(ESCAPES, program) && args.some((arg) => ESCAPES[program]?.test(arg));
}

/** Whether the command is known to change the file that its word at `index` names. */
export function changesArgument(words: readonly string[], index: number): boolean {
  const program = programName(words[0] ?? '');
  if (program === 'sed' || program === 'perl') return words.some((word) => /^(-[a-z]*i|--in-place)/.test(word));
  return WRITERS.has(program) || (COPIERS.has(program) && index === words.length - 1);
}

/**
 * The command itself, and whatever it may start. Where a wrapper's own options end differs from one wrapper to the
 * next, so each later word is taken for a possible start.
 */
export function possibleCommands<Word extends { text: string }>(words: readonly Word[]): Word[][] {
  const texts = words.map(({ text }) => text);
  const program = programName(texts[0] ?? '');
  if (program === 'command' && /^-[vV]$/.test(texts[1] ?? '')) return [[...words]];
  const runs =
    /^(npx|bunx|pnpx|uvx)$/.test(program) ||
    /^(npm|pnpm|yarn|uv|poetry|pipenv|bundle) (exec|dlx|run)$/.test(`${program} ${texts[1]}`);
  const wraps = WRAPPERS.has(program) || runs || ((program === 'find' || program === 'fd') && hasEscapeOption(texts));
  return wraps ? words.slice(0, 64).map((_, index) => words.slice(index)) : [[...words]];
}
