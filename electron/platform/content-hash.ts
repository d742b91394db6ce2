import { createHash } from 'node:crypto';

/** The git blob hash, so that a file's identity in the ledger is also its key in the checkpoint store. */
export function contentHash(content: Uint8Array): string {
  return createHash('sha1').update(`blob ${content.byteLength}\0`).update(content).digest('hex');
}

/** A short, stable name for any JSON value. */
export function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 20);
}
