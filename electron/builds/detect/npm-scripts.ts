import { isUsableName } from './findings.ts';
import { scriptCalls, scriptsRun } from './script-calls.ts';
import {
  type Expansion,
  expand,
  hasRiskyName,
  isSafeBuild,
  runs,
  type Step,
  ships,
  spaced,
  watches,
  workOf,
} from './steps.ts';

/** In the order of the build panel. */
export const CHECK_KINDS = ['types', 'lint', 'format', 'check', 'build', 'test', 'e2e'] as const;
export type CheckKind = (typeof CHECK_KINDS)[number];

export interface Script extends Expansion {
  name: string;
  role: CheckKind | 'server' | 'task';
}

export const RUNS_TSC = /(^| )(tsc|vue-tsc|tsgo|svelte-check|astro check|nux[it] typecheck)( |$)/;
const BROWSER_SUITE = /(^| )(playwright test|cypress run|wdio|nightwatch|testcafe|detox test)( |$)/;
const CHECKS_FORMAT = / (--check|-c|-l|--list-different)( |$)|^(biome |dprint check)/;
const PACKS = /(^| )(docker|electron-builder|eas) /;

const KIND_BY_NAME: [RegExp, CheckKind][] = [
  [/^ (e2e|playwright|cypress|cy) |^ tests? (.* )?(e2e|playwright|cypress) /, 'e2e'],
  [/^ (typecheck|type check|types?|tsc|ts check|flow) |^ (check|lint|test) (types?|ts|tsc|typescript) $/, 'types'],
  [/^ ((check|lint|test) )?(format|formatting|fmt|prettier) /, 'format'],
  [/^ ((check|test) )?(lint|eslint|stylelint|oxlint|biome|markdownlint) |^ \w+ lint $/, 'lint'],
  [/^ (build|compile) /, 'build'],
  [/^ (tests?|unit|spec|jest|vitest|mocha) /, 'test'],
  [/^ (checks?|verify|validate) |^ ci $/, 'check'],
];
const NOT_A_CHECK = / (dev|debug|staged|bench|benchmark|report|setup|gen|generate|codegen|analy[sz]e) /;
/** Another way to run what a plainer script of its kind runs. */
const REPEATS = / (ci|cov|coverage|verbose|quiet|silent|json|junit|once|run|all|changed|only|fast|quick) $/;
const LIFECYCLE =
  /^((pre|post)?(install|uninstall|pack|version|prepare)|(pre|post)publish|prepublishOnly|dependencies)$/;

/** Whether the step runs scripts of a workspace's packages. */
export function fansOut({ words }: Step): boolean {
  return scriptCalls(words).some(({ workspaces }) => workspaces);
}

export function hotReloads(script: Script): boolean {
  return watches(script) || (script.name.startsWith('dev') && script.steps.some(fansOut));
}

export function isCheck(script: Script): script is Script & { role: CheckKind } {
  return script.role !== 'server' && script.role !== 'task';
}

function roleOf(scriptName: string, script: Expansion): Script['role'] {
  const name = spaced(scriptName);
  if (/^ (dev|develop|start|serve|preview) /.test(name)) return ships(script) ? 'task' : 'server';
  const kind = KIND_BY_NAME.find(([pattern]) => pattern.test(name))?.[1];
  // `test:ui` may open a runner's window, or just test the UI: its body tells which.
  const risky = hasRiskyName(scriptName.replace(/\bui\b/, '')) || NOT_A_CHECK.test(name);
  if (!kind || risky || !isSafeBuild(script)) return 'task';
  if (kind === 'format' && !/ (check|lint|test|ci|verify) /.test(name) && !runs(script, CHECKS_FORMAT)) return 'task';
  if (kind === 'build' && scriptName !== 'build' && runs(script, PACKS)) return 'task';
  if ((kind === 'test' || kind === 'check') && runs(script, BROWSER_SUITE)) return 'e2e';
  const onlyTypes =
    runs(script, RUNS_TSC) && workOf(script).every(({ line }) => RUNS_TSC.test(line) || line.endsWith(' sync'));
  if (kind === 'check' && onlyTypes) return 'types';
  return kind === 'types' && name.startsWith(' lint ') && !onlyTypes ? 'lint' : kind;
}

const commandsOf = (script: Script): Set<string> => new Set(workOf(script).map(({ words }) => words.join(' ')));

/** Whether the other checks leave this one nothing of its own to find. */
function isRedundant(script: Script, others: Script[]): boolean {
  const siblings = others.filter(({ role }) => role === script.role);
  // The parts of a build depend on their order, and its variants write to the same folder: one runs, whole.
  if (script.role === 'build') {
    return script.name !== 'build' && siblings.some(({ name, calls }) => name === 'build' || calls.has(script.name));
  }
  const isVariant = REPEATS.test(spaced(script.name)) && siblings.some(({ name }) => script.name.startsWith(name));
  const own = commandsOf(script);
  const parts = others.map(commandsOf).filter((theirs) => theirs.isSubsetOf(own));
  return isVariant || (own.size > 0 && own.isSubsetOf(new Set(parts.flatMap((part) => [...part]))));
}

function isListed(name: string, bodies: Map<string, string>): boolean {
  const body = bodies.get(name)?.trim();
  const hooked = /^(?:pre|post)(.+)/.exec(name)?.[1];
  if (LIFECYCLE.test(name) || (hooked && bodies.has(hooked))) return false;
  const isComment = /^(\/\/|#)/.test(name);
  return isUsableName(name) && !isComment && !!body && !/no test specified/i.test(body);
}

/** Says what each script is for. Lifecycle scripts, pre and post scripts and npm's placeholder test are left out. */
export function classifyScripts(bodies: Map<string, string>): Script[] {
  const scripts = [...bodies.keys()]
    .filter((name) => isListed(name, bodies))
    .map((name): Script => {
      const expansion = expand(
        scriptsRun(bodies, name).map(([, body]) => body),
        bodies,
      );
      return { name, ...expansion, role: roleOf(name, expansion) };
    });
  // Of two that do the same, the one with the vaguer or longer name gives way.
  const vagueness = ({ role, name }: Script): number => (role === 'check' ? 1000 : 0) + name.length;
  const checks: Script[] = scripts.filter(isCheck).sort((a, b) => vagueness(b) - vagueness(a));
  for (const script of checks) {
    if (
      isRedundant(
        script,
        checks.filter((other) => other !== script && isCheck(other)),
      )
    )
      script.role = 'task';
  }
  return scripts;
}
