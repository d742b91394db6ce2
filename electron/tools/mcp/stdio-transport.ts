import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { deserializeMessage, type JSONRPCMessage, type Transport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { endGroupWithUs, endWindowsTree, ProcessTree, sendSignal } from '../../platform/process-tree.ts';
import { OWNER_TAG } from '../../platform/strays.ts';

const MAX_MESSAGE = 32 * 1024 * 1024;
/** Lines on stdout that are not messages. A banner or a log is let pass, up to this many between two messages. */
const MAX_NOISE_LINES = 10_000;
/** How long a server has to leave by itself, and again after SIGTERM. */
const PATIENCE_MS = 500;

export interface Launch {
  command: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
  /** Its stderr, and whatever on its stdout is not a message. */
  onOutput(text: string): void;
  /** Called before the connection closes. `status` is an exit code or a signal. */
  onEnd(end: { status: string } | 'flooded'): void;
}

export function stdioTransport(launch: Launch): Transport {
  return process.platform === 'win32' ? new WindowsTransport(launch) : new PosixTransport(launch);
}

/** Takes one chunk in each turn of the event loop, so that a flood leaves time for everything else. */
function readPaced(stream: Readable, onText: (text: string) => void, pauseMs: number): void {
  stream.setEncoding('utf8').on('data', (text: string) => {
    onText(text);
    stream.pause();
    setTimeout(() => stream.resume(), pauseMs);
  });
}

/** The SDK's own knows how to start `.cmd` files, but ends only the process that it started. */
class WindowsTransport extends StdioClientTransport {
  constructor(launch: Launch) {
    const { command, args, cwd, env } = launch;
    super({ command, args, cwd, env, stderr: 'pipe', maxBufferSize: MAX_MESSAGE });
    readPaced(this.stderr as Readable, (text) => launch.onOutput(text), 5);
  }

  override async close(): Promise<void> {
    if (this.pid !== null) await endWindowsTree(this.pid);
    await super.close();
  }
}

/** Unlike the SDK's own, it tells how the server ended, bears a flood, and ends all that the server started. */
class PosixTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  readonly #launch: Launch;
  readonly #tag = `GREENLOOP_MCP_${randomBytes(8).toString('hex')}`;
  #child?: ChildProcessWithoutNullStreams;
  #exited?: Promise<unknown>;
  #callOffGuard?: () => void;
  #closing?: Promise<void>;
  #partial = '';
  #noiseLines = 0;

  constructor(launch: Launch) {
    this.#launch = launch;
  }

  async start(): Promise<void> {
    if (this.#closing) throw new Error('The connection was closed before it was made.');
    const { command, args, cwd, env } = this.#launch;
    const child = spawn(command, args, { cwd, env: { ...env, [this.#tag]: '1', [OWNER_TAG]: '1' }, detached: true });
    if (child.pid !== undefined) this.#follow(child, child.pid);
    await once(child, 'spawn');
  }

  send(message: JSONRPCMessage): Promise<void> {
    this.#child?.stdin.write(`${JSON.stringify(message)}\n`);
    return Promise.resolve();
  }

  close(): Promise<void> {
    this.#closing ??= Promise.resolve().then(() => this.#end());
    return this.#closing;
  }

  #follow(child: ChildProcessWithoutNullStreams, pid: number): void {
    this.#child = child;
    this.#callOffGuard = endGroupWithUs(pid);
    this.#exited = new Promise((resolve) => child.once('exit', resolve));
    const drained = new Promise((resolve) => child.once('close', resolve));
    // A write to a server that has died fails, and its exit says more.
    for (const source of [child, child.stdin, child.stdout, child.stderr]) source.on('error', () => undefined);
    readPaced(child.stdout, (text) => this.#read(text), 0);
    readPaced(child.stderr, (text) => this.#launch.onOutput(text), 5);
    child.once('exit', (code, signal) => {
      // Its last words may still be in the pipes, which a child of its own can hold open for good.
      void Promise.race([drained, delay(PATIENCE_MS, undefined, { ref: false })]).then(() =>
        this.#fail({ status: signal ?? String(code) }),
      );
    });
  }

  #read(text: string): void {
    if (this.#closing) return;
    const lines = text.split('\n');
    lines[0] = this.#partial + lines[0];
    this.#partial = lines.pop() ?? '';
    for (const line of lines) {
      const message = messageIn(line);
      this.#noiseLines = message ? 0 : this.#noiseLines + 1;
      if (message) this.onmessage?.(message);
      else this.#launch.onOutput(`${line}\n`);
      if (this.#noiseLines > MAX_NOISE_LINES) return this.#fail('flooded');
    }
    if (this.#partial.length > MAX_MESSAGE) this.#fail('flooded');
  }

  #fail(end: Parameters<Launch['onEnd']>[0]): void {
    if (this.#closing) return;
    this.#launch.onEnd(end);
    void this.close();
  }

  async #end(): Promise<void> {
    this.#partial = '';
    this.onclose?.();
    const child = this.#child;
    if (child?.pid === undefined) return;
    child.stdin.end();
    for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
      await Promise.race([this.#exited, delay(PATIENCE_MS, undefined, { ref: false })]);
      if (child.exitCode === null && child.signalCode === null) sendSignal(-child.pid, signal);
    }
    await Promise.all([this.#exited, new ProcessTree(child.pid, this.#tag).end().catch(() => undefined)]);
    this.#callOffGuard?.();
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
  }
}

/** A progress line with no line end may come before it. */
function messageIn(line: string): JSONRPCMessage | undefined {
  if (!line.includes('"jsonrpc"')) return undefined;
  try {
    return deserializeMessage(line.slice(line.indexOf('{')));
  } catch {
    return undefined;
  }
}
