import type { Action } from '../permissions/action.ts';
import { relativeInside } from '../platform/paths.ts';
import type { Terminal } from '../platform/terminal.ts';
import type { CommandRequest, CommandResult, ToolContext } from '../tools/tool.ts';
import type { Writer } from '../workspace/ledger.ts';
import { consultGate } from './call-approval.ts';
import { lastSeenHash } from './log-queries.ts';
import { runCommand } from './run-command.ts';
import type { ChatScope, ChatServices } from './services.ts';

export interface TurnMeans {
  writer: Writer;
  signal: AbortSignal;
  takeLease: () => Promise<void>;
}

/** The project, as the tools of one turn reach it. */
export class TurnContext implements ToolContext {
  readonly root: string;
  readonly signal: AbortSignal;
  readonly takeLease: () => Promise<void>;
  readonly dispose: () => void;
  readonly #chat: ChatScope;
  readonly #services: ChatServices;
  readonly #writer: Writer;
  /** For files that someone else saved during this turn: their hash before that. */
  readonly #beforeSave = new Map<string, string>();
  #command?: { stop: AbortController; terminal?: Terminal };

  constructor(chat: ChatScope, services: ChatServices, { writer, signal, takeLease }: TurnMeans) {
    this.takeLease = takeLease;
    this.root = services.workspace.root;
    this.signal = signal;
    this.#chat = chat;
    this.#services = services;
    this.#writer = writer;
    this.dispose = services.workspace.changed.on((changes) => {
      for (const { path, before, author } of changes) {
        const saved = author === 'user' || author === 'unknown';
        if (saved && !this.#beforeSave.has(path)) this.#beforeSave.set(path, before ?? 'absent');
      }
    });
  }

  seenHash(file: string): string | undefined {
    const relative = relativeInside(this.root, file);
    // A file that the model never read may be written, but not over a save that it cannot know of.
    return lastSeenHash(this.#chat.log.events, file, relative) ?? this.#beforeSave.get(relative ?? file);
  }

  writeFile(file: string, content: Uint8Array, expectedHash: string | null): Promise<void> {
    return this.#services.workspace.write(this.#writer, { file, content, expectedHash });
  }

  async runCommand(request: CommandRequest): Promise<CommandResult> {
    const stop = new AbortController();
    this.#command = { stop };
    try {
      return await runCommand(this.#services, request, {
        signal: AbortSignal.any([this.signal, stop.signal, request.signal ?? stop.signal]),
        onStart: (terminal) => {
          this.#command = { stop, terminal };
        },
        onOutput: (data) => {
          request.onOutput?.(data);
          this.#chat.log.stream('output', this.#services.mask(data));
        },
      });
    } finally {
      if (this.#command.stop === stop) this.#command = undefined;
    }
  }

  async allows(action: Action): Promise<boolean> {
    return (await consultGate({ chat: this.#chat, services: this.#services }, '', action)).kind === 'allow';
  }

  mask(text: string): string {
    return this.#services.mask(text);
  }

  /** The same context for one call, which `stop` ends alone. */
  until(stop: AbortSignal): ToolContext {
    return {
      root: this.root,
      signal: AbortSignal.any([this.signal, stop]),
      takeLease: this.takeLease,
      seenHash: (file) => this.seenHash(file),
      writeFile: (file, content, expectedHash) => this.writeFile(file, content, expectedHash),
      runCommand: (request) => this.runCommand({ ...request, signal: AbortSignal.any([stop, request.signal ?? stop]) }),
      allows: (action) => this.allows(action),
      mask: (text) => this.mask(text),
    };
  }

  type(data: string): void {
    this.#command?.terminal?.write(data);
  }

  stopCommand(): void {
    this.#command?.stop.abort();
  }
}
