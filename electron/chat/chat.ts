import { randomUUID } from 'node:crypto';
import { type Answer, isFreer, type Mode } from '#shared/domain/approval.ts';
import { answerFits, type CardAnswer } from '#shared/domain/cards.ts';
import type { ChatActivity, ChatSummary, SeenFiles, TurnEnding, Usage } from '#shared/domain/chat.ts';
import { FailureError } from '#shared/domain/failure.ts';
import type { ImageRef } from '#shared/domain/images.ts';
import { Emitter } from '../platform/emitter.ts';
import { ChatLog, type LogEvent } from './chat-log.ts';
import type { ChatRecord } from './chat-record.ts';
import type { ChatStore } from './chat-store.ts';
import { answerUndo, undoInChat } from './chat-undo.ts';
import {
  awaitedSubtask,
  type EventOf,
  eventsOf,
  openCard,
  openTurn,
  openUndoRequests,
  turnAwaitsUndo,
} from './log-queries.ts';
import { attachMentions } from './mentions.ts';
import type { ChatScope, ChatServices, Supervisor } from './services.ts';
import { TurnRunner } from './turn-runner.ts';

export interface Message {
  text: string;
  /** The files whose source the message quotes. */
  seen?: SeenFiles;
  images?: ImageRef[];
  attached?: string;
}

type Sender = EventOf<'user'>['from'];

export type ChatOptions = Partial<Pick<ChatRecord, 'title' | 'rigor' | 'skill' | 'engine'>>;

export interface Surroundings {
  find(id: string | undefined): Chat | undefined;
  servicesOf(chat: Chat): ChatServices;
}

const INTERRUPTED: TurnEnding = { kind: 'failed', failure: { code: 'turnInterrupted' } };

/**
 * idle ── message ──▶ advancing ── card ──▶ paused ── answer ──▶ advancing ── ending ──▶ idle, or the next in the queue
 *
 * A paused turn is only its log, so it comes back the same after a restart.
 */
export class Chat implements ChatScope {
  readonly id: string;
  readonly log: ChatLog;
  readonly logged = new Emitter<LogEvent>();
  /** Its summary may have changed. */
  readonly changed = new Emitter();
  readonly #surroundings: Surroundings;
  #turn?: TurnRunner;
  /** Set unless the turn is paused. */
  #advancing?: Promise<void>;
  #activity: ChatActivity = { kind: 'idle' };
  #supervisor?: Supervisor;
  #closing = false;

  constructor(store: ChatStore, record: ChatRecord, surroundings: Surroundings) {
    this.id = record.id;
    this.#surroundings = surroundings;
    this.log = new ChatLog(store, record, (event) => {
      this.logged.emit(event);
      if (event.type === 'chat.appended') this.changed.emit();
    });
  }

  get summary(): ChatSummary {
    const { unsettled: _unsettled, ...record } = this.log.record;
    return { ...record, activity: !this.#turn && this.undoWaits ? { kind: 'waitingForAnswer' } : this.#activity };
  }

  get parent(): Chat | undefined {
    return this.#surroundings.find(this.log.record.parentId);
  }

  get supervisor(): Supervisor | undefined {
    return this.#supervisor;
  }

  get mode(): Mode {
    const own = this.log.record.mode;
    const limit = this.parent?.mode;
    return this.#supervisor?.mode ?? (limit && isFreer(own, limit) ? limit : own);
  }

  /** It has an open turn that an answer would take further. */
  get answerable(): boolean {
    return this.#turn !== undefined && !this.#turn.aborted && !this.#closing;
  }

  get working(): boolean {
    return this.#advancing !== undefined;
  }

  get undoWaits(): boolean {
    return this.log.record.unsettled && openUndoRequests(this.log.events).length > 0;
  }

  /** For a new holder of the project: a turn that waits for the user stays open, and any other is closed. */
  async recover(): Promise<void> {
    const turn = this.log.record.unsettled && !this.#turn ? openTurn(this.log.events) : undefined;
    if (!turn) return;
    const runner = this.#openRunner(turn.message.turnId);
    if (this.#survivesRestart()) this.#setActivity(runner.waiting);
    else runner.abort();
    await this.#subtask?.recover();
    if (runner.aborted) await this.#end(INTERRUPTED);
  }

  /** Starts a turn, or joins the queue. An empty message carries on after a turn that failed or was stopped. */
  send(message: Message): void {
    const { text, images } = message;
    if (!this.#turn && !this.#supervisor) this.begin(message, 'user', randomUUID());
    else if (text !== '' || images)
      this.#update({ queue: [...this.log.record.queue, { ...message, id: randomUUID() }] });
  }

  /** Starts a turn in an idle chat. */
  begin(message: Message, from: Sender, turnId: string): void {
    const open = ({ text, attached, images, seen }: Message): void => {
      const { mask } = this.#services;
      this.log.append({
        type: 'user',
        turnId,
        text: mask(text),
        from,
        attached: attached && mask(attached),
        images,
        seen,
      });
    };
    const mentions = from === 'user' && message.text.includes('@');
    if (!mentions) open(message);
    this.#openRunner(turnId);
    if (mentions) this.#run(async () => open(await attachMentions(message, this.#services)));
    this.#advance();
  }

  /** Starts a turn in an idle chat, and waits for its end. */
  async takeTurn(message: Message, from: Sender, turnId: string): Promise<EventOf<'turn.ended'>> {
    const start = this.log.events.length;
    this.begin(message, from, turnId);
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

  editQueued(messageId: string, text: string): void {
    const { queue } = this.log.record;
    if (!queue.some(({ id }) => id === messageId)) throw new FailureError('messageGone');
    this.#update({ queue: queue.map((message) => (message.id === messageId ? { ...message, text } : message)) });
  }

  configure(options: ChatOptions): void {
    this.#update(options);
    this.#turn?.modeChanged();
  }

  setMode(mode: Mode): void {
    this.#update({ mode });
    this.#turn?.modeChanged();
  }

  answer(callId: string, answer: Answer, reason?: string): void {
    const request = openCard(this.log.events);
    if (request?.type !== 'approval.requested' || request.callId !== callId) throw new FailureError('cardClosed');
    if (answer === 'always') this.#services.saveRules(request.rules);
    this.log.append({ type: 'approval.answered', callId, answer, reason });
    this.#resume();
  }

  answerCard(callId: string, answer: CardAnswer, usage?: Usage): void {
    const open = openCard(this.log.events);
    if (open?.type !== 'card.opened' || open.callId !== callId) throw new FailureError('cardClosed');
    if (!answerFits(open.card, answer)) throw new FailureError('answerUnfit');
    this.log.append({ type: 'card.answered', callId, answer, usage });
    if (answer.kind === 'start') this.setMode(answer.mode);
    this.#resume();
  }

  /** Types into the command that is running. */
  type(data: string): void {
    this.#turn?.context.type(data);
  }

  stopCommand(): void {
    this.#turn?.context.stopCommand();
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

  async answerUndo(requestId: string, undo: boolean): Promise<void> {
    const awaited = turnAwaitsUndo(this.log.events);
    const work = (): Promise<void> => answerUndo(this.log, this.#services, requestId, undo);
    // The card about a forbidden write opens in the middle of the turn that has the lease.
    await (this.#turn?.holdsLease ? work() : this.#withLease(work));
    if (awaited) this.#resume();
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

  get #services(): ChatServices {
    return this.#surroundings.servicesOf(this);
  }

  get #subtask(): Chat | undefined {
    return this.#surroundings.find(awaitedSubtask(this.log.events));
  }

  #survivesRestart(): boolean {
    const card = openCard(this.log.events);
    const supervised = openTurn(this.log.events)?.message.from === 'autofix' || this.log.record.origin === 'critic';
    if (supervised || (card ? card.expires : !turnAwaitsUndo(this.log.events))) return false;
    const subtask = this.#subtask;
    return subtask ? subtask.#survivesRestart() : true;
  }

  #openRunner(turnId: string): TurnRunner {
    const onActivity = (activity: ChatActivity): void => this.#setActivity(activity);
    const above = this.parent;
    const parent = above && above.#subtask === this ? above.#turn : undefined;
    this.#turn = new TurnRunner({ chat: this, services: this.#services, turnId, parent, onActivity });
    return this.#turn;
  }

  #resume(): void {
    if (!this.#turn?.deliverAnswer()) this.#advance();
  }

  #advance(): void {
    const turn = this.#turn;
    this.#run(async () => {
      // An answer can arrive while its turn is already ending.
      if (!turn || turn !== this.#turn) return;
      const stop = await turn.advance();
      if (stop.kind === 'paused') this.#setActivity(turn.waiting);
      else await this.#end(stop);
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
      this.#turn?.abort();
      await this.#subtask?.stopTurn();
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
