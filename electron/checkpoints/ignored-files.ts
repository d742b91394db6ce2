/** Ignored files are followed only where they lie beside the project's own, and only these few of each folder. */
export const MOST_IGNORED_IN_A_FOLDER = 50;
export const LARGEST_IGNORED_FILE = 256 * 1024;

const SETTINGS =
  /^\.env|\.env$|\.local(?:\.|$)|^\.(?:gitignore|npmrc|netrc|pypirc)$|\.(?:pem|key|tfvars)$|^secrets?\b/i;
const LIVE_DATA = /\.(?:log|pid|lock|db|sqlite3?|rdb)$|-(?:wal|shm|journal)$/i;

/** Written by hand, and kept out of git because it is private. No build makes it again. */
export function isLocalSettings(name: string): boolean {
  return SETTINGS.test(name);
}

/** A running program may hold it open, and putting an old version back would damage it. */
export function isLiveData(name: string): boolean {
  return LIVE_DATA.test(name);
}
