export interface GitFile {
  path: string;
  status: 'added' | 'modified' | 'deleted' | 'renamed' | 'untracked' | 'conflicted';
}

export interface GitView {
  /** Absent when HEAD is detached. */
  branch?: string;
  ahead: number;
  behind: number;
  /** The first of the `changedCount` changed files. */
  files: GitFile[];
  changedCount: number;
  operation?: 'merge' | 'rebase' | 'cherry-pick' | 'bisect';
  /** Goes up whenever anything in the repository may have changed. */
  revision?: number;
  /** What the panel is doing now. It can be stopped. */
  running?: GitWork;
}

export type GitWork = 'commit' | 'push' | 'pull' | 'fetch' | 'switch' | 'continue' | 'abort';

export type GitArea = 'staged' | 'unstaged';

export interface GitChange extends GitFile {
  /** What it was called before a rename. */
  oldPath?: string;
  /** A submodule, or an untracked repository inside this one. */
  isRepository?: boolean;
}

/** The first of `count` files. */
export interface GitChangeList {
  files: GitChange[];
  count: number;
}

/** A discard that can be undone. */
export interface GitDiscard {
  changeSet: string;
  /** The first of `count` files. */
  path: string;
  count: number;
}

export interface GitChanges extends Record<GitArea, GitChangeList> {
  /** All that a commit would take, whatever the filter hides. */
  stagedCount: number;
  /** Absent before the first commit. */
  head?: string;
  /** Absent when the branch follows none, or that one is gone. */
  upstream?: string;
  hasRemote: boolean;
  /** What git proposes as the message of the merge that is under way. */
  mergeMessage?: string;
  lastDiscard?: GitDiscard;
}

/** A chat or an autofix task that has changed files. */
export interface GitSource {
  id: string;
  chatId: string;
  /** Set for one task in a chat that holds more than that task. */
  build?: string;
  changeSets: string[];
}

/** `start` counts from 0. */
export interface LineRange {
  start: number;
  count: number;
}

export interface GitHunk {
  before: LineRange;
  after: LineRange;
}

export interface GitComparison {
  /** Absent when either side is binary or too large to show. A side that does not exist is empty. */
  text?: { before: string; after: string };
  /** What differs when the text reads the same. */
  unseen?: 'lineEnds' | 'encoding' | 'mode' | 'nothing';
}

export interface GitDiff extends GitChange, GitComparison {
  area: GitArea;
  /** The file has changes in the other area too. */
  inBoth: boolean;
  /** Empty when the file can only be taken whole. */
  hunks: GitHunk[];
  /** Names the two versions that the hunks were made from. */
  version: string;
}

export interface GitBranch {
  /** With the remote's name in front, if it is on one. */
  name: string;
  isRemote: boolean;
  committedAt: number;
}

export interface GitCommit {
  hash: string;
  author: string;
  at: number;
  subject: string;
  /** The branches and tags that point at it. */
  refs: string[];
}

export interface GitCommitDetails extends GitChangeList {
  commit: GitCommit;
  body: string;
}
