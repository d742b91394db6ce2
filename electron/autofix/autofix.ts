import type { AutofixStatus, AutofixView, TaskReport } from '#shared/domain/autofix.ts';
import type { ChatEntry } from '#shared/domain/chat.ts';
import { type Failure, FailureError, toFailure } from '#shared/domain/failure.ts';
import { Emitter } from '../platform/emitter.ts';
import type { Change } from '../workspace/workspace.ts';
import { closeTask } from './close-task.ts';
import { nextStep, type Situation } from './schedule.ts';
import type { AutofixServices } from './services.ts';
import { RunningTask } from './task.ts';

export interface AutofixSwitch {
  enabled: boolean;
  warnings?: boolean;
}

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
  readonly #services: AutofixServices;
  #switch: AutofixSwitch = { enabled: false };
  #status: AutofixStatus = { kind: 'off' };
  #active?: Active;
  #reports: TaskReport[] = [];
  /** A fault of Greenloop's own, such as a full disk. Nothing starts until the user retries. */
  #halt?: { build: string; reason: Failure };
  #lastSaveAt = 0;
  #timer?: NodeJS.Timeout;

  constructor(services: AutofixServices) {
    this.#services = services;
    const { builds, chats, workspace } = services;
    builds.changed.on(() => this.review());
    chats.changed.on(() => this.review());
    workspace.lease.changed.on(() => this.review());
    workspace.changed.on((changes) => this.#noteChanges(changes));
    chats.logged.on(({ chat, event }) => {
      const logged = event.type === 'chat.appended' ? event.entry.event : undefined;
      if (logged?.type === 'turn.ended' && logged.changes.files.length > 0) this.#noteTurn(chat.log.entries);
      if (logged?.type === 'user' && logged.from === 'user') services.tasks.forgive(({ chatId }) => chatId === chat.id);
    });
  }

  get view(): AutofixView {
    const status = this.#status;
    if (
      status.kind !== 'fixing' ||
      this.#services.chats.get(status.chatId).summary.activity.kind !== 'waitingForAnswer'
    ) {
      return { ...this.#switch, status };
    }
    return { ...this.#switch, status: { kind: 'waitingForAnswer', build: status.build, chatId: status.chatId } };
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

  set(next: AutofixSwitch): void {
    this.#switch = next;
    if (!next.enabled) this.#cancel({ code: 'taskStopped' });
    this.review();
  }

  /** Tries again what these tasks could not do, without waiting. */
  retry(which: (report: TaskReport) => boolean): void {
    this.#services.tasks.forgive(which);
    this.#halt = undefined;
    this.skipQuietTime();
  }

  skipQuietTime(): void {
    this.#lastSaveAt = 0;
    this.review();
  }

  /** Takes every problem that there is, whatever was tried before, until nothing more can be done. */
  async fixAll(signal: AbortSignal): Promise<void> {
    this.#services.tasks.forgive(() => true);
    const stop = (): void => this.set({ enabled: false });
    signal.addEventListener('abort', stop);
    try {
      await this.#services.builds.settle(signal);
      this.set({ enabled: true, warnings: true });
      while (this.#active) {
        await this.#active.done;
        await this.#services.builds.settle(signal);
      }
      if (this.#halt) throw FailureError.from(this.#halt.reason);
    } finally {
      signal.removeEventListener('abort', stop);
      await this.dispose();
    }
  }

  review(): void {
    clearTimeout(this.#timer);
    if (this.#active) {
      this.#cancel(this.#active.task?.interference.check());
      this.changed.emit();
      return;
    }
    const step = nextStep(this.#situation());
    if ('task' in step) {
      this.#begin(step.task.build);
      return;
    }
    const { status } = step;
    if (status.kind === 'waitingForQuiet') this.#timer = setTimeout(() => this.review(), status.until - Date.now());
    this.#setStatus(status);
    if (status.kind === 'off') this.#reports = [];
    if ((status.kind === 'green' || status.kind === 'needsYou') && this.#reports.length > 0) {
      this.loopEnded.emit(this.#reports.splice(0));
    }
  }

  /** Cancels the task, and waits until its files are back. */
  async dispose(): Promise<void> {
    this.#cancel({ code: 'taskInterrupted' });
    this.set({ ...this.#switch, enabled: false });
    await this.#active?.done;
  }

  #situation(): Situation {
    const { builds, chats, tasks, workspace, global, attended } = this.#services;
    const waitingUndos = chats.all
      .filter((chat) => chat.undoWaits)
      .map(({ id, summary }) => ({ build: summary.title, reason: { code: 'taskUndoWaiting' as const }, chatId: id }));
    const chatBusy = chats.all.some((chat) => chat.working || chat.log.record.queue.length > 0);
    return {
      enabled: this.#switch.enabled,
      warnings: this.#switch.warnings ?? false,
      builds: builds.statuses.map(({ definition, ...status }) => {
        const { name, manual } = definition;
        return { ...status, name, manual, confirmed: this.#services.isConfirmed(definition) };
      }),
      tried: tasks.tried(),
      // With nobody there, nothing that waits for the user would ever end.
      blockers: [...(this.#halt ? [this.#halt] : []), ...(attended ? waitingUndos : [])],
      configFailure: this.#services.configFailure(),
      chatBusy: attended && (chatBusy || (workspace.lease.held && !this.#active)),
      gitOperation: attended ? this.#services.git()?.operation : undefined,
      quietUntil: attended ? this.#lastSaveAt + global.settings.quietSeconds * 1000 : 0,
      now: Date.now(),
    };
  }

  #begin(build: string): void {
    const active: Active = { abort: new AbortController(), done: Promise.resolve() };
    this.#active = active;
    this.#setStatus({ kind: 'preparing', build });
    active.done = this.#runTask(active)
      .catch((error: unknown) => {
        if (!active.abort.signal.aborted) this.#halt = { build, reason: toFailure(error) };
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
      const statuses = await builds.settle(signal, stopped());
      const step = nextStep(this.#situation());
      const build = 'task' in step && statuses.find(({ definition }) => definition.name === step.task.build);
      if (!build) return;
      if (stopped().length > 0) throw new FailureError('taskStopped');
      active.task = new RunningTask(this.#services, step.task, build, {
        signal,
        cancel: (reason) => this.#cancel(reason),
        onStatus: (status) => this.#setStatus(status),
      });
      const report = await active.task.run();
      this.#reports.push(report);
      this.taskEnded.emit(report);
    } finally {
      release();
    }
  }

  #noteChanges(changes: readonly Change[]): void {
    const saves = changes.filter(({ author }) => author === 'user' || author === 'unknown');
    if (saves.length === 0) return;
    this.#lastSaveAt = Date.now();
    const task = this.#active?.task;
    this.#cancel(task?.interference.noteSaves(saves, task.changeSets));
    this.review();
  }

  /** Whoever hands the work to an agent is not editing, unless they have saved since. */
  #noteTurn(entries: readonly ChatEntry[]): void {
    const opening = entries.findLast(({ event }) => event.type === 'user');
    if (opening?.event.type === 'user' && opening.event.from === 'user' && this.#lastSaveAt <= opening.at) {
      this.#lastSaveAt = 0;
    }
  }

  #cancel(reason: Failure | undefined): void {
    if (reason) this.#active?.abort.abort(FailureError.from(reason));
  }

  #setStatus(status: AutofixStatus): void {
    this.#status = status;
    this.changed.emit();
  }
}
