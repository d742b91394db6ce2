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
}
