import { extname } from 'node:path';
import type { Cheat } from '#shared/domain/autofix.ts';
import { decodeText } from '../platform/text-file.ts';
import type { LedgerEntry } from '../workspace/ledger.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { CheatOptions } from './in-files.ts';
import { findCheatsInWorker } from './in-worker.ts';
import { languageOf } from './languages.ts';
import { isBuildFile } from './loosened-scripts.ts';
import { formatOf } from './settings.ts';
import { isSnapshot } from './snapshots.ts';
import type { ChangedFile } from './source.ts';

type Versions = Pick<LedgerEntry, 'before' | 'after'>;

/** Joins writes that follow on from each other. A gap between two is someone else's save, which is left out. */
function unbrokenRuns(entries: readonly Versions[]): Versions[] {
  const runs: Versions[] = [];
  for (const { before, after } of entries) {
    const last = runs.at(-1);
    if (last?.after === before) last.after = after;
    else runs.push({ before, after });
  }
  return runs.filter(({ before, after }) => before !== after);
}

/** The cheats in what these change sets did to the files, however many and however large. */
export async function findCheatsInChangeSets(
  workspace: Pick<Workspace, 'ledger' | 'readVersion'>,
  changeSets: readonly string[],
  options?: CheatOptions,
): Promise<Cheat[]> {
  const files: ChangedFile[] = [];
  const unread = new Set<string>();
  for (const [path, entries] of workspace.ledger.byPath(changeSets)) {
    const isChecked = Boolean(languageOf(path) ?? formatOf(path)) || isBuildFile(path);
    const textOf = async (hash: string | null): Promise<string | undefined> => {
      if (hash === null) return undefined;
      // Of other files it only matters whether they changed, which the hash tells.
      const content =
        isChecked || isSnapshot(path) || extname(path) === '' ? await workspace.readVersion(hash) : undefined;
      if (!content && isChecked) unread.add(path);
      if (!content) return hash;
      // One zero byte makes a file binary to us, but not to its compiler.
      return (await decodeText(content))?.text ?? (isChecked ? Buffer.from(content).toString() : hash);
    };
    for (const { before, after } of unbrokenRuns(entries)) {
      files.push({ path, before: await textOf(before), after: await textOf(after) });
    }
  }
  const cheats = await findCheatsInWorker(
    files.filter(({ path }) => !unread.has(path)),
    options,
  );
  return [...cheats, ...[...unread].map((subject): Cheat => ({ kind: 'unchecked', subject }))];
}
