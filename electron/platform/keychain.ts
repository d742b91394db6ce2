import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { AsyncEntry } from '@napi-rs/keyring';
import { z } from 'zod';
import { digest } from './content-hash.ts';
import { isMissing } from './paths.ts';

const indexSchema = z.record(
  z.string(),
  z.discriminatedUnion('place', [
    z.object({ place: z.literal('keychain'), account: z.string() }),
    z.object({ place: z.literal('file'), secret: z.string() }),
  ]),
);
type Index = z.infer<typeof indexSchema>;

/** Long enough to answer the system's prompt to unlock. */
const KEYCHAIN_TIMEOUT_MS = 60_000;

class DamagedIndex extends Error {}

async function withEntry<Result>(account: string, act: (entry: AsyncEntry) => Promise<Result>): Promise<Result> {
  const { AsyncEntry } = await import('@napi-rs/keyring');
  // Left to choose, Linux falls back on the kernel's keyring, which a reboot empties.
  const entry = new AsyncEntry('Greenloop', account, { linux: { store: 'secret-service' } });
  const timeout = Promise.withResolvers<never>();
  const timer = setTimeout(() => timeout.reject(new Error('The keychain did not answer.')), KEYCHAIN_TIMEOUT_MS);
  return Promise.race([act(entry), timeout.promise]).finally(() => clearTimeout(timer));
}

/**
 * Secrets by name: in the system's keychain, or where there is none in a file that only the user can read. That file
 * also lists what is in the keychain, which is therefore never opened for a secret that this data folder did not store.
 */
export class Keychain {
  readonly #file: string;

  constructor(dataFolder: string) {
    this.#file = path.join(dataFolder, 'keys.json');
  }

  /** Never opens the keychain, so it never makes the system ask for a password. */
  placeOf(name: string): 'keychain' | 'file' | undefined {
    return this.#read()[name]?.place;
  }

  /** What reading the file would give away. */
  secretsInFile(): string[] {
    try {
      return Object.values(this.#read()).flatMap((stored) => (stored.place === 'file' ? stored.secret : []));
    } catch {
      return [];
    }
  }

  async get(name: string): Promise<string | undefined> {
    const stored = this.#read()[name];
    if (stored?.place !== 'keychain') return stored?.secret;
    return (await withEntry(stored.account, (entry) => entry.getPassword())) ?? undefined;
  }

  async set(name: string, secret: string): Promise<void> {
    const account = `${name} (${digest(this.#file)})`;
    const stored = await withEntry(account, (entry) => entry.setPassword(secret)).then(
      () => ({ place: 'keychain', account }) as const,
      () => ({ place: 'file', secret }) as const,
    );
    this.#write({ ...this.#readForChange(), [name]: stored });
  }

  /** The secret is no longer used even when this rejects because the keychain still holds it. */
  async remove(name: string): Promise<void> {
    const { [name]: stored, ...others } = this.#readForChange();
    if (!stored) return;
    this.#write(others);
    if (stored.place === 'keychain') await withEntry(stored.account, (entry) => entry.deleteCredential());
  }

  #read(): Index {
    let text: string;
    try {
      text = readFileSync(this.#file, 'utf8');
    } catch (error) {
      if (isMissing(error)) return {};
      throw error;
    }
    try {
      return indexSchema.parse(JSON.parse(text.trim()));
    } catch {
      // The parser's own message would quote the file.
      throw new DamagedIndex(`${this.#file} is damaged.`);
    }
  }

  /** A damaged file is put aside: it must neither block a new secret nor be lost. */
  #readForChange(): Index {
    try {
      return this.#read();
    } catch (error) {
      if (!(error instanceof DamagedIndex)) throw error;
      renameSync(this.#file, `${this.#file}.damaged-${Date.now()}`);
      return {};
    }
  }

  #write(index: Index): void {
    mkdirSync(path.dirname(this.#file), { recursive: true, mode: 0o700 });
    const temporary = `${this.#file}.${randomUUID()}`;
    writeFileSync(temporary, `${JSON.stringify(index, null, 2)}\n`, { mode: 0o600, flush: true });
    renameSync(temporary, this.#file);
  }
}
