import { existsSync } from 'node:fs';
import path from 'node:path';
import {
  Client,
  type Tool as ListedTool,
  ProtocolError,
  type RequestOptions,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import { type Failure, FailureError, messageOf } from '#shared/domain/failure.ts';
import { unlessAborted } from '../../platform/abortable.ts';
import { errorCode } from '../../platform/paths.ts';
import type { McpEntry, RemoteEntry, StdioEntry } from './entry.ts';
import { stdioTransport } from './stdio-transport.ts';

/** The first start of `npx` or `uvx` downloads the server. */
const START_MS = 60_000;
/** Of silence: each report of progress starts it anew. */
const CALL_MS = 5 * 60_000;
const GOODBYE_MS = 1000;

export interface SessionOptions {
  name: string;
  /** With its variables filled in. */
  entry: McpEntry;
  /** The command as written, for failures. */
  command: string;
  root: string;
  env: Record<string, string>;
  mask(text: string): string;
  onOutput(text: string): void;
  onTools(tools: ListedTool[]): void;
  /** It was open, and is of no more use. */
  onLost(failure: Failure): void;
}

/** The server no longer knows the session, so it did not act on the request. */
export class SessionExpired extends FailureError {}

/** One connection to a server, from its start to its end. Importing this file loads the SDK. */
export class Session {
  readonly client: Client;
  /** Settles once the tools that the server has announced so far are known. */
  listed: Promise<void> = Promise.resolve();
  readonly #options: SessionOptions;
  readonly #closed = new AbortController();
  #transport?: Transport;
  #ending?: Failure;
  #isOpen = false;
  #listDue = false;

  constructor(options: SessionOptions) {
    this.#options = options;
    this.client = new Client(
      { name: 'greenloop', version: '1' },
      {
        // The SDK would print to the console, and the command line's output is its result.
        logger: {},
        // Some stdio servers exit on a request that comes before `initialize`.
        versionNegotiation: { mode: options.entry.type === 'http' ? 'auto' : 'legacy' },
        listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged: () => this.#noteChange() } },
      },
    );
    this.client.onclose = () => this.#lose(this.#ending ?? { code: 'mcpClosed', params: { name: options.name } });
  }

  async open(): Promise<void> {
    const { entry } = this.#options;
    const limits = { timeout: START_MS, signal: AbortSignal.any([this.#closed.signal, AbortSignal.timeout(START_MS)]) };
    try {
      this.#transport = entry.type === 'stdio' ? this.#local(entry) : this.#remote(entry);
      // Not every step of the SDK's start heeds the signal.
      await unlessAborted(this.client.connect(this.#transport, limits), limits.signal);
      await this.#list(limits);
      this.#isOpen = true;
    } catch (error) {
      throw FailureError.from(this.#failureOf(error));
    }
  }

  /** An error that the server answers with is thrown as it is. Any other is a failure. */
  async request<Value>(
    send: (client: Client, options: RequestOptions) => Promise<Value>,
    signal: AbortSignal,
  ): Promise<Value> {
    try {
      return await send(this.client, {
        signal,
        timeout: CALL_MS,
        resetTimeoutOnProgress: true,
        onprogress: () => undefined,
      });
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof ProtocolError) throw error;
      const failure = this.#failureOf(error);
      const expired = error instanceof SdkHttpError && [400, 404].includes(error.status) && this.#transport?.sessionId;
      if (!(error instanceof SdkError && error.code === SdkErrorCode.InvalidResult)) this.#lose(failure);
      throw expired ? new SessionExpired(failure.code, failure.params) : FailureError.from(failure);
    }
  }

  async close(): Promise<void> {
    this.#isOpen = false;
    this.#closed.abort();
    const transport = this.#transport;
    if (transport instanceof StreamableHTTPClientTransport) {
      await unlessAborted(transport.terminateSession(), AbortSignal.timeout(GOODBYE_MS)).catch(() => undefined);
    }
    await Promise.allSettled([this.client.close(), transport?.close()]);
  }

  async #list(options: RequestOptions): Promise<void> {
    const { tools } = await this.client.listTools(undefined, { ...options, cacheMode: 'refresh' });
    if (!this.#closed.signal.aborted) this.#options.onTools(tools);
  }

  /** However many changes are announced, one listing runs and one waits. After a failed one, the last list stays. */
  #noteChange(): void {
    if (this.#listDue) return;
    this.#listDue = true;
    this.listed = this.listed.then(() => {
      this.#listDue = false;
      return this.#list({ timeout: START_MS, signal: this.#closed.signal }).catch(() => undefined);
    });
  }

  #lose(failure: Failure): void {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    this.#options.onLost(failure);
  }

  #local(entry: StdioEntry): Transport {
    const { name, root, env } = this.#options;
    const cwd = path.resolve(root, entry.cwd ?? '.');
    if (!existsSync(cwd)) throw new FailureError('mcpEntryInvalid', { name, field: 'cwd', example: '"."' });
    return stdioTransport({
      command: entry.command,
      args: entry.args,
      cwd,
      env: { ...env, ...entry.env },
      onOutput: (text) => this.#options.onOutput(text),
      onEnd: (end) => {
        this.#ending =
          end === 'flooded'
            ? { code: 'mcpFlooded', params: { name } }
            : { code: 'mcpExited', params: { name, ...end } };
      },
    });
  }

  /** The SDK follows no redirect to another origin, so the headers go nowhere else. */
  #remote(entry: RemoteEntry): Transport {
    const { name } = this.#options;
    const url = URL.parse(entry.url);
    if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
      throw new FailureError('mcpAddressInvalid', { name });
    }
    const headers = new Headers();
    for (const [header, value] of Object.entries(entry.headers)) {
      try {
        headers.set(header, value);
      } catch {
        throw new FailureError('mcpHeaderInvalid', { name, header });
      }
    }
    const options = { requestInit: { headers: Object.fromEntries(headers) } };
    return entry.type === 'sse'
      ? new SSEClientTransport(url, options)
      : new StreamableHTTPClientTransport(url, options);
  }

  #failureOf(error: unknown): Failure {
    const { name, command } = this.#options;
    if (this.#ending) return this.#ending;
    if (error instanceof FailureError) return error.failure;
    if (this.#closed.signal.aborted) return { code: 'mcpClosed', params: { name } };
    if (errorCode(error) === 'ENOENT') return { code: 'mcpCommandMissing', params: { name, command } };
    const timedOut =
      error instanceof SdkError
        ? error.code === SdkErrorCode.RequestTimeout
        : error instanceof Error && error.name === 'TimeoutError';
    if (timedOut) return { code: 'mcpSilent', params: { name } };
    if (error instanceof SdkHttpError && [401, 403].includes(error.status)) {
      return { code: 'mcpUnauthorized', params: { name, status: error.status } };
    }
    const status = error instanceof SdkHttpError ? `HTTP ${error.status}. ` : '';
    const detail = this.#options.mask(status + messageOf(rootCause(error))).slice(0, 500);
    return { code: 'mcpFailed', params: { name, detail } };
  }
}

/** `fetch failed` says nothing, and its cause names the refused address or the certificate. */
function rootCause(error: unknown): unknown {
  const cause = error instanceof AggregateError ? (error.errors[0] as unknown) : error instanceof Error && error.cause;
  return cause instanceof Error ? rootCause(cause) : error;
}
