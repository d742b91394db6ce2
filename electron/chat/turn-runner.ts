import type { ChatActivity, TurnEnding } from '#shared/domain/chat.ts';
import { type Failure, toFailure } from '#shared/domain/failure.ts';
import type { Turn, TurnStop } from '../engines/engine.ts';
import { relativeInside } from '../platform/paths.ts';
import type { Terminal } from '../platform/terminal.ts';
import type { ToolContext } from '../tools/tool.ts';
import { summariseChanges } from '../workspace/diffs.ts';
import type { Writer } from '../workspace/workspace.ts';
import type { ChatLog } from './chat-log.ts';
import { instructionsFor } from './instructions.ts';
import { eventsOf, lastSeenHash, openTurn } from './log-queries.ts';
import { runCommand } from './run-command.ts';
import type { ChatServices, Supervisor } from './services.ts';
import { type CallScope, closeOpenCalls, runOpenCalls } from './tool-calls.ts';

const MAX_REQUESTS = 200;

export interface TurnOptions {
  log: ChatLog;
  services: ChatServices;
  turnId: string;
  supervisor?: Supervisor;
  onActivity: (activity: ChatActivity) => void;
}

/** The open turn of a chat. It holds only what dies with the process; all else is read from the log. */
export class TurnRunner {
  readonly #options: TurnOptions;
  readonly #stop = new AbortController();
  readonly #working: ChatActivity = { kind: 'working', since: Date.now() };
  /** For files that someone else saved during this turn: their hash before that. */
  readonly #beforeSave = new Map<string, string>();
  readonly #stopWatching: () => void;
  #releaseLease?: () => void;
  #terminal?: Terminal;

  constructor(options: TurnOptions) {
    this.#options = options;
    this.#stopWatching = options.services.workspace.changed.on((changes) => {
      for (const { path, before, author } of changes) {
        const saved = author === 'user' || author === 'unknown';
        if (saved && !this.#beforeSave.has(path)) this.#beforeSave.set(path, before ?? 'absent');
      }
    });
  }

  /** Takes the turn on from wherever its log stands. Never rejects. */
  async advance(): Promise<TurnStop> {
    const { services, onActivity } = this.#options;
    onActivity(this.#working);
    try {
      const engine = await services.engine();
      const stop = await engine.takeTurn(this.#turn());
      return stop.kind === 'paused' && this.#stop.signal.aborted ? { kind: 'stopped' } : stop;
    } catch (error) {
      return { kind: 'failed', failure: toFailure(error) };
    }
  }

  abort(): void {
    this.#stop.abort();
  }

  type(data: string): void {
    this.#terminal?.write(data);
  }

  async end(ending: TurnEnding): Promise<void> {
    const { log, services, turnId } = this.#options;
    try {
      closeOpenCalls(log);
      const changes = await summariseChanges(services.workspace, turnId).catch(() => ({ id: turnId, files: [] }));
      log.append({ type: 'turn.ended', ending, changes });
    } finally {
      this.dispose();
    }
  }

  dispose(): void {
    this.#stopWatching();
    this.#releaseLease?.();
  }

  #turn(): Turn {
    const { log, services, supervisor, onActivity } = this.#options;
    const scope: CallScope = {
      log,
      services,
      context: this.#toolContext(),
      mode: () => supervisor?.mode ?? log.record.mode,
      takeLease: () => this.#takeLease(),
    };
    return {
      signal: this.#stop.signal,
      get instructions() {
        return instructionsFor(services.workspace.root, scope.mode());
      },
      tools: services.tools,
      history: () => log.events,
      runOpenCalls: () => runOpenCalls(scope),
      limitReached: () => supervisor?.limitReached() ?? this.#tooManyRequests(),
      stream: (part, text) => {
        onActivity(this.#working);
        log.stream(part, text);
      },
      retrying: (failure, at) => {
        log.dropDraft();
        onActivity({ kind: 'retrying', at, failure });
      },
      record: (reply) => {
        onActivity(this.#working);
        log.append(reply);
      },
    };
  }

  #tooManyRequests(): Failure | undefined {
    const requests = eventsOf(openTurn(this.#options.log.events)?.events ?? [], 'assistant').length;
    return requests >= MAX_REQUESTS ? { code: 'turnTooLong', params: { limit: MAX_REQUESTS } } : undefined;
  }

  async #takeLease(): Promise<void> {
    const { services, supervisor, onActivity } = this.#options;
    const { workspace } = services;
    if (!supervisor && !this.#releaseLease) {
      if (workspace.lease.held) onActivity({ kind: 'waitingForLease' });
      this.#releaseLease = await workspace.lease.acquire(this.#stop.signal);
      onActivity(this.#working);
    }
  }

  #toolContext(): ToolContext {
    const { log, services, turnId } = this.#options;
    const { workspace } = services;
    const { signal } = this.#stop;
    const writer: Writer = { author: 'agent', changeSet: turnId };
    return {
      root: workspace.root,
      signal,
      seenHash: (file) => {
        const relative = relativeInside(workspace.root, file);
        // A file that the model never read may be written, but not over a save that it cannot know of.
        return lastSeenHash(log.events, file, relative) ?? this.#beforeSave.get(relative ?? file);
      },
      writeFile: (file, content, expectedHash) => workspace.write(writer, { file, content, expectedHash }),
      runCommand: (request) =>
        workspace.observe(writer, () =>
          runCommand(services, request, {
            signal,
            onStart: (terminal) => {
              this.#terminal = terminal;
            },
            onOutput: (data) => log.stream('output', services.mask(data)),
          }).finally(() => {
            this.#terminal = undefined;
          }),
        ),
    };
  }
}
