import type { StoreUpkeep } from '../checkpoints/checkpoints.ts';
import type { Workspace } from './workspace.ts';

/** A clean-up goes this far below the limit, so that the next one is not due at once. */
const FILLED_SHARE = 0.8;
/** What past changes may take even when the project's own files fill the store. */
const HISTORY_SHARE = 0.25;
const MOST_ENTRIES = 200_000;

export interface CleanUpOptions {
  workspace: Workspace;
  store: StoreUpkeep;
  limitBytes(): number;
  /** The change sets that must stay, whatever the limit. */
  needed(): Iterable<string>;
  mostEntries?: number;
}

/** Keeps the checkpoint store and the ledger within their limits. */
export class CleanUp {
  readonly #options: CleanUpOptions;

  constructor(options: CleanUpOptions) {
    this.#options = options;
  }

  /** Costs next to nothing while there is room. */
  run(): Promise<void> {
    const { workspace, store, mostEntries = MOST_ENTRIES } = this.#options;
    return workspace.exclusively(async () => {
      const limit = this.#options.limitBytes();
      workspace.ledger.trim();
      if ((await store.size()) <= limit && workspace.ledger.ownEntryCount() <= mostEntries) return;
      const checkpoints = workspace.ledger.openWork.spans().map(({ since }) => since);
      const dropped = await this.#choose(checkpoints, limit, mostEntries);
      const needed = this.#needed();
      // The ledger first: a crash in between leaves objects to spare, and never an undo that works by half.
      workspace.ledger.prune(dropped.filter((id) => !needed.has(id)));
      const versions = workspace.ledger.changeSets().flatMap((changeSet) => changeSet.versions);
      await store.keepOnly({ checkpoints, versions });
    });
  }

  async #choose(checkpoints: string[], limit: number, mostEntries: number): Promise<string[]> {
    const { workspace, store } = this.#options;
    const newestFirst = workspace.ledger.changeSets();
    // The latest change can always be undone, however large it is.
    const needed = this.#needed().add(newestFirst[0]?.id ?? '');
    const rank = ({ id, byUser }: { id: string; byUser: boolean }): number => (needed.has(id) ? 0 : byUser ? 1 : 2);
    const ranked = newestFirst.toSorted((a, b) => rank(a) - rank(b));
    const weights = await store.weigh(
      checkpoints,
      ranked.map(({ versions }) => versions),
    );
    let bytes = Math.max(limit * FILLED_SHARE - weights.checkpoints, limit * HISTORY_SHARE);
    let entries = mostEntries * FILLED_SHARE;
    return ranked.flatMap(({ id, entryCount }, index) => {
      bytes -= weights.groups[index] ?? 0;
      entries -= entryCount;
      return needed.has(id) || (bytes >= 0 && entries >= 0) ? [] : id;
    });
  }

  #needed(): Set<string> {
    const { workspace } = this.#options;
    const { openWork } = workspace.ledger;
    const open = [...openWork.spans(), ...openWork.forbidden()].map(({ changeSet }) => changeSet);
    return new Set([...open, ...workspace.inUse, ...this.#options.needed()]);
  }
}
