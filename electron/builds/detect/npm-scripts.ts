import { isUsableName } from './findings.ts';
import { scriptCalls, scriptsRun } from './script-calls.ts';
import { programName, type SimpleCommand, simpleCommands } from './shell-words.ts';

export type CheckKind = 'types' | 'lint' | 'format' | 'check' | 'build' | 'test' | 'e2e';

/** A command that a script comes down to, once its calls to other scripts are followed. */
export interface Step extends SimpleCommand {
  /** Its words as one line, each program by its bare name. */
  line: string;
}

export interface Script {
  name: string;
  steps: Step[];
  /** The package's other scripts that it runs, at any depth. */
  calls: Set<string>;
  /** Whether it runs scripts of workspace packages. */
  fansOut: boolean;
  role: CheckKind | 'server' | 'task';
}

/** In the order of the build panel. */
export const CHECK_KINDS: CheckKind[] = ['types', 'lint', 'format', 'check', 'build', 'test', 'e2e'];

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'));

const NEVER_ENDS = anyOf(
  / --(watch(All)?|watch-path|hot|serve|ui|interactive|open|headed|inspect-brk|looponfail)(?![\w-]|[= ]false)/,
  /(^| )(tsc|vue-tsc|tsgo|rollup|webpack|babel|swc|sass|mocha|ava|vitest|vite|tailwindcss|postcss|tsdown)( .*)? -w( |$)/,
  /(^| )(nodemon|ts-node-dev|tsnd|node-dev|chokidar|onchange|tsc-watch|webpack-dev-server|live-server|http-server)( |$)/,
  /(^| )(vitest|tsx|vite|next|nuxt|nuxi|astro|remix|webpack|parcel|ng|vue-cli-service|storybook|wrangler|gulp) (watch|dev|serve|preview)( |$)/,
  /(^| )(cypress open|(react-scripts|next|expo) start)( |$)|^(vite|serve)( -.*)?$/,
);
const REWRITES = anyOf(
  / --(fix|write|apply|apply-unsafe|update-?[sS]napshots?|test-update-snapshots)(?![\w-]|[= ]false)/,
  /(^| )prettier( .*)? -l?wl?( |$)|(^| )(jest|vitest|playwright|ava)( .*)? (-u|--update)( |$)/,
  /(^| )(dprint fmt|gts fix|lint-staged)( |$)|(^| )(oxfmt|deno fmt)(?!.* --(check|list-different))( |$)/,
  /(^| )vue-cli-service lint(?!.* --no-fix)/,
);
const SHIPS = anyOf(
  /(^| )(npm|pnpm|yarn|bun|lerna|changeset|vsce|wrangler|jsr) (publish|version)( |$)|^\S+( \S+)? deploy( |$)/,
  /(^| )(semantic-release|release-it|gh-pages|vercel|surge|scp|ssh)( |$)|(^| )(git|docker) (push|commit|tag)( |$)/,
  / --(push|publish[= ](always|onTag))|(^| )aws s3 /,
);
const HOT_RELOADS = anyOf(
  / --(watch|watch-path|hot)(?![\w-]|[= ]false)/,
  /(^| )(nodemon|ts-node-dev|tsnd|node-dev|tsc-watch|webpack-dev-server|live-server|parcel)( |$)/,
  /(^| )(tsx watch|(react-scripts|expo|docusaurus) start|(webpack|ng|vue-cli-service|vite) serve|gatsby develop)( |$)/,
  /(^| )(next|nuxt|nuxi|astro|remix|react-router|vite|vitepress|electron-vite|storybook|wrangler|turbo( run)?) dev( |$)/,
  /^(vite|next|nuxt)( -.*)?$/,
);
const BROWSER_SUITE = /(^| )(playwright test|cypress run|wdio|nightwatch|testcafe|detox test)( |$)/;
export const RUNS_TSC = /(^| )(tsc|vue-tsc|tsgo|svelte-check|astro check|nux[it] typecheck)( |$)/;

const NOT_A_CHECK =
  / (watch|dev|serve|start|ui|open|debug|interactive|fix|write|update|publish|deploy|release|clean|staged|bench|benchmark|report|setup|install) /;
const KIND_BY_NAME: [RegExp, CheckKind][] = [
  [/^ (e2e|playwright|cypress|cy) |^ tests? (.* )?(e2e|playwright|cypress) /, 'e2e'],
  [/^ (typecheck|type check|types?|tsc|ts check|flow) |^ (check|lint|test) (types?|ts|tsc|typescript) $/, 'types'],
  [/^ ((check|lint|test) )?(format|formatting|fmt|prettier) /, 'format'],
  [/^ ((check|test) )?(lint|eslint|stylelint|oxlint|biome|markdownlint) |^ \w+ lint $/, 'lint'],
  [/^ (build|compile) /, 'build'],
  [/^ (tests?|unit|spec|jest|vitest|mocha) /, 'test'],
  [/^ (checks?|verify|validate) |^ ci $/, 'check'],
];
/** Another way to run what a plainer script of its kind runs. */
const REPEATS = / (ci|cov|coverage|verbose|quiet|silent|json|junit|once|run|all|changed|only|fast|quick) $/;
const LIFECYCLE =
  /^((pre|post)?(install|uninstall|pack|version|prepare)|(pre|post)publish|prepublishOnly|dependencies)$/;
/** Steps that check nothing. */
const IDLE = /^(echo|exit|true|false|:|cd)( |$)/;
const WRAPPER = /^(\w+=.*|cross-env|env|npx|bunx|--no-install|--no|--yes|-y)$/s;

/** `typeCheck:web` is ` type check web `. */
function spaced(name: string): string {
  return ` ${name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[\s:._/-]+/)
    .join(' ')} `;
}

function toStep({ words, written }: SimpleCommand): Step {
  const start = Math.max(
    0,
    words.findIndex((word) => !WRAPPER.test(word)),
  );
  const bare = words
    .slice(start)
    .map((word, index) => (index === 0 || /\bbin\//.test(word) ? programName(word) : word));
  return { words, written, line: bare.join(' ').slice(0, 2000) };
}

function expand(scripts: Map<string, string>, name: string): Omit<Script, 'role'> {
  const script = { name, steps: [] as Step[], calls: new Set<string>(), fansOut: false };
  const follow = (pattern: string): void => {
    for (const [called, body] of scriptsRun(scripts, pattern)) {
      if (script.calls.has(called)) continue;
      script.calls.add(called);
      let moved = false;
      for (const command of simpleCommands(body)) {
        moved ||= command.words[0] === 'cd';
        const calls = scriptCalls(command.words);
        script.fansOut ||= calls.some(({ workspaces }) => workspaces);
        const own = calls.filter(
          (call) => !moved && !call.dir && !call.workspaces && scriptsRun(scripts, call.script).length > 0,
        );
        for (const call of own) follow(call.script);
        const step = toStep(command);
        // Options after the script's name change what it does: `npm run lint -- --fix`.
        const addsOptions = /^(npm|pnpm|yarn|bun) .* --(?!silent|if-present)\w/.test(step.line);
        if (own.length === 0 || addsOptions || (/^conc(urrently)? /.test(step.line) && !onlyCalls(command)))
          script.steps.push(step);
      }
    }
  };
  follow(name);
  script.calls.delete(name);
  return script;
}

/** Whether each command given to `concurrently` is a call to a script. */
function onlyCalls({ words }: SimpleCommand): boolean {
  return words.every((word) => !word.includes(' ') || /^(npm|pnpm|yarn|bun)[ :]/.test(word));
}

export function runs({ steps }: Pick<Script, 'steps'>, pattern: RegExp): boolean {
  return steps.some(({ line }) => pattern.test(line));
}

export function hotReloads(script: Script): boolean {
  return runs(script, HOT_RELOADS) || (script.fansOut && script.name.startsWith('dev'));
}

export function workOf({ steps }: Pick<Script, 'steps'>): Step[] {
  return steps.filter(({ line }) => !IDLE.test(line));
}

function roleOf(script: Omit<Script, 'role'>): Script['role'] {
  const name = spaced(script.name);
  if (/^ (dev|develop|start|serve|preview) /.test(name)) return runs(script, SHIPS) ? 'task' : 'server';
  const kind = KIND_BY_NAME.find(([pattern]) => pattern.test(name))?.[1];
  const unsafe = [NEVER_ENDS, REWRITES, SHIPS].some((pattern) => runs(script, pattern));
  // A script of another package cannot be looked into, so its name must do.
  const callsUnsafe = script.steps.some(({ words }) =>
    scriptCalls(words).some((call) => / (watch|dev|serve|fix|publish|deploy|release) /.test(spaced(call.script))),
  );
  if (!kind || unsafe || callsUnsafe || NOT_A_CHECK.test(name)) return 'task';
  if (
    kind === 'format' &&
    !/ (check|lint|test|ci|verify) /.test(name) &&
    !runs(script, / (--check|-c|-l|--list-different)( |$)|^biome /)
  )
    return 'task';
  if (kind === 'types' && / (gen|generate|build|emit) /.test(name)) return 'task';
  if (kind === 'build' && runs(script, /(^| )(docker|electron-builder|eas) /) && script.name !== 'build') return 'task';
  if ((kind === 'test' || kind === 'check') && runs(script, BROWSER_SUITE)) return 'e2e';
  const onlyTypes =
    runs(script, RUNS_TSC) && workOf(script).every(({ line }) => RUNS_TSC.test(line) || line.endsWith(' sync'));
  if (kind === 'check' && onlyTypes) return 'types';
  return kind === 'types' && name.startsWith(' lint ') && !onlyTypes ? 'lint' : kind;
}

function isCheck({ role }: Script): boolean {
  return role !== 'server' && role !== 'task';
}

/** Whether the other checks leave this one nothing of its own to find. */
function isRedundant(script: Script, others: Script[]): boolean {
  const siblings = others.filter(({ role }) => role === script.role);
  // The parts of a build depend on their order, and its variants write to the same folder: one runs, whole.
  if (script.role === 'build') {
    return script.name !== 'build' && siblings.some(({ name, calls }) => name === 'build' || calls.has(script.name));
  }
  if (REPEATS.test(spaced(script.name)) && siblings.some(({ name }) => script.name.startsWith(name))) return true;
  const own = new Set(workOf(script).map(({ words }) => words.join(' ')));
  const covered = new Set<string>();
  for (const other of others) {
    const theirs = new Set(workOf(other).map(({ words }) => words.join(' ')));
    if (theirs.isSubsetOf(own)) for (const line of theirs) covered.add(line);
  }
  return own.isSubsetOf(covered);
}

/** Says what each script is for. Lifecycle scripts, pre and post scripts and npm's placeholder test are left out. */
export function classifyScripts(bodies: Map<string, string>): Script[] {
  const scripts = [...bodies]
    .filter(([name, body]) => {
      const isHook = LIFECYCLE.test(name) || bodies.has(/^(?:pre|post)(.+)/.exec(name)?.[1] ?? '\0');
      return (
        isUsableName(name) && !isHook && !/^(\/\/|#)/.test(name) && body.trim() && !/no test specified/i.test(body)
      );
    })
    .map(([name]) => expand(bodies, name))
    .map((script): Script => ({ ...script, role: roleOf(script) }));
  // Of two that do the same, the one with the vaguer or longer name gives way.
  const vagueness = ({ role, name }: Script): number => (role === 'check' ? 1000 : 0) + name.length;
  for (const script of scripts.filter(isCheck).sort((a, b) => vagueness(b) - vagueness(a))) {
    const others = scripts.filter((other) => other !== script && isCheck(other));
    if (workOf(script).length > 0 && isRedundant(script, others)) script.role = 'task';
  }
  return scripts;
}
