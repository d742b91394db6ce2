import { splitWords } from '../platform/words.ts';
import { programName, SHELLS, WRAPPERS } from './programs.ts';

const INTERPRETER =
  /^(node|nodejs|tsx|ts-node|python[\d.]*|py|pypy3?|ruby|perl|php|lua|java|rscript|osascript|[gm]?awk|source|\.)$/;
const WITH_SUBCOMMANDS =
  /^(git|npm|pnpm|yarn|bun|deno|cargo|rustup|go|dotnet|pip3?|uv|poetry|pipenv|conda|bundle|gem|composer|docker|podman|kubectl|helm|terraform|gh|aws|gcloud|az|brew|apt|apt-get|systemctl|swift|dart|flutter|mix)$/;
const WITH_TARGETS = /^(make|just|task|rake|mvnw?|gradlew?)$/;
/** What follows one of these is a command, or the name of a script. */
const RUNNER =
  /^(npx|bunx|pnpx|uvx|(npm|pnpm|yarn|bun|deno|uv|poetry|pipenv|conda|bundle|composer) (run|run-script|exec|dlx|x|task))$/;
/** Any arguments after these could run anything, or send anything anywhere. */
const OPEN_ENDED =
  /^(curl|wget|nc|scp|sed|alias|export|git (config|submodule|bisect|difftool)|(docker|podman|kubectl) (run|exec|compose)|(deno|bun) eval|(yarn|pnpm) (node|workspaces?)|gh api)$/;
const SIMPLE_WORD = /^[\p{L}\p{N}_@.][\p{L}\p{N}_@.:/\\+-]*$/u;

/** A prefix is whole words, which quotes may group. */
export function matchesPrefix(words: readonly string[], prefix: string): boolean {
  const wanted = splitWords(prefix);
  return wanted.length > 0 && wanted.every((word, index) => word === words[index]);
}

/** The prefix that names the command's job, or undefined when any prefix would let through far more than that. */
export function suggestPrefix(words: readonly string[]): string | undefined {
  const length = prefixLength(words);
  const prefix = words.slice(0, length).join(' ');
  return length !== undefined && matchesPrefix(words, prefix) ? prefix : undefined;
}

function prefixLength(words: readonly string[]): number | undefined {
  const [first = '', second = ''] = words;
  const program = programName(first);
  const pair = `${program} ${second}`;
  const after = (count: number): number | undefined => {
    const rest = prefixLength(words.slice(count));
    return rest === undefined ? undefined : count + rest;
  };
  if (!SIMPLE_WORD.test(first.replace(/^\//, ''))) return undefined;
  if (WRAPPERS.has(program) || OPEN_ENDED.test(program) || OPEN_ENDED.test(pair)) return undefined;
  if (second === '--version') return 2;
  if (RUNNER.test(program)) return after(1);
  if (RUNNER.test(pair)) return after(2);
  if (INTERPRETER.test(program) || SHELLS.has(program)) {
    if (second === '-m' && program.startsWith('py')) return after(2);
    return second === '--test' || (SIMPLE_WORD.test(second) && /[./]/.test(second)) ? 2 : undefined;
  }
  if (WITH_SUBCOMMANDS.test(program)) return SIMPLE_WORD.test(second) ? 2 : undefined;
  return WITH_TARGETS.test(program) && SIMPLE_WORD.test(second) ? 2 : 1;
}
