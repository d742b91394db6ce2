import path from 'node:path';
import type { Outcome } from '#shared/domain/autofix.ts';
import type { Diagnostic } from '#shared/domain/diagnostics.ts';
import type { Failure } from '#shared/domain/failure.ts';
import type { BuildStatus } from '../builds/builds.ts';
import { runCommand } from '../chat/run-command.ts';
import { outsideCause } from './environment.ts';
import { type SetAside, withSeverity } from './problems.ts';
import { byName } from './referee.ts';
import type { AutofixServices } from './services.ts';
import { hasRun } from './verdict.ts';

export interface Ending {
  outcome: Outcome;
  reason?: Failure;
}

/** The ending of a task whose errors no edit would mend. */
export async function endingWithoutEdits(
  { builds }: AutofixServices,
  build: BuildStatus,
  setAside: ReadonlyMap<string, SetAside>,
  signal: AbortSignal,
): Promise<Ending | undefined> {
  const cause = outsideCause(build);
  if (cause) return { outcome: 'environment', reason: { code: 'taskEnvironment', params: { detail: cause } } };
  const errorsOf = ({ diagnostics }: BuildStatus): Diagnostic[] => withSeverity(diagnostics, 'error');
  if (!errorsOf(build).some(({ test, fatal }) => test !== undefined && !fatal)) return undefined;
  const { name } = build.definition;
  const again = byName(await builds.settle(signal, [name]), setAside).get(name);
  const passed = again && hasRun(again) && errorsOf(again).length === 0;
  return passed ? { outcome: 'flaky', reason: { code: 'taskFlaky' } } : undefined;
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
