import { stripVTControlCharacters } from 'node:util';
import { type Failure, FailureError, messageOf, toFailure } from '#shared/domain/failure.ts';
import { unlessAborted } from '../../platform/abortable.ts';
import type { ToolResult } from '../tool.ts';
import { expandEntry, type McpEntry } from './entry.ts';
import { secretMask } from './secrets.ts';
import { type McpTool, type Send, toolsOf } from './server-tools.ts';
import type { Session } from './session.ts';

/** How long a chat waits for a server's first start. A slower one joins a later request. */
const PATIENCE_MS = 10_000;
const RELIST_PATIENCE_MS = 2000;
const RETRY_MS = 30_000;
const KEPT_OUTPUT = 16_000;
const SHOWN_OUTPUT = 2000;
const MAX_INSTRUCTIONS = 2000;

export interface McpServerOptions {
  /** The folder that it runs in. */
  root: string;
  /** Its environment, and the source of `${NAME}`. */
  env: Record<string, string>;
  /** Hides keys, beside the entry's own values. */
  mask?: (text: string) => string;
  onChange?: () => void;
  patienceMs?: number;
}

/** One server that may run. It starts when first needed, and a call to one that has died starts it again. */
export class McpServer {
  readonly name: string;
  readonly warnings: Failure[];
  state: 'idle' | 'starting' | 'connected' | 'failed' = 'idle';
  failure?: Failure;
  /** The last that it listed. They stay while it is down, so that a chat's list holds still. */
  tools: McpTool[] = [];
  /** What it says of its own use. */
  instructions?: string;
  readonly #options: McpServerOptions;
  readonly #entry: McpEntry;
  readonly #command: string;
  readonly #mask: (text: string) => string;
  readonly #closing = new Set<Promise<void>>();
  #session?: Session;
  #connecting?: Promise<Session>;
  #firstStart?: Promise<unknown>;
  #relisting?: { listed: Promise<void>; wait: Promise<unknown> };
  #attempt = 0;
  #retryAt = 0;
  #output = '';
  #disposed = false;

  constructor(name: string, written: McpEntry, options: McpServerOptions) {
    const expansion = expandEntry(name, written, options.env);
    const hide = secretMask(expansion);
    this.name = name;
    this.warnings = expansion.warnings;
    this.#options = options;
    this.#entry = expansion.entry;
    this.#command = written.type === 'stdio' ? written.command : '';
    this.#mask = (text) => hide(options.mask?.(text) ?? text);
  }

  /** The end of what it has printed since it last started. */
  get stderr(): string {
    return this.#mask(stripVTControlCharacters(this.#output)).trim().slice(-SHOWN_OUTPUT).toWellFormed();
  }

  /** Brings `tools` up to date for a request to a model. It never rejects, and never waits long. */
  async prepare(): Promise<void> {
    const within = (work: Promise<unknown>, ms: number): Promise<unknown> =>
      unlessAborted(work, AbortSignal.timeout(ms)).catch(() => undefined);
    this.#firstStart ??= within(this.connect(), this.#options.patienceMs ?? PATIENCE_MS);
    await this.#firstStart;
    if (this.state === 'failed' && this.tools.length === 0 && performance.now() >= this.#retryAt) {
      this.connect().catch(() => undefined);
    }
    const listed = this.#session?.listed;
    if (listed && listed !== this.#relisting?.listed)
      this.#relisting = { listed, wait: within(listed, RELIST_PATIENCE_MS) };
    await this.#relisting?.wait;
  }

  /** Rejects with the failure that `failure` then holds. */
  connect(): Promise<Session> {
    if (this.#disposed) return Promise.reject(new FailureError('mcpClosed', { name: this.name }));
    this.#connecting ??= this.#open();
    return this.#connecting;
  }

  restart(): void {
    this.#drop();
    this.#firstStart = undefined;
    void this.prepare();
  }

  /** Resolves when its processes are gone. */
  async dispose(): Promise<void> {
    this.#disposed = true;
    this.#drop();
    await Promise.all(this.#closing);
  }

  async #open(): Promise<Session> {
    const attempt = this.#attempt;
    const isCurrent = (): boolean => attempt === this.#attempt;
    this.#become('starting');
    try {
      // The last process may hold a port or a lock.
      const [{ Session }] = await Promise.all([import('./session.ts'), ...this.#closing]);
      if (!isCurrent()) throw new FailureError('mcpClosed', { name: this.name });
      this.#output = '';
      const session: Session = new Session({
        name: this.name,
        entry: this.#entry,
        command: this.#command,
        root: this.#options.root,
        env: this.#options.env,
        mask: this.#mask,
        onOutput: (text) => {
          this.#output = (this.#output + text).slice(-KEPT_OUTPUT);
        },
        onTools: (listed) => {
          const hasResources = session.client.getServerCapabilities()?.resources !== undefined;
          const request = (send: Send, signal: AbortSignal): Promise<ToolResult> => this.#request(send, signal);
          this.tools = toolsOf({ server: this.name, listed, hasResources, mask: this.#mask, request });
          this.instructions = this.#mask(session.client.getInstructions() ?? '')
            .slice(0, MAX_INSTRUCTIONS)
            .toWellFormed();
          this.#options.onChange?.();
        },
        onLost: (failure) => this.#fail(failure),
      });
      this.#session = session;
      await session.open();
      if (isCurrent()) this.#become('connected');
      return session;
    } catch (error) {
      if (isCurrent()) this.#fail(toFailure(error));
      throw error;
    }
  }

  async #request(send: Send, signal: AbortSignal): Promise<ToolResult> {
    const { SessionExpired } = await import('./session.ts');
    const attempt = async (): Promise<ToolResult> =>
      (await unlessAborted(this.connect(), signal)).request(send, signal);
    try {
      // Any other failed call may have had its effect, so only the model may repeat it.
      const result = await attempt().catch((error: unknown) =>
        error instanceof SessionExpired ? attempt() : Promise.reject(error as Error),
      );
      return { ...result, output: this.#mask(result.output) };
    } catch (error) {
      signal.throwIfAborted();
      const printed =
        error instanceof FailureError && this.stderr ? `\nThe end of what it printed:\n${this.stderr}` : '';
      return { output: this.#mask(messageOf(error)) + printed, failed: true };
    }
  }

  #fail(failure: Failure): void {
    this.#drop();
    this.#retryAt = performance.now() + RETRY_MS;
    this.#become('failed', failure);
  }

  #drop(): void {
    const session = this.#session;
    this.#attempt++;
    this.#session = undefined;
    this.#connecting = undefined;
    if (!session) return;
    const closed: Promise<void> = session.close().finally(() => this.#closing.delete(closed));
    this.#closing.add(closed);
  }

  #become(state: McpServer['state'], failure?: Failure): void {
    this.state = state;
    this.failure = failure;
    this.#options.onChange?.();
  }
}
