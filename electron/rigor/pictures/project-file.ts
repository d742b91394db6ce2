import path from 'node:path';
import { judgePath } from '../../permissions/judge-path.ts';
import { readDiskFile } from '../../workspace/disk.ts';

/** Where a path leads, from the root. Undefined for a secret, and for anything outside the project. */
export async function ordinaryPath(root: string, name: string): Promise<string | undefined> {
  const judged = await judgePath(root, name).catch(() => undefined);
  return judged?.protected ? undefined : judged?.relative;
}

/** For what a page or a critic asks for by itself. */
export async function readOrdinaryFile(root: string, name: string): Promise<Uint8Array | undefined> {
  const relative = await ordinaryPath(root, name);
  const file = relative === undefined ? null : await readDiskFile(path.join(root, relative)).catch(() => null);
  return file && file !== 'other' ? file.content : undefined;
}
