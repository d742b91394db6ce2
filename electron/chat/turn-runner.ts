import type { ChatActivity, TurnEnding } from '#shared/domain/chat.ts';
import { type Failure, toFailure } from '#shared/domain/failure.ts';
import type { AgentHost, Turn, TurnStop } from '../engines/engine.ts';
import { unlessAborted } from '../platform/abortable.ts';
import { Emitter } from '../platform/emitter.ts';
import { summariseChanges } from '../workspace/diffs.ts';
import type { Writer } from '../workspace/ledger.ts';
import { HostedAgent } from './agent-host.ts';
import { type Equipment, equip, toolsOf } from './equipment.ts';
import { awaitedSubtask, openCard, openTurn } from './log-queries.ts';
import type { ChatScope, ChatServices } from './services.ts';
import { type CallScope, closeOpenCalls, runOpenCalls } from './tool-calls.ts';
import { TurnContext } from './turn-context.ts';
import { watchWrites } from './turn-writes.ts';

const MAX_REQUESTS = 200;

export interface TurnOptions {
  chat: ChatScope;
  services: ChatServices;
  turnId: string;
  /** The turn that waits for this one. They share its lease, its change set and its budget. */
  parent?: TurnRunner;
  onActivity: (activity: ChatActivity) => void;
}

/** The open turn of a chat. It holds only what dies with the process; all else is read from the log. */
export class TurnRunner {
  readonly context: TurnContext;
  readonly #options: TurnOptions;
  readonly #writer: Writer;
  readonly #stop = new AbortController();
  /** Ends the tools' work with no stop: `#stop` is what the engine is told. */
  readonly #over = new AbortController();
  /** Its clock starts again after each wait for the user. */
  #working: ChatActivity = { kind: 'working', since: Date.now() };
  readonly #answered = new Emitter();
  readonly #modeChanged = new Emitter();
  #releaseLease?: () => void;
  #hosted?: HostedAgent;

  constructor(options: TurnOptions) {
    const { chat, services, turnId, parent, onActivity } = options;
    this.#options = options;
    this.#writer = parent ? parent.#writer : { author: 'agent', changeSet: turnId };
    const signal = AbortSignal.any([this.#stop.signal, this.#over.signal]);
    const takeLease = (): Promise<void> => this.#takeLease(signal, onActivity).then(() => onActivity(this.#working));
    this.context = new TurnContext(chat, services, { writer: this.#writer, signal, takeLease });
  }

  get aborted(): boolean {
    return this.#stop.signal.aborted;
  }

  get holdsLease(): boolean {
    return this.#releaseLease !== undefined || (this.#options.parent?.holdsLease ?? false);
  }

  /** How the chat looks while its card is open. */
  get waiting(): ChatActivity {
    const chatId = awaitedSubtask(this.#options.chat.log.events);
    return chatId ? { kind: 'waitingForSubtask', chatId } : { kind: 'waitingForAnswer' };
  }

  /** Takes the turn on from wherever its log stands. Never rejects. */
  async advance(): Promise<TurnStop> {
    const { chat, services, onActivity } = this.#options;
    this.#working = { kind: 'working', since: Date.now() };
    onActivity(this.#working);
    try {
      const engine = await unlessAborted(
        services.engine(chat.supervisor?.engine ?? chat.log.record.engine),
        this.#stop.signal,
      );
      const stop = await engine.takeTurn(await this.#turn());
      if (stop.kind !== 'paused') return stop;
      if (!awaitedSubtask(chat.log.events)) this.#lendLease();
      return this.aborted ? { kind: 'stopped' } : stop;
    } catch (error) {
      return this.aborted ? { kind: 'stopped' } : { kind: 'failed', failure: toFailure(error) };
    }
  }

  /** Answers whether an external agent was waiting for it. If not, the turn has to be advanced. */
  deliverAnswer(): boolean {
    this.#answered.emit();
    return this.#hosted !== undefined;
  }

  modeChanged(): void {
    this.#modeChanged.emit();
    // A checkpoint that fails here fails again at the turn's end, where it is reported.
    this.#hosted?.followBan().catch(() => undefined);
  }

  abort(): void {
    this.#stop.abort();
  }

  async end(reached: TurnEnding): Promise<void> {
    const { chat, services, turnId } = this.#options;
    try {
      closeOpenCalls(chat.log);
      let ending = reached;
      for (const extension of services.extensions()) {
        const failed = (error: unknown): TurnEnding => ({ kind: 'failed', failure: toFailure(error) });
        ending = (await extension.turnEnding?.(chat, ending).catch(failed)) ?? ending;
      }
      const changes = await summariseChanges(services.workspace, turnId).catch(() => ({ id: turnId, files: [] }));
      // An autofix task has its attempts checked itself.
      const checked = changes.files.length > 0 && !chat.supervisor;
      const cheats = checked ? await services.cheatsIn(turnId).catch(() => []) : [];
      chat.log.append({ type: 'turn.ended', ending, changes, ...(cheats.length > 0 && { cheats }) });
    } finally {
      this.dispose();
    }
  }

  dispose(): void {
    this.context.dispose();
    this.#giveLeaseBack();
  }

  async #turn(): Promise<Turn> {
    const { chat, services, onActivity } = this.#options;
    const { log } = chat;
    let equipment = await unlessAborted(equip(chat, services), this.#stop.signal);
    const reequip = async (): Promise<Equipment> =>
      (equipment = await unlessAborted(equip(chat, services), this.#stop.signal));
    const scope: CallScope = {
      chat,
      services,
      context: this.context,
      contextUntil: (stop) => this.context.until(stop),
      onModeChange: (listener) => this.#modeChanged.on(listener),
      tools: async () => (await reequip()).tools,
      takeLease: this.context.takeLease,
      watchWrites: () => watchWrites(chat, services, this.#writer),
    };
    // The instructions come from files, and are read once for a request, not once for each of its calls.
    const tools: CallScope['tools'] = () => unlessAborted(toolsOf(chat, services), this.#stop.signal);
    return {
      signal: this.#stop.signal,
      get instructions() {
        return equipment.instructions;
      },
      get tools() {
        return equipment.tools.filter(({ unlisted }) => !unlisted);
      },
      history: () => log.events,
      runOpenCalls: async () => (await runOpenCalls({ ...scope, tools })) ?? reequip().then(() => undefined),
      limitReached: () => chat.supervisor?.limitReached() ?? this.#tooManyRequests(),
      stream: (part, text) => {
        onActivity(this.#working);
        log.stream(part, text);
      },
      retrying: (failure, at) => {
        log.dropDraft();
        onActivity({ kind: 'retrying', at, failure });
      },
      record: (event) => {
        if (!openCard(log.events)) onActivity(this.#working);
        log.append(event);
      },
      readImage: ({ id }) => services.images.read(id),
      essentials: () =>
        services.mask(
          services
            .extensions()
            .flatMap((extension) => extension.essentials?.(chat) ?? [])
            .join('\n\n'),
        ),
      hosting: (work) => this.#host(scope, work),
    };
  }

  async #host<Value>(scope: CallScope, work: (host: AgentHost) => Promise<Value>): Promise<Value> {
    const { chat, onActivity } = this.#options;
    const hosted = new HostedAgent(scope, async () => {
      onActivity(this.waiting);
      await this.#answered.until(() => !openCard(chat.log.events), this.context.signal).catch(() => undefined);
      onActivity(this.#working);
    });
    await hosted.start();
    this.#hosted = hosted;
    try {
      return await work(hosted);
    } finally {
      // The agent is gone or done, so whatever still runs or waits on its behalf ends too.
      this.#over.abort();
      await hosted.end();
    }
  }

  #requests(): number {
    const { chat, parent } = this.#options;
    const events = openTurn(chat.log.events)?.events ?? [];
    const own = events.reduce((sum, event) => sum + (('usage' in event && event.usage?.requests) || 0), 0);
    return own + (parent ? parent.#requests() : 0);
  }

  #tooManyRequests(): Failure | undefined {
    return this.#requests() >= MAX_REQUESTS ? { code: 'turnTooLong', params: { limit: MAX_REQUESTS } } : undefined;
  }

  async #takeLease(signal: AbortSignal, onActivity: TurnOptions['onActivity']): Promise<void> {
    const { chat, services, parent } = this.#options;
    const { lease } = services.workspace;
    if (parent) return parent.#takeLease(signal, onActivity);
    if (chat.supervisor || this.#releaseLease) return;
    if (lease.held) onActivity({ kind: 'waitingForLease' });
    this.#releaseLease = await lease.acquire(signal);
  }

  /** A turn that has changed nothing must not hold up the others while the user thinks. An agent's process may write. */
  #lendLease(): void {
    const { services, parent } = this.#options;
    if (this.#hosted || services.workspace.ledger.byPath([this.#writer.changeSet]).size > 0) return;
    if (parent) parent.#lendLease();
    else this.#giveLeaseBack();
  }

  #giveLeaseBack(): void {
    this.#releaseLease?.();
    this.#releaseLease = undefined;
  }
}
