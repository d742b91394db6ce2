/** What became of one file. Paths are relative to the project root, with forward slashes. */
export interface FileChange {
  path: string;
  kind: 'added' | 'modified' | 'deleted';
  linesAdded: number;
  linesRemoved: number;
}

/** The writes of one turn, one `fix` command or one undo. `id` is their key in the ledger. */
export interface ChangeSet {
  id: string;
  files: FileChange[];
}

export interface FileDiff extends FileChange {
  /** Absent when either side is binary or too large to show. A side that does not exist is empty. */
  text?: { before: string; after: string };
}
