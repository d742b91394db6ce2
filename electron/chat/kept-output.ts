import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { digest } from '../platform/content-hash.ts';
import { cutMiddle } from './cut-middle.ts';

/** Cuts the middle of a result that is too long, and says where the whole is. The same text gets the same words. */
export async function cutAndKeep(text: string, limit: number, folder: string): Promise<string> {
  if (text.length <= limit) return text;
  const file = path.join(folder, `${digest(text)}.log`);
  try {
    await mkdir(folder, { recursive: true });
    await writeFile(file, text, { mode: 0o600 });
    return cutMiddle(text, limit, `; the whole output is in ${file}`);
  } catch {
    // A full disk costs the copy, not the result.
    return cutMiddle(text, limit);
  }
}
