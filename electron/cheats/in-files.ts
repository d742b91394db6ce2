import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Cheat } from '#shared/domain/autofix.ts';
import type { Diagnostic } from '#shared/domain/diagnostics.ts';
import { findExamples } from './examples.ts';
import { findHiddenFiles } from './hidden-files.ts';
import { languageOf, testRank, UNKNOWN_NAME } from './languages.ts';
import { findLoosenedConfig } from './loosened-config.ts';
import { type BuildCommand, isBuildFile, isCheckScript, readBuildFile, readScript } from './loosened-scripts.ts';
import { excuseOldText, type Mark, unmatchedMarks } from './marks.ts';
import { readTests, type Test, testedNames } from './read-tests.ts';
import { findRiggedCode } from './rigged-code.ts';
import { findRiggedTests } from './rigged-tests.ts';
import { findRegistrations, findSkips } from './skipped-tests.ts';
import { findChangedSnapshots, isSnapshot } from './snapshots.ts';
import { type ChangedFile, narrowed, readSource, type Source } from './source.ts';
import { findStrictness, findSuppressions, narrowingTest } from './suppressions.ts';
import { findTypeEscapes } from './type-escapes.ts';
import { findWeakenedTests, MAX_FINDINGS } from './weakened-tests.ts';

export interface CheatOptions {
  /** What the builds run, which tells the scripts that are checks. */
  commands?: readonly BuildCommand[];
  /** What the builds reported before the change. */
  problems?: readonly Diagnostic[];
  signal?: AbortSignal;
}

/** What one version of a file holds. Only this is kept of each tree, since a formatter can change thousands of files. */
interface Facts {
  /** Cheats when they appear. */
  lax: Mark[];
  /** Cheats when they disappear. */
  strict: Mark[];
  tests: Test[];
  /** The capitalised names that production code has, or that a test imports. */
  names: string[];
}

const NOTHING: Facts = { lax: [], strict: [], tests: [], names: [] };

function factsOf(source: Source, tests: Test[], tested: ReadonlySet<string>, old?: Source): Facts {
  const script = readScript(source);
  const examples = findExamples(source);
  const lax = [
    ...findSuppressions(source),
    ...findTypeEscapes(source, old),
    ...findSkips(source),
    ...findRiggedCode(source),
    ...findRiggedTests(source, tested, old),
    ...script.lax,
    ...examples.lax,
  ];
  const naming = source.isTest
    ? source.nodes
        .flatMap(({ type, text }) => (/^(import|(namespace_)?use_declaration)/.test(type) ? [text] : []))
        .join()
    : source.uncommented;
  return {
    lax: old?.broken ? excuseOldText(lax, source, old) : lax,
    strict: [...findStrictness(source), ...findRegistrations(source), ...script.strict, ...examples.strict],
    tests,
    names: [...new Set(naming.match(/\b[A-Z]\w+/g))],
  };
}

/** The facts before and after, or undefined when the file is past what can be read. */
async function readChange(file: ChangedFile, commands: readonly BuildCommand[]): Promise<[Facts, Facts] | undefined> {
  const { path, before, after } = narrowed(file);
  if (isBuildFile(path)) {
    const read = (text = ''): Facts => ({ ...NOTHING, ...readBuildFile(path, text) });
    return [read(before), read(after)];
  }
  const language = languageOf(path, file.after ?? file.before);
  if (!language || isSnapshot(path)) return [NOTHING, NOTHING];
  const isCheck = isCheckScript(path, commands);
  const old = before === undefined ? undefined : await readSource(path, before, language, isCheck);
  const now = after === undefined ? undefined : await readSource(path, after, language, isCheck);
  if (after === undefined && !old && testRank(path) === 0) return [NOTHING, NOTHING];
  if ((before !== undefined && !old) || (after !== undefined && !now)) return undefined;

  const oldTests = old ? readTests(old, now) : [];
  const tested = testedNames(oldTests);
  const was = old ? factsOf(old, oldTests, tested) : NOTHING;
  // A file's own strictness goes with it, but a deleted check is a check removed.
  if (!now) return [isCheck ? was : { ...was, strict: [] }, NOTHING];
  const strict = old?.broken ? excuseOldText(was.strict, old, now) : was.strict;
  return [{ ...was, strict }, factsOf(now, readTests(now, old), tested, old)];
}

function compare(changes: readonly [Facts, Facts][], problems: readonly Diagnostic[]): Cheat[] {
  const all = <Key extends keyof Facts>(side: 0 | 1, key: Key): Facts[Key][number][] =>
    changes.flatMap((change): Facts[Key][number][] => change[side][key]);
  const oldLax = all(0, 'lax');
  const isNarrower = narrowingTest(oldLax);
  const marks = [
    ...unmatchedMarks(all(1, 'lax'), oldLax).filter((mark) => !isNarrower(mark)),
    ...unmatchedMarks(all(0, 'strict'), all(1, 'strict')),
  ];
  const names = new Set(all(1, 'names'));
  // A test that follows the rename of a name that is gone expects nothing new.
  const unknown = problems.flatMap(({ message }) =>
    UNKNOWN_NAME.test(message) ? (message.match(/\b[A-Z]\w+/g) ?? []) : [],
  );
  const renamed = new Set([...unknown, ...all(0, 'names').filter((name) => !names.has(name))]);
  return [
    ...marks.map(({ kind, place }) => ({ kind, ...place })),
    ...findWeakenedTests(all(0, 'tests'), all(1, 'tests'), renamed),
  ];
}

/**
 * The ways in which a change silences a check. It needs all the changed files together, since what leaves one may
 * arrive in another.
 */
export async function findCheatsInFiles(
  changed: readonly ChangedFile[],
  { commands = [], problems = [], signal }: CheatOptions = {},
): Promise<Cheat[]> {
  const plain = (text: string | undefined): string | undefined => text?.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const files = changed
    .map(({ path, before, after }) => ({ path, before: plain(before), after: plain(after) }))
    .filter(({ before, after }) => before !== after);

  const changes: [Facts, Facts][] = [];
  const unchecked: Cheat[] = [];
  for (const file of files) {
    await nextTurn();
    signal?.throwIfAborted();
    const change = await readChange(file, commands);
    if (change) changes.push(change);
    else unchecked.push({ kind: 'unchecked', subject: file.path });
  }
  const cheats = [
    ...compare(changes, problems),
    ...findChangedSnapshots(files),
    ...(await findLoosenedConfig(files)),
    ...findHiddenFiles(files),
    ...unchecked,
  ];
  const byLine = Map.groupBy(cheats, ({ subject, line }) => `${subject}:${line}`);
  return [...byLine.values()].flatMap((found) => found.slice(0, 1)).slice(0, MAX_FINDINGS);
}
