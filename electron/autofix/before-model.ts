import path from 'node:path';
import type { Outcome } from '#shared/domain/autofix.ts';
import type { Diagnostic } from '#shared/domain/diagnostics.ts';
import type { Failure } from '#shared/domain/failure.ts';
import type { BuildStatus } from '../builds/builds.ts';
import { runCommand } from '../chat/run-command.ts';
import { outsideCause } from './environment.ts';
import { type SetAside, without, withSeverity } from './problems.ts';
import { byName } from './referee.ts';
import type { AutofixServices } from './services.ts';
import { hasRun } from './verdict.ts';

export interface Ending {
  outcome: Outcome;
  reason?: Failure;
}

export interface Screening {
  /** Set when no edit would mend the errors. */
  ending?: Ending;
  /** The tests that failed in only one of two runs, beside errors that stayed. They say nothing of an attempt. */
  unsteady?: Diagnostic[];
}

const isFailingTest = ({ test, fatal }: Diagnostic): boolean => test !== undefined && !fatal;

/** Finds out which of a build's errors are worth an edit. */
export async function screenErrors(
  { builds }: AutofixServices,
  build: BuildStatus,
  setAside: ReadonlyMap<string, SetAside>,
  signal: AbortSignal,
): Promise<Screening> {
  const detail = outsideCause(build);
  if (detail) return { ending: { outcome: 'environment', reason: { code: 'taskEnvironment', params: { detail } } } };
  const first = withSeverity(build.diagnostics, 'error');
  if (!first.some(isFailingTest)) return {};
  const { name } = build.definition;
  const again = byName(await builds.settle(signal, [name]), setAside).get(name);
  if (!again || !hasRun(again)) return {};
  const second = withSeverity(again.diagnostics, 'error');
  if (second.length === 0) return { ending: { outcome: 'flaky', reason: { code: 'taskFlaky' } } };
  const gone = without(first, second);
  // Where nothing stayed, the build fails in a new way each time, and that is the problem.
  return gone.length === first.length ? {} : { unsteady: [...gone, ...without(second, first)].filter(isFailingTest) };
}

/** Runs a build's `fix` command, and records what it writes in `changeSet`. */
export async function runFixer(
  { workspace, env, outputFolder }: AutofixServices,
  { definition: { fix = '', cwd, timeoutMs, env: ownEnv } }: BuildStatus,
  changeSet: string,
  signal: AbortSignal,
): Promise<void> {
  const request = { command: fix, cwd: path.resolve(workspace.root, cwd), timeoutMs };
  await workspace.observe({ author: 'fixer', changeSet }, () =>
    runCommand({ env: { ...env, CI: '1', ...ownEnv }, outputFolder }, request, { signal }),
  );
}
