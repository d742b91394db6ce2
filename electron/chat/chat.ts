import { randomUUID } from 'node:crypto';
import type { Answer, Mode } from '#shared/domain/approval.ts';
import type { ChatActivity, ChatSummary, SeenFiles, TurnEnding } from '#shared/domain/chat.ts';
import { FailureError } from '#shared/domain/failure.ts';
import { Emitter } from '../platform/emitter.ts';
import { ChatLog, type LogEvent } from './chat-log.ts';
import type { ChatRecord, ChatStore } from './chat-store.ts';
import { answerUndo, undoInChat } from './chat-undo.ts';
import { type EventOf, eventsOf, openApproval, openTurn, openUndoRequests } from './log-queries.ts';
import type { ChatServices, Supervisor } from './services.ts';
import { TurnRunner } from './turn-runner.ts';

export interface Message {
  text: string;
  /** The files whose source the message quotes. */
  seen?: SeenFiles;
}

const INTERRUPTED: TurnEnding = { kind: 'failed', failure: { code: 'turnInterrupted' } };

/**
 * idle ── message ──▶ advancing ── card ──▶ paused ── answer ──▶ advancing ── ending ──▶ idle, or the next in the queue
 *
 * A paused turn is only its log, so it comes back the same after a restart.
 */
export class Chat {
  readonly id: string;
  readonly log: ChatLog;
  readonly logged = new Emitter<LogEvent>();
  /** Its summary may have changed. */
  readonly changed = new Emitter();
  readonly #services: ChatServices;
  #turn?: TurnRunner;
  /** Set unless the turn is paused. */
  #advancing?: Promise<void>;
  #activity: ChatActivity = { kind: 'idle' };
  #supervisor?: Supervisor;
  #closing = false;

  constructor(store: ChatStore, record: ChatRecord, services: ChatServices) {
    this.id = record.id;
    this.#services = services;
    this.log = new ChatLog(store, record, (event) => {
      this.logged.emit(event);
      if (event.type === 'chat.appended') this.changed.emit();
    });
  }

  get summary(): ChatSummary {
    const { unsettled: _unsettled, ...record } = this.log.record;
    return { ...record, activity: !this.#turn && this.undoWaits ? { kind: 'waitingForAnswer' } : this.#activity };
  }

  get working(): boolean {
    return this.#advancing !== undefined;
  }

  get undoWaits(): boolean {
    return this.log.record.unsettled && openUndoRequests(this.log.events).length > 0;
  }

  /** For a new holder of the project: an open card of the user's own turn stays, and any other open turn is closed. */
  async recover(): Promise<void> {
    const turn = this.log.record.unsettled ? openTurn(this.log.events) : undefined;
    if (!turn) return;
    this.#openRunner(turn.message.turnId);
    if (turn.message.from === 'user' && openApproval(this.log.events)) this.#setActivity({ kind: 'waitingForAnswer' });
    else await this.#end(INTERRUPTED);
  }

  /** Starts a turn, or joins the queue. An empty text carries on after a turn that failed or was stopped. */
  send(message: Message): void {
    if (!this.#turn && !this.#supervisor) this.#begin(message, 'user', randomUUID());
    else if (message.text !== '')
      this.#update({ queue: [...this.log.record.queue, { id: randomUUID(), text: message.text }] });
  }

  /** Starts a turn in an idle chat, and waits for its end. */
  async takeTurn(message: Message, from: 'user' | 'autofix', turnId: string): Promise<EventOf<'turn.ended'>> {
    const start = this.log.events.length;
    this.#begin(message, from, turnId);
    const turn = this.#turn;
    await this.changed.until(() => this.#turn !== turn);
    const [ended] = eventsOf(this.log.events.slice(start), 'turn.ended');
    if (!ended) throw new FailureError('turnInterrupted');
    return ended;
  }

  /** Until the returned function is called, turns run on the supervisor's terms and the user's messages wait. */
  supervise(supervisor: Supervisor): () => void {
    this.#supervisor = supervisor;
    return () => {
      this.#supervisor = undefined;
      this.sendQueued();
    };
  }

  sendQueued(): void {
    const [next, ...rest] = this.log.record.queue;
    if (!next || this.#turn || this.#supervisor || this.#closing || !this.#services.attended) return;
    this.#update({ queue: rest });
    this.send(next);
  }

  unqueue(messageId: string): void {
    this.#update({ queue: this.log.record.queue.filter(({ id }) => id !== messageId) });
  }

  setMode(mode: Mode): void {
    this.#update({ mode });
  }

  answer(callId: string, answer: Answer, reason?: string): void {
    const request = openApproval(this.log.events);
    if (request?.callId !== callId) throw new FailureError('cardClosed');
    if (answer === 'always') this.#services.saveRules(request.rules);
    this.log.append({ type: 'approval.answered', callId, answer, reason });
    this.#advance();
  }

  /** Types into the command that is running. */
  type(data: string): void {
    this.#turn?.type(data);
  }

  /** The user's Stop. */
  stop(): Promise<void> {
    this.#supervisor?.cancel();
    return this.stopTurn();
  }

  async stopTurn(): Promise<void> {
    this.#turn?.abort();
    if (this.#turn && !this.#advancing) this.#run(() => this.#end({ kind: 'stopped' }));
    await this.#advancing;
  }

  undo(changeSet: string): Promise<void> {
    return this.#withLease(() => undoInChat(this.log, this.#services, [changeSet]));
  }

  answerUndo(requestId: string, undo: boolean): Promise<void> {
    return this.#withLease(() => answerUndo(this.log, this.#services, requestId, undo));
  }

  /** For the supervisor, which has the lease already. */
  async rollBack(changeSets: string[]): Promise<void> {
    await undoInChat(this.log, this.#services, changeSets);
  }

  /** Stops what is running. A turn that waits for a card stays open for the next start. */
  async dispose(): Promise<void> {
    this.#closing = true;
    if (this.#advancing) await this.stopTurn();
    this.#turn?.dispose();
  }

  #begin({ text, seen }: Message, from: 'user' | 'autofix', turnId: string): void {
    this.log.append({ type: 'user', turnId, text: this.#services.mask(text), from, seen });
    this.#openRunner(turnId);
    this.#advance();
  }

  #openRunner(turnId: string): void {
    const onActivity = (activity: ChatActivity): void => this.#setActivity(activity);
    const { log } = this;
    this.#turn = new TurnRunner({ log, services: this.#services, turnId, supervisor: this.#supervisor, onActivity });
  }

  #advance(): void {
    this.#run(async () => {
      const stop = await this.#turn?.advance();
      if (stop?.kind === 'paused') this.#setActivity({ kind: 'waitingForAnswer' });
      else if (stop) await this.#end(stop);
    });
  }

  /** Steps of a turn run one after another. */
  #run(step: () => Promise<void>): void {
    const advancing: Promise<void> = (this.#advancing ?? Promise.resolve())
      .then(step)
      .catch(() => {
        // The log cannot be written, so there is nowhere to say so. The next start closes the turn as interrupted.
      })
      .then(() => {
        if (this.#advancing === advancing) this.#advancing = undefined;
        this.sendQueued();
        this.changed.emit();
      });
    this.#advancing = advancing;
  }

  async #end(ending: TurnEnding): Promise<void> {
    try {
      await this.#turn?.end(ending);
    } finally {
      this.#turn = undefined;
      this.#setActivity({ kind: 'idle' });
    }
  }

  async #withLease(work: () => Promise<void>): Promise<void> {
    const { lease } = this.#services.workspace;
    if (lease.held) throw new FailureError('leaseHeld');
    const release = await lease.acquire();
    await work().finally(release);
  }

  #update(patch: Partial<ChatRecord>): void {
    this.log.update(patch);
    this.changed.emit();
  }

  #setActivity(activity: ChatActivity): void {
    if (activity === this.#activity) return;
    this.#activity = activity;
    this.changed.emit();
  }
}
