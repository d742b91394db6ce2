/** What the two ways of watching a folder and all below it have in common. Paths are from that folder. */
export interface TreeWatchOptions {
  folder: string;
  /** Folders for which this is true are not entered. */
  skips(folder: string): boolean;
  /** Something happened to this file or folder. The empty path means that anything may have. */
  onChange(path: string): void;
}

export interface Watch {
  dispose(): Promise<void>;
}

/** How soon a folder that could not be watched is tried again. It is reported each time, so nothing is missed. */
export const RETRY_MS = 3000;
