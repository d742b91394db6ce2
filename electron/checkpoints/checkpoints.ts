/** A file's content, by its git blob hash. */
export interface FileVersion {
  hash: string;
  executable: boolean;
  /** From `compare`; see `modes.ts`. A link's content is its target, and an empty folder has no hash. */
  mode?: number;
}

/** Null stands for a file that is not there. Paths are from the project root, with forward slashes. */
export interface FileDelta {
  path: string;
  before: FileVersion | null;
  after: FileVersion | null;
  /** The topmost folder around it that is new. */
  newFolder?: string;
  /** It changed, but neither version is known. */
  outOfReach?: boolean;
}

/** Which ignored entries count. `sources`: only local settings, and what a change to the ignore files hid. */
export type Reach = 'sources' | 'everything';

export interface ScannedDelta extends FileDelta {
  /** When it changed, by the file's own status-change time. For a deleted file, when that was noticed. */
  changedAt: number;
}

/**
 * The private store of a project's file versions, and the index of the files as they were last seen.
 * Calls run one after another, in the order they were made. A failure rejects; it never looks like "no change".
 */
export interface Checkpoints {
  /**
   * Brings the index up to date and returns what differs in content from the last scan; the first scan returns every
   * file as added. `paths` (files or folders, also deleted ones) limits where it looks. Stores nothing.
   */
  scan(paths?: string[]): Promise<ScannedDelta[]>;
  /** A full scan that also stores every file. `id` names the checkpoint, also after a restart. */
  take(): Promise<{ id: string; changes: ScannedDelta[] }>;
  /** Unlike a scan, it also tells of modes, links, empty folders and some ignored files. `afterId` is the latest. */
  compare(beforeId: string, afterId: string, reach?: Reach): Promise<FileDelta[]>;
  /** Stores bytes whatever the ignore files say, and returns their hash. */
  save(content: Uint8Array): Promise<string>;
  /** Undefined when the store does not hold it, as with a file too large for checkpoints. */
  read(hash: string): Promise<Uint8Array | undefined>;
  dispose(): Promise<void>;
}

/** Checkpoints by id and file versions by hash. The latest checkpoint is always needed, and need not be named. */
export interface Needed {
  checkpoints: string[];
  versions: string[];
}

/** Sizes are bytes on disk. */
export interface StoreUpkeep {
  size(): Promise<number>;
  /** What the checkpoints take, and what each group of versions adds to them and to the groups before it. */
  weigh(checkpoints: string[], groups: string[][]): Promise<{ checkpoints: number; groups: number[] }>;
  keepOnly(needed: Needed): Promise<void>;
}
