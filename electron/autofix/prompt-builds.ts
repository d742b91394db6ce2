import type { NeedsYou } from '#shared/domain/autofix.ts';
import { FailureError } from '#shared/domain/failure.ts';
import { isPending, isRed } from '#shared/domain/jobs.ts';
import type { PromptBuildDefinition } from '../builds/config/definitions.ts';
import { digest } from '../platform/content-hash.ts';
import { Emitter } from '../platform/emitter.ts';
import type { Change } from '../workspace/workspace.ts';
import { PromptBuild } from './prompt-build.ts';
import type { AutofixServices } from './services.ts';
import { allPassed } from './verdict.ts';

/** A project's prompt builds. One runs at a time, and only while the command builds are green. */
export class PromptBuilds {
  readonly changed = new Emitter();
  readonly leftToUser = new Emitter<NeedsYou>();
  all: readonly PromptBuild[] = [];
  readonly #services: AutofixServices;
  #running?: Promise<void>;

  constructor(services: AutofixServices) {
    this.#services = services;
  }

  find(name: string): PromptBuild | undefined {
    return this.all.find(({ definition }) => definition.name === name);
  }

  configure(definitions: readonly PromptBuildDefinition[]): void {
    const before = this.all;
    this.all = definitions.map((definition) => {
      const known = this.find(definition.name);
      if (known && digest(known.definition) === digest(definition)) return known;
      return new PromptBuild(this.#services, definition, () => this.changed.emit());
    });
    for (const build of before) if (!this.all.includes(build)) build.abandon();
    this.changed.emit();
  }

  noteChanges(changes: readonly Change[], byAutofix: boolean): void {
    const edits = changes.filter(({ author }) => author !== 'build');
    for (const build of this.all) build.noteChanges(edits, byAutofix);
  }

  /** The user's "Run". */
  demand(build: PromptBuild): void {
    if (!this.#mayTurnGreen) throw new FailureError('promptNeedsGreen', { name: build.definition.name });
    build.demanded ||= build.view.state !== 'running';
    this.changed.emit();
  }

  /** Starts what was asked for, once it can run. */
  serveDemands(): void {
    if (!this.all.some(({ demanded }) => demanded)) return;
    if (!this.#mayTurnGreen) for (const build of this.all) build.demanded = false;
    const next = this.all.find(({ demanded }) => demanded);
    if (next && allPassed(this.#services.builds.views)) this.start(next, false);
  }

  start(build: PromptBuild, automatic: boolean): void {
    this.#running ??= build.run(automatic).then((note) => {
      this.#running = undefined;
      if (note) this.leftToUser.emit(note);
      this.changed.emit();
    });
  }

  async dispose(): Promise<void> {
    this.configure([]);
    await this.#running;
  }

  get #mayTurnGreen(): boolean {
    const builds = this.#services.builds.views.filter(({ manual }) => !manual);
    return allPassed(builds) || (builds.some(isPending) && !builds.some(isRed));
  }
}
