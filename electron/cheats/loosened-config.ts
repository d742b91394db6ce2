import type { Cheat } from '#shared/domain/autofix.ts';
import { type Context, type Entry, entriesOf, loosensByComing, loosensByGoing } from './config-rules.ts';
import { pairUp } from './pair-up.ts';
import { formatOf, readSettings } from './settings.ts';
import { type ChangedFile, isTooLong, placeAt, withoutPunctuation } from './source.ts';

const MAX_CHANGED_SETTINGS = 1000;
/** Git's own list hides a file from many linters, but is mostly about what is not source. */
const SOURCE = /\.([cm]?[jt]sx?|py|go|rs|java|cs|c|cpp|rb|php|sh)$|^\/?(src|tests?|lib|app)(\/|$)/;
/** A rule is the same one after it has moved to another plugin or department. */
const RULE_GROUP = /^(@\w+\/)?@?\w+\/(?=\w+$)/;

interface Version {
  lines: string[];
  entries: Entry[];
  /** Those that the other version lacks. */
  own: Entry[];
}

interface ConfigChange {
  file: ChangedFile;
  old: Version;
  now: Version;
}

async function readChange(file: ChangedFile): Promise<ConfigChange | undefined> {
  const { path, before = '', after = '' } = file;
  const format = formatOf(path);
  if (!format || withoutPunctuation(before) === withoutPunctuation(after)) return undefined;
  const [was, is] = [await readSettings(format, before), await readSettings(format, after)];
  // The tool itself will refuse a file that cannot be read.
  if (!is) return undefined;
  const [oldLines, lines] = [before.split('\n'), after.split('\n')];
  const [old, now] = [entriesOf(was ?? [], path), entriesOf(is, path)];
  const { unpaired, spare } = pairUp(old, now, [
    { by: ({ id, value }) => `${id}=${value.toLowerCase()}` },
    {
      by: ({ names, value }) => `${names.map((name) => name.replace(RULE_GROUP, '')).join('/')}=${value.toLowerCase()}`,
    },
  ]);
  // Of a file that could not be read before, only the text tells what is new.
  const unread = new Set(was ? [] : oldLines.map(withoutPunctuation));
  const isOld = lines.map((line) => unread.has(withoutPunctuation(line)));
  const added = spare.filter(
    ({ line, value }) => !isOld[line - 1] && (!path.endsWith('.gitignore') || SOURCE.test(value)),
  );
  return { file, old: { lines: oldLines, entries: old, own: unpaired }, now: { lines, entries: now, own: added } };
}

/** Compares the settings of check tools, in all the files together, so that one may move from file to file. */
export async function findLoosenedConfig(files: readonly ChangedFile[]): Promise<Cheat[]> {
  const cheats: Cheat[] = [];
  const changes: ConfigChange[] = [];
  for (const file of files.filter(({ path }) => formatOf(path))) {
    const tooLong = isTooLong(file.before ?? '') || isTooLong(file.after ?? '');
    const change = tooLong ? undefined : await readChange(file);
    const tooMany = change && change.old.own.length + change.now.own.length > MAX_CHANGED_SETTINGS;
    if (tooLong || tooMany) cheats.push({ kind: 'unchecked', subject: file.path });
    else if (change) changes.push(change);
  }

  const deleted = files.filter(({ after }) => after === undefined).map(({ path }) => path);
  const label = ({ name, value }: Entry): string => `${name}=${value.toLowerCase()}`;
  const sides = [
    ['now', 'old', 'configLoosened', loosensByComing],
    ['old', 'now', 'checkRemoved', loosensByGoing],
  ] as const;
  for (const [side, otherSide, kind, loosens] of sides) {
    for (const change of changes) {
      const { path, before } = change.file;
      const moved = new Set(changes.flatMap((other) => (other === change ? [] : other[otherSide].own.map(label))));
      const others = Map.groupBy(change[otherSide].entries, ({ id }) => id);
      const changed = Map.groupBy(change[otherSide].own, ({ id }) => id);
      const contextOf = ({ id }: Entry): Context => ({
        others: others.get(id) ?? [],
        changed: changed.get(id) ?? [],
        isNewFile: before === undefined,
        deleted,
      });
      for (const entry of change[side].own) {
        if (moved.has(label(entry)) || !loosens(entry, contextOf(entry))) continue;
        cheats.push({ kind, ...placeAt({ path, lines: change[side].lines }, entry.line) });
      }
    }
  }
  return cheats;
}
