import { mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { FailureError } from '#shared/domain/failure.ts';
import { type ImageRef, type ImageType, MAX_IMAGE_BYTES } from '#shared/domain/images.ts';
import { writeAtomically } from './atomic-write.ts';
import { contentHash } from './content-hash.ts';

/** By its first bytes: a name or a declared type can be wrong, and a provider then refuses every later request. */
export function imageTypeOf(bytes: Uint8Array): ImageType | undefined {
  const head = Buffer.from(bytes.subarray(0, 12)).toString('latin1');
  if (head.startsWith('\x89PNG\r\n\x1a\n')) return 'image/png';
  if (head.startsWith('\xff\xd8\xff')) return 'image/jpeg';
  if (/^GIF8[79]a/.test(head)) return 'image/gif';
  return head.startsWith('RIFF') && head.endsWith('WEBP') ? 'image/webp' : undefined;
}

/** The images of a project's chats. They are kept beside the logs, which stay small. */
export class ImageStore {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  async save(bytes: Uint8Array): Promise<ImageRef> {
    const mediaType = imageTypeOf(bytes);
    if (!mediaType) throw new FailureError('imageUnsupported');
    if (bytes.length > MAX_IMAGE_BYTES) throw new FailureError('imageTooLarge', { limit: MAX_IMAGE_BYTES / 1e6 });
    const id = contentHash(bytes);
    await mkdir(this.#folder, { recursive: true });
    await writeAtomically(path.join(this.#folder, id), bytes);
    return { id, mediaType };
  }

  /** Undefined when it is not there. */
  async read(id: string): Promise<Buffer | undefined> {
    return /^[\da-f]+$/.test(id) ? readFile(path.join(this.#folder, id)).catch(() => undefined) : undefined;
  }
}
