import type { AutofixStatus, NeedsYou } from '#shared/domain/autofix.ts';
import type { Diagnostic, Severity } from '#shared/domain/diagnostics.ts';
import type { Failure } from '#shared/domain/failure.ts';
import { type BuildState, isPending } from '#shared/domain/jobs.ts';
import { logKey } from './posted-problems.ts';
import { taskKeys, withSeverity } from './problems.ts';
import { allPassed } from './verdict.ts';

/** Where a prompt build stands on the files as they are. */
export type PromptStanding = { name: string } & (
  | { kind: 'due' | 'settled' }
  | { kind: 'running'; chatId?: string }
  /** With a `note`, autofix has had its one task, and they are the user's. */
  | { kind: 'findings'; inputs: string; problems: readonly Diagnostic[]; note?: NeedsYou }
  | { kind: 'failed'; note: NeedsYou }
);

export interface Situation {
  enabled: boolean;
  /** Whether warnings are taken at all. */
  warnings: boolean;
  /** In dependency order, without the problems that are set aside. */
  builds: readonly {
    name: string;
    state: BuildState;
    inputs: string;
    manual: boolean;
    confirmed: boolean;
    diagnostics: readonly Diagnostic[];
  }[];
  promptBuilds?: readonly PromptStanding[];
  /** Problems that are the user's until they hand them over. */
  offers?: readonly NeedsYou[];
  /** The chat that a task would land in, and the `logKey`s of what its last user messages hold. */
  posted?: { chatId: string; keys: ReadonlySet<string> };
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
  /** `build` is a prompt build, and the task is all the findings of its run. */
  findings?: true;
}

export type Step = { task: Task } | { promptBuild: string } | { status: AutofixStatus };

type Candidate = { name: string; step: Step } | { needsYou: NeedsYou };

function candidateFor(task: Task, inputs: string, problems: readonly Diagnostic[], situation: Situation): Candidate {
  const { tried, posted } = situation;
  const { build } = task;
  const needsYou = taskKeys(build, inputs, problems)
    .map((key) => tried.get(key))
    .find(Boolean);
  if (needsYou) return { needsYou };
  if (posted && posted.keys.size > 0 && posted.keys.has(logKey(problems))) {
    return { needsYou: { build, reason: { code: 'taskAlreadyPosted' }, chatId: posted.chatId } };
  }
  return { name: build, step: { task } };
}

function promptCandidates(situation: Situation): Candidate[] {
  return (situation.promptBuilds ?? []).flatMap((standing): Candidate[] => {
    const { name } = standing;
    if (standing.kind === 'due') return [{ name, step: { promptBuild: name } }];
    if (standing.kind === 'failed') return [{ needsYou: standing.note }];
    if (standing.kind !== 'findings') return [];
    const severity = withSeverity(standing.problems, 'error').length > 0 ? 'error' : 'warning';
    const candidate = candidateFor(
      { build: name, severity, findings: true },
      standing.inputs,
      standing.problems,
      situation,
    );
    return ['step' in candidate && standing.note ? { needsYou: standing.note } : candidate];
  });
}

function reasonToWait(situation: Situation, build: string, unconfirmed: boolean): AutofixStatus | undefined {
  const { configFailure, gitOperation, quietUntil } = situation;
  if (configFailure) return { kind: 'needsYou', builds: [{ build, reason: configFailure }] };
  // A build that cannot run could be broken unseen.
  if (unconfirmed) return { kind: 'untrusted' };
  if (gitOperation) return { kind: 'waitingForGit', operation: gitOperation };
  if (situation.chatBusy) return { kind: 'waitingForChat' };
  return situation.now < quietUntil ? { kind: 'waitingForQuiet', until: quietUntil } : undefined;
}

/** What to start next, or the reason why there is nothing. */
export function nextStep(situation: Situation): Step {
  const { blockers, offers = [] } = situation;
  if (blockers.length > 0) return { status: { kind: 'needsYou', builds: [...blockers] } };
  if (!situation.enabled) return { status: { kind: 'off' } };

  // A manual build runs only on demand, so nothing could judge a fix of it.
  const builds = situation.builds.filter(({ manual }) => !manual);
  const pending = builds.some(isPending);
  const red = builds.some(({ state }) => state === 'failed');
  const passed = allPassed(builds);
  const severity = red || pending || !situation.warnings ? 'error' : 'warning';
  const ofCommands = builds.flatMap(({ name, inputs, diagnostics }) => {
    const problems = withSeverity(diagnostics, severity);
    return problems.length > 0 ? candidateFor({ build: name, severity }, inputs, problems, situation) : [];
  });
  const review = situation.promptBuilds?.find((standing) => standing.kind === 'running');
  const candidates = [...ofCommands, ...(passed && !review ? promptCandidates(situation) : [])];

  const next = candidates.find((candidate) => 'step' in candidate);
  const unconfirmed = builds.some(({ confirmed }) => !confirmed);
  if (next) {
    const status = reasonToWait(situation, next.name, unconfirmed);
    return status ? { status } : next.step;
  }
  if (review) return { status: { kind: 'reviewing', build: review.name, chatId: review.chatId } };

  const givenUp = [
    ...candidates.flatMap((candidate) => ('needsYou' in candidate ? candidate.needsYou : [])),
    ...offers,
  ];
  if (builds.some(({ state }) => state === 'running') || (pending && givenUp.length === 0)) {
    return { status: { kind: 'waitingForBuilds' } };
  }
  if (givenUp.length > 0) return { status: { kind: 'needsYou', builds: givenUp } };
  if (unconfirmed) return { status: { kind: 'untrusted' } };
  return { status: { kind: builds.length > 0 && passed ? 'green' : 'idle' } };
}
