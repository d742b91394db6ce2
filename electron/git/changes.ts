import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { GitArea, GitChangeList, GitChanges } from '#shared/domain/git.ts';
import { listRemotes, operationUnderWay, type Repository } from './repository.ts';
import { changeIn, readStatus, type StatusEntry } from './status.ts';

const MOST_FILES_LISTED = 300;

function entriesIn(entries: StatusEntry[], area: GitArea, only: ReadonlySet<string> | undefined): StatusEntry[] {
  return entries.filter((entry) => entry[area] && (!only || only.has(entry.path) || only.has(entry.oldPath ?? '')));
}

/** A name that git does not list as changed selects nothing, so nothing outside the project can be reached. */
export async function selectEntries(
  repository: Repository,
  area: GitArea,
  only: ReadonlySet<string> | undefined,
): Promise<StatusEntry[]> {
  return entriesIn((await readStatus(repository)).entries, area, only);
}

async function proposedMessage({ gitFolder }: Repository): Promise<string> {
  const text = await readFile(path.join(gitFolder, 'MERGE_MSG'), 'utf8').catch(() => '');
  return text.replace(/^#.*\n?/gm, '').trim();
}

export async function readChanges(repository: Repository, only: ReadonlySet<string> | undefined): Promise<GitChanges> {
  const [{ headers, entries }, remotes] = await Promise.all([readStatus(repository), listRemotes(repository)]);
  const list = (area: GitArea): GitChangeList => {
    const inConflict = (entry: StatusEntry): number => Number(entry.unstaged === 'conflicted');
    const all = entriesIn(entries, area, only).sort((a, b) => inConflict(b) - inConflict(a));
    return { files: all.slice(0, MOST_FILES_LISTED).map((entry) => changeIn(area, entry)), count: all.length };
  };
  const head = headers.get('branch.oid');
  return {
    staged: list('staged'),
    unstaged: list('unstaged'),
    stagedCount: entries.filter(({ staged }) => staged).length,
    hasRemote: remotes.length > 0,
    ...(head !== '(initial)' && { head }),
    // With no count, the branch that it follows is gone.
    ...(headers.has('branch.ab') && { upstream: headers.get('branch.upstream') }),
    ...(operationUnderWay(repository) === 'merge' && { mergeMessage: await proposedMessage(repository) }),
  };
}
