import { homedir } from 'node:os';
import type { Rule } from '#shared/domain/approval.ts';
import type { JobKind } from '#shared/domain/jobs.ts';
import type { TrustView } from '#shared/domain/project.ts';
import { configuredCommand, configuredCommands } from '../builds/commands.ts';
import type { JobDefinition, ProjectConfig } from '../builds/config/definitions.ts';
import { digest } from '../platform/content-hash.ts';
import { relativeInside } from '../platform/paths.ts';
import type { GlobalStore, ProjectPreferences } from '../settings/global-store.ts';

/** Enough for switching between branches with different commands, without asking each time. */
const REMEMBERED_COMMANDS = 2000;

/** All that the user has said yes to in one project: the folder, its commands, autofix, and approval rules. */
export class ProjectTrust {
  readonly #global: GlobalStore;
  readonly #root: string;
  /** A call from a terminal is trust for that call, and may bring rules of its own. Neither is stored. */
  readonly #call?: { rules: readonly Rule[] };
  #preferences: ProjectPreferences;
  /** Calls from a terminal that this process is running for others. */
  #vouching = 0;

  constructor(global: GlobalStore, root: string, call?: { rules: readonly Rule[] }) {
    this.#global = global;
    this.#root = root;
    this.#call = call;
    this.#preferences = global.preferences(root);
  }

  get trusted(): boolean {
    return this.#call !== undefined || this.#preferences.trusted;
  }

  get rules(): Rule[] {
    return [...this.#preferences.rules, ...(this.#call?.rules ?? [])];
  }

  get preferences(): ProjectPreferences {
    return this.#preferences;
  }

  view(config: ProjectConfig): TrustView {
    const holdsHome = !this.trusted && relativeInside(this.#root, homedir()) !== undefined;
    return {
      trusted: this.trusted,
      pending: configuredCommands(config).filter(({ id }) => !this.#confirms(id)),
      ...(holdsHome && { holdsHome }),
    };
  }

  isConfirmed(kind: JobKind, definition: JobDefinition): boolean {
    return (kind === 'build' && this.#vouching > 0) || this.#confirms(configuredCommand(kind, definition).id);
  }

  /** Until the returned function is called, the builds may run, and nothing else that waits for a yes. */
  vouch(): () => void {
    this.#vouching++;
    return () => {
      this.#vouching--;
    };
  }

  confirm(commandIds: readonly string[]): void {
    const all = new Set([...this.#preferences.commandIds, ...commandIds]);
    this.save({ trusted: true, commandIds: [...all].slice(-Math.max(REMEMBERED_COMMANDS, commandIds.length)) });
  }

  addRules(rules: readonly Rule[]): void {
    const unique = new Map([...this.#preferences.rules, ...rules].map((rule) => [digest(rule), rule]));
    this.save({ rules: [...unique.values()] });
  }

  removeRule(rule: Rule): void {
    this.save({ rules: this.#preferences.rules.filter((other) => digest(other) !== digest(rule)) });
  }

  #confirms(id: string): boolean {
    return this.#call !== undefined || (this.#preferences.trusted && this.#preferences.commandIds.includes(id));
  }

  save(patch: Partial<ProjectPreferences>): void {
    const preferences = { ...this.#preferences, ...patch };
    this.#global.savePreferences(this.#root, preferences);
    this.#preferences = preferences;
  }
}
