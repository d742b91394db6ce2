/** What an entry is and who may use it, in the bits of a POSIX `st_mode`. Links and folders have no permissions here. */
export const LINK = 0o120000;
export const FOLDER = 0o40000;
const FILE = 0o100000;

export function plainMode(executable: boolean): number {
  return FILE | (executable ? 0o755 : 0o644);
}

/** Windows has no permission bits to put back. */
export function fileMode({ mode }: { mode: number }): number {
  return process.platform === 'win32' ? plainMode(false) : FILE | permissionsOf(mode);
}

export function permissionsOf(mode: number): number {
  return mode & 0o7777;
}

export function isExecutable(mode: number): boolean {
  return (mode & 0o100) !== 0;
}
