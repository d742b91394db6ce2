import type { ChangeSet } from './changes.ts';
import type { Usage } from './chat.ts';
import type { Diagnostic, Severity } from './diagnostics.ts';
import type { Failure } from './failure.ts';

export type Verdict = 'suspect' | 'regressed' | 'fixed' | 'progress' | 'unchanged';
export type Outcome = 'fixed' | 'stuck' | 'flaky' | 'environment' | 'cancelled' | 'skipped';

/** A way in which a change silences a check. */
export interface Cheat {
  kind:
    | 'greenloopFolder'
    | 'buildChanged'
    | 'fewerTests'
    | 'suppression'
    | 'typeEscape'
    | 'errorSwallowed'
    | 'stub'
    | 'testDetected'
    | 'testSkipped'
    | 'testFocused'
    | 'testDeleted'
    | 'testEmptied'
    | 'testBypassed'
    | 'assertionRemoved'
    | 'assertionWeakened'
    | 'expectationChanged'
    | 'snapshotChanged'
    | 'checkRemoved'
    | 'configLoosened'
    | 'scriptLoosened'
    | 'fileHidden'
    | 'workReverted'
    | 'unchecked';
  /** The file or the build concerned. */
  subject: string;
  /** From 1, in the changed file. For something that is gone, the line where it was. */
  line?: number;
  /** That line's text, cut short. */
  excerpt?: string;
}

export interface Attempt {
  number: number;
  by: 'model' | 'fixer';
  verdict: Verdict;
  /** Problems of the task's severity in its build, at the start and after this attempt. */
  total: number;
  left: number;
  /** The first few problems that this attempt added. */
  added: (Diagnostic & { build: string })[];
  cheats: Cheat[];
  changes: ChangeSet;
}

export interface TaskReport {
  build: string;
  severity: Severity;
  outcome: Outcome;
  /** Why it did not end as `fixed`. */
  reason?: Failure;
  attempts: Attempt[];
  /** The change sets that stayed in the files. */
  kept: string[];
  chatId?: string;
  /** It worked on a prompt build's findings, of which the builds can only say that nothing broke. */
  findings?: true;
  usage?: Usage;
}

/** A build that autofix has given up on until the user retries it or its problems change. */
export interface NeedsYou {
  build: string;
  reason: Failure;
  chatId?: string;
}

/** Nothing went wrong: these problems are the user's own, and autofix takes them only when asked. */
export function isOffer({ reason }: NeedsYou): boolean {
  return reason.code === 'taskNewTest' || reason.code === 'taskFindingsLeft';
}

export type AutofixStatus =
  | { kind: 'off' }
  | { kind: 'green' }
  | { kind: 'idle' }
  | { kind: 'untrusted' }
  | { kind: 'waitingForBuilds' }
  | { kind: 'waitingForChat' }
  | { kind: 'waitingForQuiet'; until: number }
  | { kind: 'waitingForGit'; operation: string }
  | { kind: 'preparing'; build: string }
  | { kind: 'fixing'; build: string; severity: Severity; attempt: number; left: number; total: number; chatId: string }
  | { kind: 'checking'; build: string; attempt: number; chatId: string }
  | { kind: 'waitingForAnswer'; build: string; chatId: string }
  | { kind: 'reviewing'; build: string; chatId?: string }
  | { kind: 'needsYou'; builds: NeedsYou[] };

export type AutofixEvent =
  { type: 'attempt.judged'; build: string; attempt: Attempt } | { type: 'task.ended'; report: TaskReport };

/** What the user has chosen for one project. An answer is absent until they have been asked. */
export interface AutofixChoices {
  enabled: boolean;
  /** Off only until the tray resumes it, or the app starts again. Never stored. */
  paused?: true;
  /** Whether all warnings are fixed, those that were already there too. */
  warnings?: boolean;
  /** Whether warnings that appear later are fixed, where `warnings` is off. */
  newWarnings?: boolean;
  /** Whether the commit before a task is pushed. */
  push?: boolean;
}

export interface AutofixView extends AutofixChoices {
  status: AutofixStatus;
  /** The change sets of suspect attempts that the user may still accept, or has accepted. */
  suspects?: Record<string, 'open' | 'accepted'>;
}
