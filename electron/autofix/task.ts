import { randomUUID } from 'node:crypto';
import path from 'node:path';
import type { Attempt, AutofixStatus, Outcome, TaskReport } from '#shared/domain/autofix.ts';
import type { ChangeSet } from '#shared/domain/changes.ts';
import { type Diagnostic, MOST_DIAGNOSTICS } from '#shared/domain/diagnostics.ts';
import { type Failure, FailureError, toFailure } from '#shared/domain/failure.ts';
import type { BuildStatus } from '../builds/builds.ts';
import { eventsOf } from '../chat/log-queries.ts';
import { runCommand } from '../chat/run-command.ts';
import { summariseChanges } from '../workspace/diffs.ts';
import { closeTask } from './close-task.ts';
import { outsideCause } from './environment.ts';
import { Interference } from './interference.ts';
import { feedbackMessage, problemsMessage } from './messages.ts';
import { taskKeys, withSeverity } from './problems.ts';
import { byName, ruleOn, type Statuses } from './referee.ts';
import type { Task } from './schedule.ts';
import type { AutofixServices } from './services.ts';
import { TaskChat } from './task-chat.ts';
import type { StoredTask } from './task-store.ts';

const ATTEMPTS_WITHOUT_A_NEW_BEST = 3;
const LISTED_ADDED_PROBLEMS = 10;

export interface TaskHooks {
  signal: AbortSignal;
  cancel(reason: Failure): void;
  onStatus(status: AutofixStatus): void;
}

interface Ending {
  outcome: Outcome;
  reason?: Failure;
}

const stuck = (reason: Failure): Ending => ({ outcome: 'stuck', reason });

/** One build's problems, from the first look to the files' going back. The caller holds the write lease. */
export class RunningTask {
  readonly interference: Interference;
  readonly #services: AutofixServices;
  readonly #task: Task;
  readonly #hooks: TaskHooks;
  readonly #start: Statuses;
  readonly #build: BuildStatus;
  readonly #record: StoredTask;
  readonly #total: number;
  #taskChat?: TaskChat;
  #best: Statuses;
  #sinceBest = 0;
  /** What the next attempt is shown. */
  #problems: Diagnostic[];

  constructor(services: AutofixServices, task: Task, build: BuildStatus, hooks: TaskHooks) {
    this.#services = services;
    this.interference = new Interference(services);
    this.#task = task;
    this.#hooks = hooks;
    this.#start = byName(services.builds.statuses);
    this.#build = build;
    this.#problems = withSeverity(build.diagnostics, task.severity);
    this.#total = this.#problems.length;
    this.#best = this.#start;
    this.#record = services.tasks.begin({
      // This is what stands if the process dies.
      report: { ...task, outcome: 'cancelled', reason: { code: 'taskInterrupted' }, attempts: [], kept: [] },
      provisional: [],
      keys: taskKeys(task.build, build.inputs, this.#problems),
    });
  }

  /** The task's change sets that are in the files. */
  get changeSets(): string[] {
    return [...this.#record.report.kept, ...this.#record.provisional];
  }

  async run(): Promise<TaskReport> {
    const { signal } = this.#hooks;
    const stopTurn = (): void => void this.#taskChat?.chat.stopTurn();
    signal.addEventListener('abort', stopTurn);
    const ending = await this.#work().catch((error: unknown): Ending => {
      const reason = toFailure(signal.aborted ? signal.reason : error);
      return { outcome: signal.aborted || reason.code === 'taskStopped' ? 'cancelled' : 'stuck', reason };
    });
    signal.removeEventListener('abort', stopTurn);
    try {
      this.#record.report = { ...this.#record.report, reason: undefined, ...ending };
      return await closeTask(this.#services, this.#record);
    } finally {
      this.#taskChat?.dispose();
    }
  }

  async #work(): Promise<Ending> {
    // The window waits for this to end. A call from a terminal cannot.
    const operation = this.#services.git()?.operation;
    if (operation) return { outcome: 'skipped', reason: { code: 'taskGitOperation', params: { operation } } };
    const cause = this.#task.severity === 'error' ? outsideCause(this.#build) : undefined;
    if (cause) return { outcome: 'environment', reason: { code: 'taskEnvironment', params: { detail: cause } } };
    if (await this.#passesOnSecondRun()) return { outcome: 'flaky', reason: { code: 'taskFlaky' } };

    const { fix } = this.#build.definition;
    let ending = fix === undefined ? undefined : await this.#tryFixer(fix);
    if (ending) return ending;
    try {
      // In a list that was cut, each problem that goes brings another into sight, and no attempt could be judged.
      const listed = this.#best.get(this.#task.build)?.diagnostics ?? [];
      if ((this.#task.severity === 'error' ? withSeverity(listed, 'error') : listed).length >= MOST_DIAGNOSTICS) {
        throw new FailureError('taskTooManyProblems', { limit: MOST_DIAGNOSTICS });
      }
      await this.#services.engine();
    } catch (error) {
      return { outcome: this.#taskChat ? 'stuck' : 'skipped', reason: toFailure(error) };
    }
    while (!ending) ending = this.#reasonToGiveUp() ?? (await this.#tryModel());
    return ending;
  }

  async #passesOnSecondRun(): Promise<boolean> {
    if (!this.#problems.some(({ test, fatal }) => test !== undefined && !fatal)) return false;
    const { build } = this.#task;
    const state = byName(await this.#services.builds.settle(this.#hooks.signal, [build])).get(build)?.state;
    return state === 'passed' || state === 'warnings';
  }

  #reasonToGiveUp(): Ending | undefined {
    const { taskAttempts } = this.#services.global.settings;
    if (this.#sinceBest >= ATTEMPTS_WITHOUT_A_NEW_BEST)
      return stuck({ code: 'taskNoProgress', params: { attempts: this.#sinceBest } });
    if (this.#modelAttempts().length >= taskAttempts)
      return stuck({ code: 'taskAttempts', params: { limit: taskAttempts } });
    return undefined;
  }

  async #tryFixer(command: string): Promise<Ending | undefined> {
    const { workspace, env, outputFolder } = this.#services;
    const { cwd, timeoutMs, env: ownEnv } = this.#build.definition;
    const { changeSet } = this.#beginAttempt();
    const request = { command, cwd: path.resolve(workspace.root, cwd), timeoutMs };
    await workspace.observe({ author: 'fixer', changeSet }, () =>
      runCommand({ env: { ...env, CI: '1', ...ownEnv }, outputFolder }, request, { signal: this.#hooks.signal }),
    );
    return this.#judge('fixer', await summariseChanges(workspace, changeSet), true);
  }

  async #tryModel(): Promise<Ending | undefined> {
    const { root } = this.#services.workspace;
    const earlier = this.#modelAttempts();
    const job = { kind: 'build' as const, ...this.#build.definition };
    const message = await (earlier.length > 0
      ? feedbackMessage(root, earlier, this.#problems)
      : problemsMessage(root, job, this.#problems));
    const { chat, changeSet } = this.#beginAttempt();
    const from = chat.log.events.length;
    const { ending, changes } = await chat.takeTurn(message, 'autofix', changeSet);
    this.#hooks.signal.throwIfAborted();
    if (ending.kind === 'stopped') throw new FailureError('taskStopped');

    const ranCommands = eventsOf(chat.log.events.slice(from), 'tool.finished').some(
      ({ card }) => card?.kind === 'command',
    );
    let reason: Failure | undefined = 'failure' in ending ? ending.failure : undefined;
    if (ending.kind === 'blocked') reason = { code: 'taskBlocked', params: { detail: ending.result } };
    if (reason && changes.files.length === 0) return stuck(reason);
    // However the turn ended, it is the builds that say what its edits are worth.
    const judged = await this.#judge('model', changes, ranCommands);
    return judged ?? (reason && reason.code !== 'turnRepeats' ? stuck(reason) : undefined);
  }

  #beginAttempt(): { chat: TaskChat['chat']; changeSet: string } {
    this.#hooks.signal.throwIfAborted();
    this.#taskChat ??= new TaskChat(this.#services, this.#task.build, () =>
      this.#hooks.cancel({ code: 'taskStopped' }),
    );
    const { chat } = this.#taskChat;
    const { report, provisional } = this.#record;
    const changeSet = randomUUID();
    report.chatId = chat.id;
    provisional.push(changeSet);
    this.#services.tasks.save(this.#record);
    const left = report.attempts.at(-1)?.left ?? this.#total;
    const progress = { attempt: report.attempts.length + 1, left, total: Math.max(left, this.#total) };
    this.#hooks.onStatus({ kind: 'fixing', ...this.#task, ...progress, chatId: chat.id });
    return { chat, changeSet };
  }

  async #judge(by: Attempt['by'], changes: ChangeSet, ranCommands: boolean): Promise<Ending | undefined> {
    const { build, severity } = this.#task;
    const record = this.#record;
    const { attempts, kept, chatId = '' } = record.report;
    const chat = this.#services.chats.get(chatId);
    const number = attempts.length + 1;
    this.#hooks.signal.throwIfAborted();
    this.#hooks.onStatus({ kind: 'checking', build, attempt: number, chatId });

    const trial = { changeSets: this.changeSets, ranCommands, best: this.#best };
    await this.#services.refreshGit();
    const ruling = await ruleOn(this.#services, this.#task, this.#start, trial, this.#hooks.signal);
    const { verdict, added, cheats, now } = ruling;
    const reason = this.interference.explains(added);
    if (reason) this.#hooks.cancel(reason);
    this.#hooks.signal.throwIfAborted();
    const left = ruling.left ?? attempts.at(-1)?.left ?? this.#total;
    const attempt = {
      number,
      by,
      verdict,
      total: this.#total,
      left,
      added: added.slice(0, LISTED_ADDED_PROBLEMS),
      cheats,
      changes,
    };
    attempts.push(attempt);
    chat.log.append({ type: 'attempt.judged', build, attempt });
    if (by === 'model') this.#sinceBest++;

    if (verdict === 'suspect') {
      await chat.rollBack([changes.id]);
      record.provisional.pop();
      if (chat.undoWaits) return stuck({ code: 'taskUndoWaiting' });
    } else {
      const own = now?.get(build)?.diagnostics ?? [];
      const elsewhere = added.filter((problem) => problem.build !== build || problem.severity !== severity);
      this.#problems = [...elsewhere, ...withSeverity(own, severity)];
      if (ruling.newBest && now) {
        this.#best = now;
        this.#sinceBest = 0;
        kept.push(...record.provisional.splice(0));
        record.keys.push(...taskKeys(build, now.get(build)?.inputs ?? '', this.#problems));
      }
    }
    this.#services.tasks.save(record);
    return verdict === 'fixed' ? { outcome: 'fixed' } : undefined;
  }

  #modelAttempts(): Attempt[] {
    return this.#record.report.attempts.filter(({ by }) => by === 'model');
  }
}
