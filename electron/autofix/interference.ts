import type { Diagnostic } from '#shared/domain/diagnostics.ts';
import type { Failure } from '#shared/domain/failure.ts';
import { affectsConfig } from '../builds/config/load-config.ts';
import { digest } from '../platform/content-hash.ts';
import type { Change } from '../workspace/workspace.ts';
import { adoptRewrite } from './build-rewrites.ts';
import type { AutofixServices } from './services.ts';

/** What the user does while a task runs, and whether the task can go on beside it. */
export class Interference {
  readonly #services: AutofixServices;
  readonly #branch?: string;
  readonly #saves = new Map<string, Change['author']>();
  readonly #definitionsAtStart: string;
  readonly #cancel: (reason: Failure) => void;
  #savedConfig = false;
  #weighing = Promise.resolve();

  constructor(services: AutofixServices, cancel: (reason: Failure) => void) {
    this.#cancel = cancel;
    this.#services = services;
    this.#branch = services.git()?.branch;
    this.#definitionsAtStart = this.#definitions();
  }

  /** Resolves once every save so far has been weighed. */
  get settled(): Promise<void> {
    return this.#weighing;
  }

  noteSaves(saves: readonly Change[], changeSets: readonly string[]): void {
    const { workspace, attended } = this.#services;
    this.#savedConfig ||= saves.some(({ path }) => affectsConfig(path));
    const ours = workspace.ledger.byPath(changeSets);
    const noteSave = ({ path, author }: Change): void => {
      if (this.#saves.get(path) !== 'user') this.#saves.set(path, author);
      // With nobody at the window, a change during a run is more likely a build's than a save.
      if (ours.has(path) && (author === 'user' || attended)) this.#cancel({ code: 'taskFileSaved', params: { path } });
    };
    for (const save of saves) {
      if (save.author === 'user' || !ours.has(save.path)) {
        noteSave(save);
        continue;
      }
      this.#weighing = this.#weighing.then(async () => {
        if (!(await adoptRewrite(this.#services, save, changeSets).catch(() => false))) noteSave(save);
      });
    }
  }

  /** A reason to cancel, if there is one. */
  check(): Failure | undefined {
    // The verdict would take the user's change to a build for the agent's.
    if (this.#savedConfig && this.#definitionsAtStart !== this.#definitions()) return { code: 'taskBuildsChanged' };
    return this.#branch === this.#services.git()?.branch ? undefined : { code: 'taskBranchSwitched' };
  }

  /** New problems may come from a half-written save, which the model must not be sent to "repair". */
  explains(added: readonly Diagnostic[]): Failure | undefined {
    const save = [...this.#saves].find(([path, author]) =>
      added.some(({ file }) => author === 'user' || file === path),
    );
    return save && { code: 'taskSavedMeanwhile', params: { path: save[0] } };
  }

  #definitions(): string {
    return digest(this.#services.builds.statuses.map(({ definition }) => definition));
  }
}
