import { FailureError } from '#shared/domain/failure.ts';
import { scriptCalls, scriptsRun } from './script-calls.ts';
import { programName, type SimpleCommand, simpleCommands } from './shell-words.ts';

/** A command that a longer one comes down to, once its calls to package scripts are followed. */
export interface Step extends SimpleCommand {
  /** Its words as one line, without what merely starts the tool, and with each program by its bare name. */
  line: string;
}

export interface Expansion {
  steps: Step[];
  /** The package's scripts that it runs, at any depth. */
  calls: Set<string>;
}

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'));

const WATCHES = anyOf(
  / --(watch(All)?|watch-path|hot|reload)(?![\w-]|[= ]false)/,
  /(^| )(tsc|vue-tsc|tsgo|rollup|webpack|babel|swc|sass|mocha|ava|vitest|vite|tailwindcss|postcss|tsdown)( .*)? -w( |$)/,
  /(^| )(nodemon|ts-node-dev|tsnd|node-dev|chokidar|onchange|tsc-watch|watchexec|webpack-dev-server|live-server)( |$)/,
  /(^| )(vitest|tsx|vite|next|nux[it]|astro|remix|react-router|vitepress|electron-vite|storybook|wrangler) (watch|dev)( |$)/,
  /(^| )((webpack|parcel|ng|vue-cli-service|vite|gulp|cargo|dotnet) (watch|serve)|gatsby develop)( |$)/,
  /(^| )(react-scripts|expo|docusaurus) start( |$)|^(vite|next|nuxt)( -.*)?$|^parcel (?!build)/,
);
const WAITS = anyOf(
  / --(serve|ui|interactive|open|headed|inspect-brk|pdb)(?![\w-]|[= ](false|[tb]dd))/,
  /(^| )(cypress open|next start|(vite|astro|nux[it]) preview|runserver|http\.server)( |$)/,
  /^(serve|http-server|uvicorn|gunicorn|sudo)( |$)|^docker[ -]compose( .*)? up( |$)/,
);
const REWRITES = anyOf(
  / --(fix|write|apply|apply-unsafe|in-place|update-?[sS]napshots?|test-update-snapshots)(?![\w-]|[= ]false)/,
  /(^| )(prettier|gofmt|goimports)( .*)? -l?wl?( |$)|(^| )(jest|vitest|playwright|ava)( .*)? (-u|--update)( |$)/,
  /(^| )(dprint fmt|gts fix|lint-staged|go fmt|go mod tidy)( |$)|(^| )clang-format( .*)? -i( |$)/,
  /(^| )(oxfmt|deno fmt|cargo fmt|ruff format|black|isort)(?!.* --(check|diff|list-different))( |$)/,
  /(^| )vue-cli-service lint(?!.* --no-fix)/,
);
const SHIPS = anyOf(
  /(^| )(npm|pnpm|yarn|bun|lerna|changeset|vsce|wrangler|jsr|cargo|poetry|uv) publish( |$)|^\S+( \S+)? deploy( |$)/,
  /(^| )(semantic-release|release-it|gh-pages)( |$)|^(vercel|surge|scp|ssh)( |$)|^rsync .*\w:|^(npm|lerna) version /,
  /(^| )((git|docker) (push|commit|tag)|twine upload|aws s3|(kubectl|terraform) apply)( |$)/,
  / --(push|publish[= ](always|onTag\w*))( |$)/,
);
/** Words that mark a script, target or task as something that nobody wants run on every save. */
const RISKY_NAME =
  / (watch|serve|start|ui|open|interactive|fix|write|update|publish|deploy|release|upload|push|flash|(dist|real)?clean|(un)?install) /;
const IDLE = /^(echo|printf|exit|true|false|:|cd)( |$)/;
const WRAPPER = /^(\w+=.*|cross-env|env|npx|bunx|--no-install|--no|--yes|-y)$/s;
/** Keeps the patterns above quick on any input. */
const LONGEST_LINE = 2000;
/** Every script of a package is followed to its end, so a long chain would cost its length squared. */
const MOST_CALLS = 100;

/** `typeCheck:web` is ` type check web `. */
export function spaced(name: string): string {
  const words = name.replace(/([a-z])([A-Z])/g, '$1 $2').split(/[\s:._/()-]+/);
  return ` ${words.join(' ').toLowerCase().trim()} `;
}

export function hasRiskyName(name: string): boolean {
  return RISKY_NAME.test(spaced(name));
}

function toStep(command: SimpleCommand): Step {
  const { words } = command;
  const start = words.findIndex((word) => !WRAPPER.test(word));
  const bare = words
    .slice(Math.max(0, start))
    .map((word, index) => (index === 0 || word.includes('bin/') ? programName(word) : word));
  return { ...command, line: bare.join(' ').slice(0, LONGEST_LINE) };
}

/** Whether a command does more than call scripts: `npm run lint -- --fix`, `concurrently npm:a "tsc -w"`. */
function addsWork({ line, words }: Step): boolean {
  if (/^(npm|pnpm|yarn|bun) /.test(line)) return / --?(?!silent|s\b|if-present)\w/.test(line);
  if (!/^conc(urrently)? /.test(line)) return false;
  return words.some((word) => word.includes(' ') && !/^(npm|pnpm|yarn|bun)[ :]/.test(word));
}

function follow(bodies: string[], scripts: Map<string, string>, into: Expansion): Expansion {
  for (const body of bodies) {
    let moved = false;
    for (const step of simpleCommands(body).map(toStep)) {
      moved ||= step.words[0] === 'cd';
      const called = scriptCalls(step.words)
        .filter(({ dir, workspaces }) => !moved && !dir && !workspaces)
        .flatMap(({ script }) => scriptsRun(scripts, script));
      for (const [name, calledBody] of called) {
        if (into.calls.has(name)) continue;
        if (into.calls.add(name).size > MOST_CALLS) throw new FailureError('configTangled', { file: 'package.json' });
        follow([calledBody], scripts, into);
      }
      if (called.length === 0 || addsWork(step)) into.steps.push(step);
    }
  }
  return into;
}

/** `scripts` are those of the package that the commands run in. */
export function expand(commands: string[], scripts: Map<string, string> = new Map()): Expansion {
  return follow(commands, scripts, { steps: [], calls: new Set() });
}

export function runs({ steps }: Expansion, pattern: RegExp): boolean {
  return workOf({ steps }).some(({ line }) => pattern.test(line));
}

/** Without the steps that check nothing. */
export function workOf({ steps }: Pick<Expansion, 'steps'>): Step[] {
  return steps.filter(({ line }) => !IDLE.test(line));
}

export function watches(expansion: Expansion): boolean {
  return runs(expansion, WATCHES);
}

export function ships(expansion: Expansion): boolean {
  return runs(expansion, SHIPS);
}

/** Whether it ends by itself, leaves the sources as they are and sends nothing anywhere. */
export function isSafeBuild(expansion: Expansion): boolean {
  if ([WATCHES, WAITS, REWRITES, SHIPS].some((pattern) => runs(expansion, pattern))) return false;
  // Another package's script is not looked into, so its name must do.
  const elsewhere = expansion.steps
    .flatMap(({ words }) => scriptCalls(words))
    .filter(({ dir, workspaces }) => dir ?? workspaces);
  return !elsewhere.some(({ script }) => / (watch|dev|serve|fix|publish|deploy|release) /.test(spaced(script)));
}
