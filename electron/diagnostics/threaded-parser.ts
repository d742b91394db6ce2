import { Worker } from 'node:worker_threads';
import type { ParsedOutput } from '#shared/domain/diagnostics.ts';
import { realDisk } from './disk.ts';
import { createOutputParser, type ParserOptions } from './output-parser.ts';
import type { Disk } from './project-paths.ts';
import type { ParserRule } from './rules.ts';

const WORKER_FILE = import.meta.url.endsWith('.ts') ? './parser-worker.ts' : './parser-worker.js';
/** Less output than this is parsed sooner than a thread can start. */
const THREAD_FROM = 1024 * 1024;
const PIECE_LENGTH = 64 * 1024;
const MAX_BACKLOG = 64;
const MAX_WAIT_MS = 20;

type Options = Omit<ParserOptions, keyof Disk>;

export interface ParserSetup extends Omit<Options, 'rules'> {
  rules: { kind: ParserRule['kind']; source: string }[];
  /** One number: how many pieces wait for the thread. */
  backlog: Int32Array;
}

export type ParserMessage = string | { exitCode: number | null };

/**
 * Parses the output of a command that ends. A command cannot print while we are busy with what it printed last, so
 * heavy output goes to a thread of its own.
 */
export class ThreadedParser {
  readonly #options: Options;
  readonly #backlog = new Int32Array(new SharedArrayBuffer(4));
  #held = '';
  #thread?: { worker: Worker; result: Promise<ParsedOutput> };

  constructor(options: Options) {
    this.#options = options;
  }

  write(data: string): void {
    this.#held += data;
    if (this.#held.length < (this.#thread ? PIECE_LENGTH : THREAD_FROM)) return;
    this.#thread ??= this.#start();
    this.#sendHeld();
    // Holding up the reading holds up the command, which is what keeps memory level.
    const waiting = Atomics.load(this.#backlog, 0);
    if (waiting > MAX_BACKLOG) Atomics.wait(this.#backlog, 0, waiting, MAX_WAIT_MS);
  }

  /** Rejects if the thread has died. */
  async end(exitCode: number | null): Promise<ParsedOutput> {
    if (!this.#thread) {
      const parser = createOutputParser({ ...this.#options, ...realDisk });
      parser.write(this.#held);
      this.dispose();
      return parser.end(exitCode);
    }
    this.#sendHeld();
    this.#thread.worker.postMessage({ exitCode } satisfies ParserMessage);
    return this.#thread.result.finally(() => this.dispose());
  }

  dispose(): void {
    this.#held = '';
    void this.#thread?.worker.terminate();
  }

  #sendHeld(): void {
    Atomics.add(this.#backlog, 0, 1);
    this.#thread?.worker.postMessage(this.#held satisfies ParserMessage);
    this.#held = '';
  }

  #start(): { worker: Worker; result: Promise<ParsedOutput> } {
    const rules = (this.#options.rules ?? []).map(({ kind, source }) => ({ kind, source }));
    const workerData: ParserSetup = { ...this.#options, rules, backlog: this.#backlog };
    // All that it allocates dies young, and a small nursery is as quick as a large one.
    const resourceLimits = { maxYoungGenerationSizeMb: 4, maxOldGenerationSizeMb: 384 };
    const worker = new Worker(new URL(WORKER_FILE, import.meta.url), { workerData, execArgv: [], resourceLimits });
    const result = new Promise<ParsedOutput>((resolve, reject) => {
      worker.once('message', resolve).once('error', reject);
      worker.once('exit', () => reject(new Error('the parser has ended')));
    });
    // Nobody waits for the result of a run that was stopped.
    result.catch(() => undefined);
    return { worker, result };
  }
}
