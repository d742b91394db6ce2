import { randomUUID } from 'node:crypto';
import { type Answer, isFreer, type Mode } from '#shared/domain/approval.ts';
import { answerFits, type CardAnswer } from '#shared/domain/cards.ts';
import type { ChatSummary, TurnEnding, Usage } from '#shared/domain/chat.ts';
import { FailureError } from '#shared/domain/failure.ts';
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
import { type Message, MessageQueue } from './message-queue.ts';
import type { ChatScope, ChatServices, Supervisor } from './services.ts';
import { TurnDriver } from './turn-driver.ts';
import type { TurnRunner } from './turn-runner.ts';
import { UndoOrder } from './undo-order.ts';

type Sender = EventOf<'user'>['from'];

export type ChatOptions = Partial<Pick<ChatRecord, 'title' | 'rigor' | 'skill' | 'engine'>>;

export interface Surroundings {
  find(id: string | undefined): Chat | undefined;
  childrenOf(chat: Chat): Chat[];
  servicesOf(chat: Chat): ChatServices;
}

const INTERRUPTED: TurnEnding = { kind: 'failed', failure: { code: 'turnInterrupted' } };

/** What can be asked of one chat. A paused turn is only its log, so it comes back the same after a restart. */
export class Chat implements ChatScope {
  readonly id: string;
  readonly log: ChatLog;
  readonly queue: MessageQueue;
  readonly logged = new Emitter<LogEvent>();
  /** Its summary may have changed. */
  readonly changed = new Emitter();
  readonly #surroundings: Surroundings;
  readonly #driver: TurnDriver = new TurnDriver({
    subtask: () => {
      const subtask = this.#subtask;
      return subtask && subtask.#driver;
    },
    onChange: () => this.changed.emit(),
    onRest: () => this.sendQueued(),
  });
  readonly #undos = new UndoOrder();
  #supervisor?: Supervisor;
  #closing = false;

  constructor(store: ChatStore, record: ChatRecord, surroundings: Surroundings) {
    this.id = record.id;
    this.#surroundings = surroundings;
    const emit = (event: LogEvent): void => {
      this.logged.emit(event);
      if (event.type === 'chat.appended') this.changed.emit();
    };
    const mask = (text: string): string => this.#services.mask(text);
    this.log = new ChatLog(store, record, emit, mask);
    this.queue = new MessageQueue(this.log, { mask, onChange: () => this.changed.emit() });
  }

  get summary(): ChatSummary {
    const { unsettled: _unsettled, ...record } = this.log.record;
    const activity = !this.#turn && this.undoWaits ? ({ kind: 'waitingForAnswer' } as const) : this.#driver.activity;
    return { ...record, mode: this.#ownMode, activity };
  }

  get attended(): boolean {
    return this.#services.attended;
  }

  get parent(): Chat | undefined {
    return this.#surroundings.find(this.log.record.parentId);
  }

  get supervisor(): Supervisor | undefined {
    return this.#supervisor;
  }

  get mode(): Mode {
    return this.#supervisor?.mode ?? this.#ownMode;
  }

  /** It has an open turn that an answer would take further. */
  get answerable(): boolean {
    return this.#turn !== undefined && !this.#turn.aborted && !this.#closing;
  }

  get working(): boolean {
    return this.#driver.working;
  }

  get undoWaits(): boolean {
    return this.log.record.unsettled && openUndoRequests(this.log.events).length > 0;
  }

  /** For a new holder of the project: a turn that waits for the user stays open, and any other is closed. */
  async recover(): Promise<void> {
    const turn = this.log.record.unsettled && !this.#turn ? openTurn(this.log.events) : undefined;
    if (!turn) return;
    const runner = this.#openRunner(turn.message.turnId);
    if (this.#survivesRestart()) this.#driver.show(runner.waiting);
    else runner.abort();
    await this.#subtask?.recover();
    if (runner.aborted) await this.#driver.end(INTERRUPTED);
  }

  /** Starts a turn, or joins the queue. An empty message carries on after a turn that failed or was stopped. */
  send(message: Message): void {
    if (this.#isFree) this.begin(message, 'user', randomUUID());
    else this.queue.add(message);
  }

  /** Starts a turn in an idle chat. */
  begin(message: Message, from: Sender, turnId: string): void {
    const open = ({ text, attached, images, seen }: Message): void =>
      this.log.append({ type: 'user', turnId, text, from, attached, images, seen });
    const mentions = from === 'user' && message.text.includes('@');
    if (!mentions) open(message);
    this.#openRunner(turnId);
    if (mentions) this.#driver.run(async () => open(await attachMentions(message, this.#services)));
    this.#driver.advance();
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
    const next = this.#isFree && this.#services.attended ? this.queue.takeFirst() : undefined;
    if (next) this.send(next);
  }

  configure(options: ChatOptions): void {
    this.log.update(options);
    this.#reconfigured();
  }

  setMode(mode: Mode): void {
    this.log.update({ mode });
    // A task keeps its own mode, so it would go on editing in a chat that says Plan.
    if (mode === 'plan' && !this.#supervisor?.writeBan) this.#supervisor?.cancel();
    this.#reconfigured();
  }

  answer(callId: string, answer: Answer, reason?: string): void {
    const request = this.#openCard(callId);
    if (request.type !== 'approval.requested') throw new FailureError('cardClosed');
    if (answer === 'always') this.#services.saveRules(request.rules);
    this.log.append({ type: 'approval.answered', callId, answer, reason });
    this.#driver.resume();
  }

  answerCard(callId: string, answer: CardAnswer, usage?: Usage): void {
    const open = this.#openCard(callId);
    if (open.type !== 'card.opened') throw new FailureError('cardClosed');
    if (!answerFits(open.card, answer)) throw new FailureError('answerUnfit');
    this.log.append({ type: 'card.answered', callId, answer, usage });
    if (open.card.kind === 'plan') this.setMode(answer.kind === 'start' ? answer.mode : 'plan');
    this.#driver.resume();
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

  stopTurn(): Promise<void> {
    return this.#driver.stop();
  }

  undo(changeSet: string): Promise<void> {
    return this.#undos.acquiring(this.#services.workspace.lease, () =>
      undoInChat(this.log, this.#services, [changeSet]),
    );
  }

  async answerUndo(requestId: string, undo: boolean): Promise<void> {
    const awaited = turnAwaitsUndo(this.log.events);
    const work = (): Promise<void> => answerUndo(this.log, this.#services, requestId, undo);
    // The card about a forbidden write opens in the middle of a turn that has the lease, or whose supervisor has.
    const hasLease = this.#turn?.holdsLease || (awaited && this.#supervisor !== undefined);
    await (hasLease ? this.#undos.holding(work) : this.#undos.acquiring(this.#services.workspace.lease, work));
    if (awaited && this.answerable) this.#driver.resume();
  }

  /** For the supervisor, which has the lease already. */
  async rollBack(changeSets: string[]): Promise<void> {
    await undoInChat(this.log, this.#services, changeSets);
  }

  /** Stops what is running. A turn that waits for a card stays open for the next start. */
  async dispose(): Promise<void> {
    this.#closing = true;
    if (this.working) await this.stopTurn();
    await this.#undos.idle;
    this.#turn?.dispose();
  }

  get #turn(): TurnRunner | undefined {
    return this.#driver.turn;
  }

  get #isFree(): boolean {
    return !this.#turn && !this.#supervisor && !this.#closing;
  }

  /** As far as its parent's allows. */
  get #ownMode(): Mode {
    const own = this.log.record.mode;
    const limit = this.parent?.mode;
    return limit && isFreer(own, limit) ? limit : own;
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
    const above = this.parent;
    const parent = above && above.#subtask === this ? above.#turn : undefined;
    return this.#driver.open({ chat: this, services: this.#services, turnId, parent });
  }

  #openCard(callId: string): EventOf<'approval.requested' | 'card.opened'> {
    const card = this.answerable ? openCard(this.log.events) : undefined;
    if (card?.callId !== callId) throw new FailureError('cardClosed');
    return card;
  }

  /** Its subtasks are under its mode and its bans. */
  #reconfigured(): void {
    this.changed.emit();
    this.#turn?.modeChanged();
    for (const child of this.#surroundings.childrenOf(this)) child.#reconfigured();
  }
}
