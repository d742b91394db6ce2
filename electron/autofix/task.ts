import { randomUUID } from 'node:crypto';
import type { Attempt, AutofixStatus, TaskReport } from '#shared/domain/autofix.ts';
import type { ChangeSet } from '#shared/domain/changes.ts';
import { type Diagnostic, MOST_DIAGNOSTICS } from '#shared/domain/diagnostics.ts';
import { type Failure, FailureError, toFailure } from '#shared/domain/failure.ts';
import type { BuildStatus } from '../builds/builds.ts';
import type { Chat } from '../chat/chat.ts';
import { eventsOf } from '../chat/log-queries.ts';
import type { Message } from '../chat/message-queue.ts';
import { warmUpCheatCheck } from '../cheats/in-worker.ts';
import { summariseChanges } from '../workspace/diffs.ts';
import { type Ending, runFixer, screenErrors } from './before-model.ts';
import type { Cause } from './causes.ts';
import { closeTask, undoWouldAsk } from './close-task.ts';
import { Interference } from './interference.ts';
import { feedbackMessage, findingsMessage, problemsMessage } from './messages.ts';
import { identityOf, type SetAside, taskKeys, without, withSeverity } from './problems.ts';
import { byName, ruleOn, type Statuses } from './referee.ts';
import type { Task } from './schedule.ts';
import type { AutofixServices } from './services.ts';
import { targetChat } from './target-chat.ts';
import { TaskChat } from './task-chat.ts';
import type { StoredTask } from './task-store.ts';

const ATTEMPTS_WITHOUT_A_NEW_BEST = 3;
const LISTED_ADDED_PROBLEMS = 10;
/** The next attempt's message may well break the circle. */
const WENT_IN_CIRCLES = new Set<Failure['code']>(['turnRepeats', 'replyLooped']);

export interface Assignment {
  task: Task;
  setAside: ReadonlyMap<string, SetAside>;
  /** The prompt build, for a task on its findings. */
  review?: { definition: { prompt: string }; findings: Diagnostic[] };
}

export interface TaskHooks {
  signal: AbortSignal;
  cancel: (reason: Failure) => void;
  onStatus(status: AutofixStatus): void;
  causeOf(problems: readonly Diagnostic[]): Promise<Cause | undefined>;
  /** Before the task's first change. */
  saveWork(chat: Chat): Promise<void>;
}

const stuck = (reason: Failure): Ending => ({ outcome: 'stuck', reason });

/** One build's problems, from the first look to the files' going back. The caller holds the write lease. */
export class RunningTask {
  readonly interference: Interference;
  readonly #services: AutofixServices;
  readonly #task: Task;
  readonly #hooks: TaskHooks;
  #start: Statuses;
  #assignment: Assignment;
  /** Absent for a prompt build. */
  readonly #build?: BuildStatus;
  readonly #record: StoredTask;
  #total: number;
  #taskChat?: TaskChat;
  #cause?: Cause;
  #best: Statuses;
  #sinceBest = 0;
  /** What the next attempt is shown. */
  #problems: Diagnostic[];

  constructor(services: AutofixServices, assignment: Assignment, hooks: TaskHooks) {
    const { task, setAside, review } = assignment;
    this.#assignment = assignment;
    this.#services = services;
    this.interference = new Interference(services, hooks.cancel);
    this.#task = task;
    this.#hooks = hooks;
    this.#start = byName(services.builds.statuses, setAside);
    this.#build = this.#start.get(task.build);
    this.#problems = review?.findings ?? withSeverity(this.#build?.diagnostics ?? [], task.severity);
    this.#total = this.#problems.length;
    this.#best = this.#start;
    this.#record = services.tasks.begin({
      // This is what stands if the process dies.
      report: { ...task, outcome: 'cancelled', reason: { code: 'taskInterrupted' }, attempts: [], kept: [] },
      provisional: [],
      keys: taskKeys(task.build, this.#build?.inputs ?? randomUUID(), this.#problems),
    });
  }

  get id(): number {
    return this.#record.id;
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
      await this.interference.settled;
      this.#record.report = { ...this.#record.report, reason: undefined, ...ending, usage: this.#taskChat?.usage };
      return await closeTask(this.#services, this.#record);
    } finally {
      this.#taskChat?.dispose();
    }
  }

  async #work(): Promise<Ending> {
    // The window waits for this to end. A call from a terminal cannot.
    const operation = this.#services.git()?.operation;
    if (operation) return { outcome: 'skipped', reason: { code: 'taskGitOperation', params: { operation } } };
    const build = this.#build;
    let ending = build && this.#task.severity === 'error' ? await this.#screen(build) : undefined;
    if (build?.definition.fix !== undefined) ending ??= await this.#tryFixer(build);
    if (ending) return ending;
    try {
      // In a list that was cut, each problem that goes brings another into sight, and no attempt could be judged.
      const listed = this.#best.get(this.#task.build)?.diagnostics ?? [];
      if ((this.#task.severity === 'error' ? withSeverity(listed, 'error') : listed).length >= MOST_DIAGNOSTICS) {
        throw new FailureError('taskTooManyProblems', { limit: MOST_DIAGNOSTICS });
      }
      const chat = this.#taskChat?.chat ?? targetChat(this.#services);
      await this.#services.engine((await this.#services.engineChoice()) ?? chat?.log.record.engine);
    } catch (error) {
      return { outcome: this.#taskChat ? 'stuck' : 'skipped', reason: toFailure(error) };
    }
    warmUpCheatCheck(this.#problems.slice(0, 1).flatMap(({ file }) => file ?? []));
    if (this.#build) this.#cause = await this.#hooks.causeOf(this.#problems);
    while (!ending) ending = this.#reasonToGiveUp() ?? (await this.#tryModel());
    return ending;
  }

  async #screen(build: BuildStatus): Promise<Ending | undefined> {
    const { setAside } = this.#assignment;
    const { ending, unsteady = [] } = await screenErrors(this.#services, build, setAside, this.#hooks.signal);
    if (unsteady.length === 0) return ending;
    const { error = [], warning = [] } = setAside.get(this.#task.build) ?? {};
    const aside = { error: [...error, ...unsteady.map(identityOf)], warning };
    this.#assignment = { ...this.#assignment, setAside: new Map(setAside).set(this.#task.build, aside) };
    const diagnostics = without(build.diagnostics, unsteady);
    this.#start = new Map(this.#start).set(this.#task.build, { ...build, diagnostics });
    this.#best = this.#start;
    this.#problems = withSeverity(diagnostics, 'error');
    this.#total = this.#problems.length;
    return undefined;
  }

  #reasonToGiveUp(): Ending | undefined {
    const { taskAttempts } = this.#services.global.settings;
    if (this.#sinceBest >= ATTEMPTS_WITHOUT_A_NEW_BEST)
      return stuck({ code: 'taskNoProgress', params: { attempts: this.#sinceBest } });
    if (this.#modelAttempts().length >= taskAttempts)
      return stuck({ code: 'taskAttempts', params: { limit: taskAttempts } });
    return undefined;
  }

  async #tryFixer(build: BuildStatus): Promise<Ending | undefined> {
    const { changeSet } = await this.#beginAttempt();
    await runFixer(this.#services, build, changeSet, this.#hooks.signal);
    return this.#judge('fixer', await summariseChanges(this.#services.workspace, changeSet), true);
  }

  async #message(): Promise<Message> {
    const { root } = this.#services.workspace;
    const earlier = this.#modelAttempts();
    if (earlier.length > 0) {
      const engine = (await this.#services.engineChoice()) ?? this.#taskChat?.chat.log.record.engine;
      return feedbackMessage(root, earlier, this.#problems, this.#services.isAgent(engine));
    }
    if (!this.#build) return findingsMessage(root, this.#assignment.review?.definition.prompt ?? '', this.#problems);
    return problemsMessage(root, { kind: 'build', ...this.#build.definition }, this.#problems, this.#cause);
  }

  async #tryModel(): Promise<Ending | undefined> {
    const message = await this.#message();
    const { chat, changeSet } = await this.#beginAttempt();
    const from = chat.log.events.length;
    const { ending, changes } = await chat.takeTurn(message, 'autofix', changeSet);
    this.#hooks.signal.throwIfAborted();
    if (ending.kind === 'stopped') throw new FailureError('taskStopped');

    const ranCommands = eventsOf(chat.log.events.slice(from), 'tool.finished').some(
      ({ card }) => card?.kind === 'command',
    );
    let reason: Failure | undefined = 'failure' in ending ? ending.failure : undefined;
    if (ending.kind === 'blocked') reason = { code: 'taskBlocked', params: { detail: ending.result } };
    if (reason && WENT_IN_CIRCLES.has(reason.code)) reason = undefined;
    if (reason && changes.files.length === 0) return stuck(reason);
    // However the turn ended, it is the builds that say what its edits are worth.
    const judged = await this.#judge('model', changes, ranCommands);
    return judged ?? (reason && stuck(reason));
  }

  async #beginAttempt(): Promise<{ chat: Chat; changeSet: string }> {
    const { signal, cancel } = this.#hooks;
    const engine = await this.#services.engineChoice();
    signal.throwIfAborted();
    if (!this.#taskChat) {
      const target =
        targetChat(this.#services) ?? this.#services.chats.create({ title: this.#task.build, origin: 'autofix' });
      this.#taskChat = new TaskChat(this.#services, target, { engine, cancel: () => cancel({ code: 'taskStopped' }) });
      this.#record.report.chatId = target.id;
      await this.#hooks.saveWork(target);
      signal.throwIfAborted();
    }
    const { chat } = this.#taskChat;
    const { report, provisional } = this.#record;
    const changeSet = randomUUID();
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

    const { setAside, review } = this.#assignment;
    const askedFor = this.#cause?.changeSet;
    const trial = { changeSets: this.changeSets, ranCommands, best: this.#best, setAside, askedFor };
    await this.#services.refreshGit();
    const ruling = await ruleOn(this.#services, this.#task, this.#start, trial, this.#hooks.signal);
    const { verdict, added, cheats, now } = ruling;
    await this.interference.settled;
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
      // The earlier attempts go back behind the same card: undone first, they would clash with this one on top of them.
      if (undoWouldAsk(this.#services, changes)) return stuck({ code: 'taskSuspectCommand' });
      await chat.rollBack([changes.id]);
      record.provisional.pop();
    } else {
      const own = now?.get(build)?.diagnostics ?? [];
      const elsewhere = added.filter((problem) => problem.build !== build || problem.severity !== severity);
      this.#problems = [...elsewhere, ...(review?.findings ?? withSeverity(own, severity))];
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
