import type { AutofixStatus, NeedsYou } from '#shared/domain/autofix.ts';
import type { Diagnostic, Severity } from '#shared/domain/diagnostics.ts';
import type { Failure } from '#shared/domain/failure.ts';
import { type BuildState, isPending } from '#shared/domain/jobs.ts';
import { taskKeys, withSeverity } from './problems.ts';

export interface Situation {
  enabled: boolean;
  warnings: boolean;
  /** In dependency order. */
  builds: readonly {
    name: string;
    state: BuildState;
    inputs: string;
    manual: boolean;
    confirmed: boolean;
    diagnostics: readonly Diagnostic[];
  }[];
  /** The sets of problems that were tried without success, by `taskKeys`. */
  tried: ReadonlyMap<string, NeedsYou>;
  /** What the user has to settle before any task may start, such as an undo that waits for their word. */
  blockers: readonly NeedsYou[];
  /** With a broken configuration, no attempt could be told from one that broke it. */
  configFailure?: Failure;
  chatBusy: boolean;
  gitOperation?: string;
  quietUntil: number;
  now: number;
}

export interface Task {
  build: string;
  severity: Severity;
}

/** The next task, or the reason why there is none. */
export function nextStep(situation: Situation): { task: Task } | { status: AutofixStatus } {
  const { tried, blockers, gitOperation, quietUntil } = situation;
  if (!situation.enabled) return { status: { kind: 'off' } };
  if (blockers.length > 0) return { status: { kind: 'needsYou', builds: [...blockers] } };

  // A manual build runs only on demand, so nothing could judge a fix of it.
  const builds = situation.builds.filter(({ manual }) => !manual);
  const pending = builds.some(isPending);
  const red = builds.some(({ state }) => state === 'failed');
  const severity = red || pending || !situation.warnings ? 'error' : 'warning';
  const candidates = builds
    .map(({ name, inputs, diagnostics }) => ({ name, inputs, problems: withSeverity(diagnostics, severity) }))
    .filter(({ problems }) => problems.length > 0)
    .map(({ name, inputs, problems }) => ({
      name,
      needsYou: taskKeys(name, inputs, problems)
        .map((key) => tried.get(key))
        .find(Boolean),
    }));

  const next = candidates.find(({ needsYou }) => !needsYou);
  const unconfirmed = builds.some(({ confirmed }) => !confirmed);
  if (next) {
    const reason = situation.configFailure;
    if (reason) return { status: { kind: 'needsYou', builds: [{ build: next.name, reason }] } };
    // A build that cannot run could be broken unseen.
    if (unconfirmed) return { status: { kind: 'untrusted' } };
    if (gitOperation) return { status: { kind: 'waitingForGit', operation: gitOperation } };
    if (situation.chatBusy) return { status: { kind: 'waitingForChat' } };
    if (situation.now < quietUntil) return { status: { kind: 'waitingForQuiet', until: quietUntil } };
    return { task: { build: next.name, severity } };
  }

  const givenUp = candidates.flatMap(({ needsYou }) => needsYou ?? []);
  if (builds.some(({ state }) => state === 'running') || (pending && givenUp.length === 0)) {
    return { status: { kind: 'waitingForBuilds' } };
  }
  if (givenUp.length > 0) return { status: { kind: 'needsYou', builds: givenUp } };
  if (unconfirmed) return { status: { kind: 'untrusted' } };
  const green = builds.length > 0 && builds.every(({ state }) => state === 'passed' || state === 'warnings');
  return { status: { kind: green ? 'green' : 'idle' } };
}
