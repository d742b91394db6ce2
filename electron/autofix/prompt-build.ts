import { randomUUID } from 'node:crypto';
import path from 'node:path';
import type { NeedsYou } from '#shared/domain/autofix.ts';
import type { Diagnostic } from '#shared/domain/diagnostics.ts';
import { type Failure, FailureError, toFailure } from '#shared/domain/failure.ts';
import type { BuildView } from '#shared/domain/jobs.ts';
import type { PromptBuildDefinition } from '../builds/config/definitions.ts';
import { WatchedFiles } from '../builds/watched-files.ts';
import { digest } from '../platform/content-hash.ts';
import { readDiskFile } from '../workspace/disk.ts';
import type { Change } from '../workspace/workspace.ts';
import { withSeverity } from './problems.ts';
import { runPrompt } from './prompt-run.ts';
import type { PromptStanding } from './schedule.ts';
import type { AutofixServices } from './services.ts';
import { allPassed } from './verdict.ts';

interface Run {
  id: string;
  startedAt: number;
  durationMs?: number;
  chatId?: string;
  findings: Diagnostic[];
  failure?: Failure;
  /** Names the prompt and the watched files' content, in a way that holds after a restart. */
  content?: string;
}

interface Stored {
  last?: Run;
  /** How far autofix has gone since anyone else changed a watched file: one task, then one more run, then no more. */
  round: 'open' | 'tasked' | 'closed';
}

interface Running {
  run: Run;
  abort: AbortController;
  automatic: boolean;
  /** Absent until the files have been looked at. */
  inputs?: string;
  /** False while it may yet turn out that the last run was on these very files. */
  shown: boolean;
}

/** The reason of a run that ends with no result at all. */
const OVERTAKEN = new Error('The files changed.');

/** One prompt build: its watched files, its last run, and what autofix may still do about it. */
export class PromptBuild {
  readonly definition: PromptBuildDefinition;
  /** Asked for by the user, and waiting for the command builds. */
  demanded = false;
  readonly #services: AutofixServices;
  readonly #onChange: () => void;
  readonly #files: WatchedFiles;
  /** What the last run ran on. After a restart it is unknown until the files have been read. */
  #ranOn?: string;
  #running?: Running;

  constructor(services: AutofixServices, definition: PromptBuildDefinition, onChange: () => void) {
    this.#services = services;
    this.definition = definition;
    this.#onChange = onChange;
    this.#files = new WatchedFiles(definition.watch);
  }

  get findings(): Diagnostic[] {
    return this.#running?.shown ? [] : (this.#stored.last?.findings ?? []);
  }

  get standing(): PromptStanding {
    const { name, manual } = this.definition;
    const { last, round } = this.#stored;
    if (this.#running) return { name, kind: 'running', chatId: this.#running.run.chatId };
    if (!last || !this.#isCurrent) {
      return { name, kind: manual || (round === 'closed' && this.#ranOn !== undefined) ? 'settled' : 'due' };
    }
    const { note } = this;
    if (last.findings.length > 0) return { name, kind: 'findings', inputs: last.id, problems: last.findings, note };
    return note ? { name, kind: 'failed', note } : { name, kind: 'settled' };
  }

  /** Why its last run is left to the user. Whoever stopped a run knows that already. */
  get note(): NeedsYou | undefined {
    const { last, round } = this.#stored;
    if (!last || !this.#isCurrent || last.failure?.code === 'taskStopped') return undefined;
    const left = last.findings.length > 0 && round !== 'open';
    const reason = last.failure ?? (left ? { code: 'taskFindingsLeft' as const } : undefined);
    return reason && { build: this.definition.name, reason, chatId: last.chatId };
  }

  get view(): BuildView {
    const { name, prompt, needs, manual } = this.definition;
    const running = this.#running?.shown ? this.#running.run : undefined;
    const run = running ?? this.#stored.last;
    const result = run && this.#isCurrent && !run.failure ? (run.findings.length > 0 ? 'warnings' : 'passed') : 'idle';
    const count = (severity: Diagnostic['severity']): number => withSeverity(run?.findings ?? [], severity).length;
    return {
      kind: 'build',
      name,
      command: prompt,
      needs,
      manual,
      state: running ? 'running' : this.demanded ? 'queued' : result,
      prompt: { chatId: run?.chatId, failure: run?.failure },
      run: run && {
        id: run.id,
        startedAt: run.startedAt,
        durationMs: run.durationMs,
        errors: count('error'),
        warnings: count('warning'),
        revision: running ? 0 : 1,
      },
    };
  }

  noteChanges(changes: readonly Change[], byAutofix: boolean): void {
    const watched = changes.filter(({ path: file, before, after }) => this.#files.update(file, before, after));
    if (watched.some(({ author }) => author === 'user' || !byAutofix)) this.#setRound('open');
    const inputs = this.#running?.inputs;
    if (inputs !== undefined && inputs !== this.#files.fingerprint) this.abandon();
  }

  noteTask(): void {
    this.#setRound('tasked');
  }

  /** Lets its findings become a task again, or a run that failed be made again. */
  forgive(): void {
    if (this.#stored.last?.failure) this.#ranOn = undefined;
    this.#setRound('open');
  }

  stop(): void {
    this.demanded = false;
    this.#running?.abort.abort(new FailureError('taskStopped'));
    this.#onChange();
  }

  /** Ends the run, or only one that nobody asked for, as if it had never begun. */
  abandon(which: 'any' | 'automatic' = 'any'): void {
    if (which === 'any' || this.#running?.automatic) this.#running?.abort.abort(OVERTAKEN);
  }

  /** Resolves to the news for the user, if there is any. A failure is a result like any other. */
  async run(automatic: boolean): Promise<NeedsYou | undefined> {
    const run: Run = { id: randomUUID(), startedAt: Date.now(), findings: [] };
    const running: Running = { run, abort: new AbortController(), automatic, shown: !automatic };
    const { abort } = running;
    this.#running = running;
    this.demanded = false;
    const timer = setTimeout(() => abort.abort(new FailureError('promptTimeout')), this.definition.timeoutMs);
    let result: Run | undefined;
    try {
      result = await this.#work(running);
    } catch (error) {
      const reason: unknown = abort.signal.aborted ? abort.signal.reason : error;
      if (reason !== OVERTAKEN) result = { ...run, failure: toFailure(reason) };
    }
    clearTimeout(timer);
    this.#running = undefined;
    if (!result) return undefined;
    this.#ranOn = running.inputs ?? this.#files.fingerprint;
    this.#save({ last: { durationMs: Date.now() - run.startedAt, ...result } });
    return result.id === run.id ? this.note : undefined;
  }

  async #work(running: Running): Promise<Run | undefined> {
    const { run, abort, automatic } = running;
    const { signal } = abort;
    // A save may have come in that the watcher has yet to report.
    await this.#services.sync();
    if (!allPassed(this.#services.builds.views)) {
      this.demanded = !automatic;
      return undefined;
    }
    running.inputs = this.#files.fingerprint;
    const content = await this.#contentKey(signal);
    const { last, round } = this.#stored;
    if (automatic && last?.content === content) return last;

    // Files that changed while Greenloop was closed were not changed by autofix.
    this.#setRound(automatic && round === 'tasked' && this.#ranOn !== undefined ? 'closed' : 'open');
    running.shown = true;
    const onChat = (chatId: string): void => {
      run.chatId = chatId;
      this.#onChange();
    };
    const findings = await runPrompt(this.#services, this.definition, { signal, cancel: () => this.stop(), onChat });
    return { ...run, findings, content };
  }

  async #contentKey(signal: AbortSignal): Promise<string> {
    const { workspace } = this.#services;
    const hashes: [string, string?][] = [];
    for (const file of [...workspace.files()].filter((name) => this.#files.has(name)).sort()) {
      signal.throwIfAborted();
      const onDisk = await readDiskFile(path.resolve(workspace.root, file)).catch(() => null);
      hashes.push([file, onDisk === 'other' ? undefined : onDisk?.hash]);
    }
    return digest([this.definition.prompt, hashes]);
  }

  get #isCurrent(): boolean {
    return this.#ranOn === this.#files.fingerprint;
  }

  get #stored(): Stored {
    return this.#services.tasks.recall<Stored>(`prompt:${this.definition.name}`) ?? { round: 'open' };
  }

  #setRound(round: Stored['round']): void {
    if (round !== this.#stored.round) this.#save({ round });
  }

  #save(patch: Partial<Stored>): void {
    this.#services.tasks.remember(`prompt:${this.definition.name}`, { ...this.#stored, ...patch });
  }
}
