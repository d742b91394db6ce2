import { randomUUID } from 'node:crypto';
import path from 'node:path';
import type { ParsedOutput, Severity } from '#shared/domain/diagnostics.ts';
import { messageOf } from '#shared/domain/failure.ts';
import type { JobKind, JobRef, RunView } from '#shared/domain/jobs.ts';
import { realDisk } from '../diagnostics/disk.ts';
import { createOutputParser, type OutputParser, type ParserOptions } from '../diagnostics/output-parser.ts';
import type { ParserRule } from '../diagnostics/rules.ts';
import { ThreadedParser } from '../diagnostics/threaded-parser.ts';
import { digest } from '../platform/content-hash.ts';
import { startTerminal, type Terminal, type TerminalExit } from '../platform/terminal.ts';
import type { JobDefinition } from './config/definitions.ts';
import { RunLog } from './run-log.ts';

/** What every job of a project runs in. */
export interface JobContext {
  root: string;
  logFolder: string;
  env: Record<string, string>;
  rules(kind: JobKind): ParserRule[];
  /** While the configuration is being read again, a command may mean what nobody has confirmed. */
  isConfigCurrent(): boolean;
  isConfirmed(kind: JobKind, definition: JobDefinition): boolean;
  onOutput(job: JobRef, runId: string, data: string): void;
}

export interface RunOptions {
  kind: JobKind;
  definition: JobDefinition;
  timeoutMs?: number;
  /** Every piece of output as it comes, and then a call for each batch, which may leave some out. */
  onData?(data: string): void;
  onBatch?(): void;
}

const NOTHING: ParsedOutput = { diagnostics: [] };

/** Where a shell would tell a person why the command ended, a PTY says nothing. */
function epitaph({ ended, signal, exitCode }: TerminalExit, timeoutMs = 0): string | undefined {
  if (ended === 'timeout') return `Timed out after ${timeoutMs / 1000} s.`;
  if (ended === undefined && exitCode === null) return `Killed by ${signal ?? 'a signal'}.`;
  return undefined;
}

export function logName({ kind, name }: JobRef): string {
  return `${kind}-${digest(name)}.log`;
}

/** One run of a build, a deploy entry or a script: its terminal, its log and its problems. */
export class JobRun {
  readonly id: string = randomUUID();
  readonly startedAt: number = Date.now();
  readonly log: RunLog;
  /** Never rejects. */
  readonly finished: Promise<TerminalExit>;
  readonly #context: JobContext;
  readonly #options: RunOptions;
  readonly #stop = new AbortController();
  readonly #terminal: Terminal;
  /** Only a deploy entry's problems are wanted before it ends. */
  #parser: OutputParser | ThreadedParser;
  #parsed = NOTHING;
  /** The outcome is asked for at every event of the project. */
  #counts = { errors: 0, warnings: 0 };
  #rulesChanged = false;
  #revision = 0;
  #end?: { exit: TerminalExit; durationMs: number };

  constructor(context: JobContext, options: RunOptions) {
    const { kind, definition, timeoutMs } = options;
    const job = { kind, name: definition.name };
    this.#context = context;
    this.#options = options;
    this.#parser = kind === 'deploy' ? this.#createParser() : new ThreadedParser(this.#parserOptions());
    this.log = new RunLog(path.join(context.logFolder, logName(job)), (data) => {
      context.onOutput(job, this.id, data);
      options.onBatch?.();
    });
    const onData = (data: string): void => {
      this.log.append(data);
      this.#parser.write(data);
      options.onData?.(data);
    };
    this.#terminal = startTerminal({
      command: definition.command,
      cwd: path.resolve(context.root, definition.cwd),
      env: { ...context.env, ...(kind === 'build' && { CI: '1' }), ...definition.env },
      timeoutMs,
      signal: this.#stop.signal,
      onData,
    });
    this.finished = this.#terminal.exited.then(async (exit) => {
      const line = epitaph(exit, timeoutMs);
      if (line) onData(`\r\n${line}\r\n`);
      this.log.close();
      const durationMs = Date.now() - this.startedAt;
      await this.#conclude(exit);
      this.#end = { exit, durationMs };
      return exit;
    });
  }

  get parsed(): ParsedOutput {
    return this.#parsed;
  }

  get exit(): TerminalExit | undefined {
    return this.#end?.exit;
  }

  /** Errors in the output fail a run even if it exits 0, as behind `| tee`. */
  get outcome(): 'running' | 'stopped' | 'failed' | 'warnings' | 'passed' {
    if (!this.exit) return 'running';
    if (this.exit.ended === 'stopped') return 'stopped';
    if (this.exit.exitCode !== 0 || this.#counts.errors > 0) return 'failed';
    return this.#counts.warnings > 0 ? 'warnings' : 'passed';
  }

  get view(): RunView {
    return {
      id: this.id,
      startedAt: this.startedAt,
      durationMs: this.#end?.durationMs,
      ...this.#counts,
      tests: this.#parsed.tests,
      revision: this.#revision,
    };
  }

  write(data: string): void {
    this.#terminal.write(data);
  }

  stop(): Promise<TerminalExit> {
    this.#stop.abort();
    return this.finished;
  }

  /** Takes up the problems printed so far, for a process that does not end. Answers whether they changed. */
  readProblems(): boolean {
    if (this.#end || this.#parser instanceof ThreadedParser) return false;
    const parsed = this.#parser.current();
    if (digest(parsed) === digest(this.#parsed)) return false;
    this.#setParsed(parsed);
    return true;
  }

  /** Reads the stored output again, under the parser rules as they are now. */
  async reparse(): Promise<void> {
    // A build's problems are read only at its end, so the new rules can wait for that.
    if (this.#options.kind !== 'deploy' && !this.#end) {
      this.#rulesChanged = true;
      return;
    }
    if (!(await this.#replay())) return;
    if (this.#end) await this.#conclude(this.#end.exit);
    else this.readProblems();
  }

  /** Puts a new parser in place of the old. Without the stored output it answers false, and the old one stands. */
  #replay(): Promise<boolean> {
    const parser = this.#createParser();
    const takeOver = (): void => {
      if (this.#parser instanceof ThreadedParser) this.#parser.dispose();
      this.#parser = parser;
    };
    return this.log
      .replay((data) => parser.write(data), takeOver)
      .then(
        () => true,
        () => false,
      );
  }

  async #parseToEnd(exitCode: number | null): Promise<ParsedOutput> {
    try {
      let parsed = await this.#parser.end(exitCode);
      while (this.#rulesChanged) {
        this.#rulesChanged = false;
        if (await this.#replay()) parsed = await this.#parser.end(exitCode);
      }
      return parsed;
    } catch (error) {
      // Output that was not read may have held errors.
      return {
        diagnostics: [{ severity: 'error', message: `The output could not be read: ${messageOf(error)}`, fatal: true }],
      };
    }
  }

  async #conclude(exit: TerminalExit): Promise<void> {
    const parsed = exit.ended === 'stopped' ? NOTHING : await this.#parseToEnd(exit.exitCode);
    if (this.#parser instanceof ThreadedParser) this.#parser.dispose();
    // A run that was cut off may have printed only some of its problems, and that must not pass for fewer.
    const message = parsed.diagnostics.some(({ unparsed }) => unparsed)
      ? undefined
      : epitaph(exit, this.#options.timeoutMs);
    const cutOff = message === undefined ? [] : [{ severity: 'error', message, fatal: true } as const];
    this.#setParsed({ ...parsed, diagnostics: [...parsed.diagnostics, ...cutOff] });
  }

  #setParsed(parsed: ParsedOutput): void {
    this.#parsed = parsed;
    this.#revision++;
    const count = (wanted: Severity): number => parsed.diagnostics.filter(({ severity }) => severity === wanted).length;
    this.#counts = { errors: count('error'), warnings: count('warning') };
  }

  #createParser(): OutputParser {
    return createOutputParser({ ...this.#parserOptions(), ...realDisk });
  }

  #parserOptions(): ParserOptions {
    const { root } = this.#context;
    const { kind, definition } = this.#options;
    const cwd = path.resolve(root, definition.cwd);
    return { root, cwd, rules: this.#context.rules(kind), matchers: definition.matchers };
  }
}
