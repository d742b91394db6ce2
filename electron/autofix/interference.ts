import type { Diagnostic } from '#shared/domain/diagnostics.ts';
import type { Failure } from '#shared/domain/failure.ts';
import { affectsConfig } from '../builds/config/load-config.ts';
import { digest } from '../platform/content-hash.ts';
import type { Change } from '../workspace/workspace.ts';
import type { AutofixServices } from './services.ts';

/** What the user does while a task runs, and whether the task can go on beside it. Each answer is a reason to cancel. */
export class Interference {
  readonly #services: AutofixServices;
  readonly #branch?: string;
  readonly #saves = new Map<string, Change['author']>();
  readonly #definitionsAtStart: string;
  #savedConfig = false;

  constructor(services: AutofixServices) {
    this.#services = services;
    this.#branch = services.git()?.branch;
    this.#definitionsAtStart = this.#definitions();
  }

  noteSaves(saves: readonly Change[], changeSets: readonly string[]): Failure | undefined {
    for (const { path, author } of saves) if (this.#saves.get(path) !== 'user') this.#saves.set(path, author);
    this.#savedConfig ||= saves.some(({ path }) => affectsConfig(path));
    const ours = this.#services.workspace.ledger.byPath(changeSets);
    // With nobody at the window, a change during a run is more likely a formatter's than a save.
    const save = saves.find(({ path, author }) => ours.has(path) && (author === 'user' || this.#services.attended));
    return save && { code: 'taskFileSaved', params: { path: save.path } };
  }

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
