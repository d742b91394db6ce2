import { FailureError } from '#shared/domain/failure.ts';
import { selectEntries } from './changes.ts';
import { readHistory } from './history.ts';
import type { Repository } from './repository.ts';
import { literal, runGit } from './run-git.ts';
import { hasSecretName, holdsSecret, withoutPasswords } from './secrets.ts';
import type { StatusEntry } from './status.ts';

const MOST_FILES_NAMED = 100;
const MOST_FILES_SHOWN = 30;
/** Small enough for a local model's window. */
const DIFF_CHARACTERS = 12_000;
const SUBJECTS = 8;

function namesOf({ path, oldPath }: StatusEntry): string[] {
  return oldPath ? [oldPath, path] : [path];
}

async function stagedPatches(repository: Repository, entries: StatusEntry[]): Promise<string[]> {
  if (entries.length === 0) return [];
  // A text conversion may decrypt, and a submodule's own diff would bring in files that were not looked at.
  const plain = ['--no-color', '--no-ext-diff', '--no-textconv', '--submodule=short', '--find-renames', '--relative'];
  const args = [
    '-c',
    'core.quotePath=false',
    'diff',
    '--cached',
    ...plain,
    '--',
    ...entries.flatMap(namesOf).map(literal),
  ];
  return (await runGit(args, repository)).stdout.split(/^(?=diff --git )/m);
}

/** What a model needs to word a commit of the staged changes. Of a secret or protected file it gets not even the name. */
export async function describeStaged(repository: Repository, isProtected: (file: string) => boolean): Promise<string> {
  const staged = await selectEntries(repository, 'staged', undefined);
  if (staged.length === 0) throw new FailureError('gitNothingStaged');
  const open = staged.filter((entry) => !namesOf(entry).some((name) => hasSecretName(name) || isProtected(name)));
  const named = open.slice(0, MOST_FILES_NAMED);
  const patches = (await stagedPatches(repository, open.slice(0, MOST_FILES_SHOWN))).filter((one) => !holdsSecret(one));
  const share = Math.floor(DIFF_CHARACTERS / patches.length);
  // Between lines, since half of a key would no longer be recognised and masked.
  const cut = (patch: string): string =>
    patch.length > share ? `${patch.slice(0, patch.lastIndexOf('\n', share) + 1)}[the rest is left out]\n` : patch;
  const { commits } = await readHistory(repository, {});
  const subjects = commits.slice(0, SUBJECTS).map(({ subject }) => subject);
  return [
    `Recent subjects:\n${subjects.filter((subject) => !holdsSecret(subject)).join('\n') || '(none)'}`,
    `Staged files:\n${named.map((entry) => `${entry.staged} ${namesOf(entry).join(' -> ')}`).join('\n')}`,
    ...(staged.length > named.length ? [`Files that are not shown: ${staged.length - named.length}`] : []),
    `Diff:\n${withoutPasswords(patches.map(cut).join(''))}`,
  ].join('\n\n');
}
