import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import type { Readable, Writable } from 'node:stream';
import { plainText } from '../../diagnostics/plain-text.ts';
import { endGroupWithUs, endWindowsTree, ProcessTree, sendSignal } from '../../platform/process-tree.ts';
import { shellPath } from '../../platform/shell-process.ts';
import { OWNER_TAG } from '../../platform/strays.ts';
import { settlesWithin } from '../../platform/within.ts';
import type { Launch } from './launch.ts';

export const HELD_LENGTH = 16_000;
const SHOWN_LENGTH = 1500;
const SHOWN_LINES = 15;
const TERMINATE_MS = 2000;
const DRAIN_MS = 500;

export interface AgentExit {
  code: number | null;
  /** The exit code or the signal, for a message. */
  how: string;
}

/** For a message. It is masked before it is cut, so that no half of a key is left. */
export function endOf(output: string, mask: (text: string) => string): string {
  const lines = mask(plainText(output)).trim().split('\n');
  return lines.slice(-SHOWN_LINES).join('\n').slice(-SHOWN_LENGTH).toWellFormed();
}

/** An agent's process, on pipes, with all that it starts. Its owner calls `end`, also after it has exited. */
export class AgentProcess {
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  readonly exited: Promise<AgentExit>;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #tag = `GREENLOOP_AGENT_${randomBytes(8).toString('hex')}`;
  readonly #closed: Promise<unknown>;
  readonly #dismissGuard?: () => void;
  #said = '';
  #ending?: Promise<void>;

  /** `argument` follows the command as one word, whatever it holds. */
  constructor({ command, cwd, env }: Launch, argument?: string) {
    const options = { cwd, env: { ...env, PWD: cwd, [this.#tag]: '1', [OWNER_TAG]: '1' }, windowsHide: true };
    const posix = argument === undefined ? [command, 'agent'] : [`${command} "$1"`, 'agent', argument];
    const windows = argument === undefined ? command : `${command} "${argument}"`;
    const child =
      process.platform === 'win32'
        ? spawn(shellPath(), ['/d', '/s', '/c', `"${windows}"`], { ...options, windowsVerbatimArguments: true })
        : // With input from a socket, bash would take itself for a remote shell and read ~/.bashrc.
          spawn(shellPath(), [...(shellPath().endsWith('bash') ? ['--norc'] : []), '-c', ...posix], {
            ...options,
            detached: true,
          });
    this.#child = child;
    this.stdin = child.stdin.on('error', () => undefined);
    this.stdout = child.stdout.setEncoding('utf8');
    this.stderr = child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.#said = (this.#said + text).slice(-HELD_LENGTH);
    });
    this.#closed = new Promise((resolve) => child.once('close', resolve));
    this.exited = new Promise((resolve) => {
      child.once('exit', (code, signal) => resolve({ code, how: signal ?? String(code) }));
      child.on('error', (error) => resolve({ code: null, how: error.message }));
    });
    if (child.pid && process.platform !== 'win32') this.#dismissGuard = endGroupWithUs(child.pid);
  }

  /** The end of its stderr. */
  lastWords(mask: (text: string) => string): string {
    return endOf(this.#said, mask);
  }

  /** Closes its input, which tells it to save its session and go, and after `patienceMs` ends whatever is left. */
  end(patienceMs = 0): Promise<void> {
    this.#ending ??= this.#end(patienceMs);
    return this.#ending;
  }

  async #end(patienceMs: number): Promise<void> {
    const { pid } = this.#child;
    if (!pid) return;
    // Windows finds a tree only by its living root.
    if (process.platform !== 'win32') this.stdin.end();
    const gone = await settlesWithin(this.exited, patienceMs);
    if (process.platform === 'win32') {
      if (!gone) await endWindowsTree(pid);
    } else {
      const endTree = (): Promise<void> => new ProcessTree(pid, this.#tag).end().catch(() => undefined);
      // The first look at the tree comes before the signal, while the children still have their parent.
      const ending = endTree();
      this.#child.kill('SIGTERM');
      if (!(await settlesWithin(this.exited, TERMINATE_MS))) sendSignal(-pid, 'SIGKILL');
      await ending;
      if (!gone) await endTree();
      this.#dismissGuard?.();
    }
    await settlesWithin(this.#closed, DRAIN_MS);
    for (const stream of [this.stdin, this.stdout, this.stderr]) stream.destroy();
  }
}
