import { z } from 'zod';
import type {
  GitBranch,
  GitChanges,
  GitCommit,
  GitCommitDetails,
  GitComparison,
  GitDiff,
  GitDiscard,
  GitSource,
} from '../../domain/git.ts';
import { message, project, request, text } from './define.ts';

/** No name of a file or a branch can hold a zero byte, and no program can be given one. */
const name = text.max(4096).regex(/^[^\0]*$/);
const hash = z.string().regex(/^[0-9a-f]{40}([0-9a-f]{24})?$/);
const sourceId = text.optional();
/** The named files, or those of one source, or with neither all that have changed. */
const files = { ...project, paths: z.array(name).optional(), sourceId };
/** `index` points into the hunks of the diff that had this `version`. */
const hunk = { ...project, path: name, version: text, index: z.int().min(0) };

/** Paths are from the project's root. */
export const gitRequests = {
  'git.init': request(project).returns(),
  'git.changes': request({ ...project, sourceId }).returns<GitChanges>(),
  /** What the changes can be filtered by, the latest first. */
  'git.sources': request(project).returns<GitSource[]>(),
  /** Of the other area if the file has changes only there, and null if it has none. */
  'git.diff': request({ ...project, path: name, area: z.enum(['staged', 'unstaged']) }).returns<GitDiff | null>(),

  'git.stage': request(files).returns(),
  'git.unstage': request(files).returns(),
  /** Takes the unstaged changes out of the files. Null when there were none. */
  'git.discard': request(files).returns<GitDiscard | null>(),
  'git.stageHunk': request(hunk).returns(),
  'git.unstageHunk': request(hunk).returns(),
  'git.discardHunk': request(hunk).returns<GitDiscard | null>(),
  'git.undoDiscard': request({ ...project, changeSet: text }).returns(),

  /** `withOutside` agrees to commit what is staged elsewhere in the repository too. */
  'git.commit': request({ ...project, message, withOutside: z.boolean().optional() }).returns<{ hash: string }>(),
  'git.draftMessage': request(project).returns<{ message: string }>(),
  /** These two act on the merge, rebase, cherry-pick or bisect that is under way. */
  'git.continue': request(project).returns(),
  'git.abort': request(project).returns(),

  'git.fetch': request(project).returns(),
  'git.pull': request(project).returns(),
  'git.push': request(project).returns(),
  /** Ends what is running, or the drafting of a message. */
  'git.stop': request({ ...project, what: z.enum(['running', 'draft']) }).returns(),

  'git.branches': request(project).returns<GitBranch[]>(),
  'git.switch': request({ ...project, name, isRemote: z.boolean().optional() }).returns(),
  'git.createBranch': request({ ...project, name }).returns(),

  /** A page of the commits that lead to `from`, by default HEAD. */
  'git.history': request({ ...project, from: hash.optional(), skip: z.int().min(0).optional() }).returns<{
    commits: GitCommit[];
    more: boolean;
  }>(),
  'git.commitDetails': request({ ...project, hash }).returns<GitCommitDetails>(),
  'git.commitDiff': request({ ...project, hash, path: name }).returns<GitComparison>(),
};
