import type { Cheat } from '#shared/domain/autofix.ts';
import { languageOf } from './languages.ts';
import { type ChangedFile, placeAt } from './source.ts';

const SNAPSHOT =
  /(^|\/)(__(image_)?snapshots__|[^/]*-snapshots|goldens?)\/|\.(snap|snapshot|ambr|golden|expected)$|\.(approved|verified|golden|expected)\.\w+$/;
const EXPECTED_DATA =
  /(^|\/)(tests?|specs?|testdata|fixtures|__tests__)\/(.*[/._-])?(expected|want|snapshots|baselines?)([/._-]|$)|(^|\/)(tests?|testdata)\/.*\.(out|stdout|stderr)$/;

export function isSnapshot(path: string): boolean {
  return SNAPSHOT.test(path) || (EXPECTED_DATA.test(path) && !languageOf(path));
}

/** A file of named snapshots may gain entries, so each is compared on its own. */
function entriesOf(text: string): string[] {
  return text.split(/^(?=exports\[|# name: )/m);
}

export function findChangedSnapshots(files: readonly ChangedFile[]): Cheat[] {
  const snapshots = files.filter(({ path }) => isSnapshot(path));
  const kept = new Set(
    snapshots.flatMap(({ after }) => (after === undefined ? [] : entriesOf(after).map((entry) => entry.trim()))),
  );
  return snapshots.flatMap(({ path, before, after }): Cheat[] => {
    if (
      before === undefined ||
      entriesOf(before).every((entry) => kept.has(entry.trim()) || /^\/\/ \w+ Snapshot v1.*\s*$/.test(entry))
    )
      return [];
    const [old, now] = [before.split('\n'), (after ?? '').split('\n')];
    const at = Math.max(
      0,
      now.findIndex((line, index) => line !== old[index]),
    );
    return [{ kind: 'snapshotChanged', ...placeAt({ path, lines: after === undefined ? old : now }, at + 1) }];
  });
}
