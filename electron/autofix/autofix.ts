import type { AutofixChoices, AutofixStatus, AutofixView, NeedsYou, TaskReport } from '#shared/domain/autofix.ts';
import type { ChatEntry } from '#shared/domain/chat.ts';
import { type Failure, FailureError, toFailure } from '#shared/domain/failure.ts';
import type { Chat } from '../chat/chat.ts';
import { Emitter } from '../platform/emitter.ts';
import type { Change } from '../workspace/workspace.ts';
import { acceptSuspect, taskOfSuspect } from './accept-suspect.ts';
import { Causes } from './causes.ts';
import { closeTask } from './close-task.ts';
import { LastSave } from './last-save.ts';
import { NewTests } from './new-tests.ts';
import { forgetOldWarnings } from './old-warnings.ts';
import { lookAround, type Outlook } from './outlook.ts';
import { PromptBuilds } from './prompt-builds.ts';
import { SafetyCommits } from './safety-commits.ts';
import { nextStep } from './schedule.ts';
import { asReport, type Holds, releaseForReply, releaseForRetry } from './second-chances.ts';
import type { AutofixServices } from './services.ts';
import { RunningTask } from './task.ts';
import { warmUp } from './warm-up.ts';

interface Active {
  abort: AbortController;
  done: Promise<void>;
  task?: RunningTask;
}

/** Drives `nextStep`: looks again whenever something happens, and runs one task at a time. */
export class Autofix {
  readonly changed = new Emitter();
  readonly taskEnded = new Emitter<TaskReport>();
  /** Autofix has done all it can: the tasks since it last came to rest. */
  readonly loopEnded = new Emitter<TaskReport[]>();
  readonly promptBuilds: PromptBuilds;
  readonly #services: AutofixServices;
  readonly #newTests: NewTests;
  readonly #causes: Causes;
  readonly #safety: SafetyCommits;
  readonly #lastSave = new LastSave();
  #choices: AutofixChoices = { enabled: false };
  #everything = false;
  #status: AutofixStatus = { kind: 'off' };
  #active?: Active;
  /** Suspect changes that are on their way back into the files. */
  #accepting = 0;
  #reports: TaskReport[] = [];
  /** A fault of Greenloop's own, such as a full disk. Nothing starts until the user retries. */
  #halt?: NeedsYou;
  #timer?: NodeJS.Timeout;
  #disposed = false;

  constructor(services: AutofixServices) {
    this.#services = services;
    this.promptBuilds = new PromptBuilds(services);
    this.#newTests = new NewTests(services, () => this.review());
    this.#causes = new Causes(services);
    this.#safety = new SafetyCommits(services);
    const { builds, chats, workspace } = services;
    for (const part of [builds, chats, workspace.lease, this.promptBuilds]) part.changed.on(() => this.review());
    this.promptBuilds.leftToUser.on((note) => this.#choices.enabled && this.#reports.push(asReport(note)));
    workspace.changed.on((changes) => this.#noteChanges(changes));
    chats.logged.on(({ chat, event }) => event.type === 'chat.appended' && this.#noteEntry(chat, event.entry));
  }

  get view(): AutofixView {
    const { chats, tasks } = this.#services;
    const view = { ...this.#choices, status: this.#status, suspects: tasks.suspects() };
    const { status } = view;
    if (status.kind !== 'fixing' || chats.get(status.chatId).summary.activity.kind !== 'waitingForAnswer') return view;
    return { ...view, status: { kind: 'waitingForAnswer', build: status.build, chatId: status.chatId } };
  }

  get busy(): boolean {
    return this.#active !== undefined;
  }

  /** For a new holder of the project: rolls back the task that the last one left unfinished. */
  async recover(): Promise<TaskReport[]> {
    const reports: TaskReport[] = [];
    for (const task of this.#services.tasks.running()) reports.push(await closeTask(this.#services, task));
    return reports;
  }

  /** `newBaseline`: the warnings that there are now count as already there. */
  set(choices: AutofixChoices, newBaseline = false): void {
    if (newBaseline) forgetOldWarnings(this.#services);
    const stops = this.#choices.enabled && !choices.enabled;
    this.#choices = choices;
    if (stops) this.#cancel({ code: 'taskStopped' });
    if (stops) for (const build of this.promptBuilds.all) build.abandon('automatic');
    this.review();
  }

  /** Tries again what these tasks could not do, and takes what was left to the user, without waiting. */
  retry(which: (report: TaskReport) => boolean): void {
    releaseForRetry(this.#holds, which);
    this.#halt = undefined;
    this.skipQuietTime();
  }

  skipQuietTime(): void {
    this.#lastSave.forget();
    this.review();
  }

  /** The user says that a suspect change is right after all. */
  async accept(changeSet: string): Promise<void> {
    const { id } = taskOfSuspect(this.#services, changeSet);
    this.#accepting++;
    try {
      if (this.#active?.task?.id === id) {
        this.#cancel({ code: 'taskAccepted' });
        await this.#active.done;
      }
      await acceptSuspect(this.#services, changeSet);
    } finally {
      this.#accepting--;
      this.review();
    }
  }

  /** Takes every problem that there is, whatever was tried before, until nothing more can be done. */
  async fixAll(signal: AbortSignal): Promise<void> {
    const { builds, tasks } = this.#services;
    const stop = (): void => {
      this.#everything = false;
      this.#cancel({ code: 'taskStopped' });
    };
    tasks.forgive(() => true);
    signal.addEventListener('abort', stop);
    warmUp(builds, signal).catch(() => undefined);
    try {
      await builds.settle(signal);
      this.#everything = true;
      this.#halt = undefined;
      this.review();
      while (this.#active || this.#status.kind === 'waitingForChat') {
        await (this.#active?.done ?? this.changed.until(() => this.#status.kind !== 'waitingForChat', signal));
        await builds.settle(signal);
      }
      await this.#safety.pushed(signal);
      const halt = this.#holds.waiting.find((note) => note === this.#halt);
      if (halt) throw FailureError.from(halt.reason);
    } finally {
      signal.removeEventListener('abort', stop);
      stop();
      await this.#active?.done;
      this.review();
    }
  }

  review(): void {
    clearTimeout(this.#timer);
    if (this.#disposed) return;
    if (this.#active || this.#accepting > 0) {
      this.#cancel(this.#active?.task?.interference.check());
      this.changed.emit();
      return;
    }
    const { builds } = this.#services;
    this.#newTests.follow(builds.statuses);
    this.#causes.follow(builds.statuses);
    this.promptBuilds.serveDemands();
    const step = nextStep(this.#lookAround().situation);
    if ('task' in step) this.#begin(step.task.build);
    else if ('status' in step) this.#rest(step.status);
    else {
      // Green is news now. A prompt build can take many minutes, and has no say in it.
      this.#rest({ kind: 'green' });
      const build = this.promptBuilds.find(step.promptBuild);
      if (build) this.promptBuilds.start(build, true);
      this.#setStatus({ kind: 'reviewing', build: step.promptBuild });
    }
  }

  /** Cancels the task, and waits until its files are back. */
  async dispose(): Promise<void> {
    this.#disposed = true;
    clearTimeout(this.#timer);
    this.#cancel({ code: 'taskInterrupted' });
    await Promise.all([this.#active?.done, this.promptBuilds.dispose(), this.#newTests.dispose()]);
    await this.#safety.dispose();
  }

  get #holds(): Holds {
    const waiting = this.#status.kind === 'needsYou' ? this.#status.builds : [];
    return { services: this.#services, newTests: this.#newTests, promptBuilds: this.promptBuilds, waiting };
  }

  #lookAround(): Outlook {
    return lookAround(this.#services, {
      choices: this.#choices,
      everything: this.#everything,
      lastSaveAt: this.#lastSave.at,
      holdsLease: this.busy,
      halt: this.#halt,
      newTests: this.#newTests,
      promptBuilds: this.promptBuilds,
    });
  }

  #rest(status: AutofixStatus): void {
    if (status.kind === 'waitingForQuiet') this.#timer = setTimeout(() => this.review(), status.until - Date.now());
    this.#setStatus(status);
    if (!this.#choices.enabled && !this.#everything) this.#reports = [];
    if ((status.kind === 'green' || status.kind === 'needsYou') && this.#reports.length > 0) {
      this.loopEnded.emit(this.#reports.splice(0));
    }
  }

  #begin(build: string): void {
    const active: Active = { abort: new AbortController(), done: Promise.resolve() };
    this.#active = active;
    this.#setStatus({ kind: 'preparing', build });
    active.done = this.#runTask(active)
      .catch((error: unknown) => {
        if (active.abort.signal.aborted) return;
        this.#halt = { build, reason: toFailure(error) };
        // Whoever stopped a build knows it. Of a fault they have to be told.
        if (this.#halt.reason.code !== 'taskStopped') this.#reports.push(asReport(this.#halt));
      })
      .finally(() => {
        this.#active = undefined;
        this.review();
      });
  }

  async #runTask(active: Active): Promise<void> {
    const { builds, workspace } = this.#services;
    const { signal } = active.abort;
    const release = await workspace.lease.acquire(signal);
    try {
      // A verdict compares every build with its start, and a save may have come in that the watcher has yet to report.
      const stopped = (): string[] =>
        builds.views.filter(({ state, manual }) => state === 'idle' && !manual).map(({ name }) => name);
      await this.#services.refreshGit();
      this.#newTests.follow(await builds.settle(signal, stopped()));
      const { situation, setAside } = this.#lookAround();
      const step = nextStep(situation);
      if (!('task' in step)) return;
      if (stopped().length > 0) throw new FailureError('taskStopped');
      const review = step.task.findings && this.promptBuilds.find(step.task.build);
      active.task = new RunningTask(
        this.#services,
        { task: step.task, setAside, review },
        {
          signal,
          cancel: (reason) => this.#cancel(reason),
          onStatus: (status) => this.#setStatus(status),
          causeOf: (problems) => this.#causes.find(problems),
          saveWork: (chat) => this.#safety.saveWork(chat, signal),
        },
      );
      review?.noteTask();
      const report = await active.task.run();
      this.#reports.push(report);
      this.taskEnded.emit(report);
    } finally {
      release();
    }
  }

  #noteChanges(changes: readonly Change[]): void {
    this.#newTests.noteChanges(changes);
    this.promptBuilds.noteChanges(changes, this.busy);
    const saves = changes.filter(({ author }) => author === 'user' || author === 'unknown');
    if (saves.length > 0) {
      this.#lastSave.note();
      const task = this.#active?.task;
      task?.interference.noteSaves(saves, task.changeSets);
    }
    // The builds hear of the change after us, and until then their results look fresh.
    queueMicrotask(() => this.review());
  }

  #noteEntry(chat: Chat, { index, event }: ChatEntry): void {
    if (event.type === 'user' && event.from === 'user') {
      this.#causes.noteTurnStart(event.turnId);
      releaseForReply(this.#holds, chat.id, index);
    }
    this.#lastSave.noteChatEvent(chat, event);
  }

  #cancel(reason: Failure | undefined): void {
    if (reason) this.#active?.abort.abort(FailureError.from(reason));
  }

  #setStatus(status: AutofixStatus): void {
    this.#status = status;
    this.changed.emit();
  }
}
