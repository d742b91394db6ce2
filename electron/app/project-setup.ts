import { type Failure, toFailure } from '#shared/domain/failure.ts';
import { JOB_KINDS, type JobKind, PARSER_FILES } from '#shared/domain/jobs.ts';
import type { ConfigView } from '#shared/domain/project.ts';
import type { ProjectConfig } from '../builds/config/definitions.ts';
import { affectsConfig, loadConfig } from '../builds/config/load-config.ts';
import { loadParserRules, type ParserRules } from '../builds/parser-rules.ts';
import type { ParserRule } from '../diagnostics/rules.ts';
import { digest } from '../platform/content-hash.ts';
import { Emitter } from '../platform/emitter.ts';

/** What the project's own files say: its jobs and its parser rules, read again when they change. */
export class ProjectSetup {
  readonly configChanged = new Emitter();
  /** The configuration has been read, changed or not. */
  readonly configRead = new Emitter();
  readonly rulesChanged = new Emitter<JobKind>();
  /** The last good one. */
  config: ProjectConfig = { source: 'file', builds: [], deploy: [], scripts: [] };
  configFailures: Failure[] = [];
  /** Files that could not be read, where the builds found in the others are good. */
  #skipped: Failure[] = [];
  readonly #root: string;
  readonly #env: Record<string, string>;
  readonly #rules = new Map<JobKind, ParserRules>();
  readonly #due = new Set<JobKind | 'config'>();
  #loading = Promise.resolve();
  #readingConfig = false;

  constructor(root: string, env: Record<string, string>) {
    this.#root = root;
    this.#env = env;
  }

  get view(): ConfigView {
    const ruleFailures = [...this.#rules.values()].flatMap(({ failures }) => failures);
    return { source: this.config.source, failures: [...this.configFailures, ...this.#skipped, ...ruleFailures] };
  }

  /** Resolves once all that has changed so far has been read. */
  get loaded(): Promise<void> {
    return this.#loading;
  }

  get isCurrent(): boolean {
    return !this.#readingConfig && !this.#due.has('config');
  }

  rules(kind: JobKind): ParserRule[] {
    return this.#rules.get(kind)?.rules ?? [];
  }

  /** Reads again whatever these paths bear on, or with none given, everything. */
  reload(paths?: readonly string[]): Promise<void> {
    if (paths?.some(affectsConfig) ?? true) this.#due.add('config');
    for (const kind of JOB_KINDS) if (paths?.includes(PARSER_FILES[kind]) ?? true) this.#due.add(kind);
    if (this.#due.size > 0) this.#loading = this.#loading.then(() => this.#loadDue());
    return this.#loading;
  }

  async #loadDue(): Promise<void> {
    for (const kind of JOB_KINDS) {
      if (!this.#due.delete(kind)) continue;
      this.#rules.set(kind, await loadParserRules(this.#root, kind));
      this.rulesChanged.emit(kind);
    }
    if (!this.#due.delete('config')) return;
    this.#readingConfig = true;
    const before = digest([this.config, this.view]);
    try {
      const result = await loadConfig(this.#root, this.#env);
      if (result.ok) this.config = result.config;
      this.configFailures = result.ok ? [] : result.failures;
      this.#skipped = (result.ok && result.skipped) || [];
    } catch (error) {
      this.configFailures = [toFailure(error)];
    }
    if (digest([this.config, this.view]) !== before) this.configChanged.emit();
    this.#readingConfig = false;
    this.configRead.emit();
  }
}
