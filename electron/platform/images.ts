import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { FailureError } from '#shared/domain/failure.ts';
import { imageTypeOf } from '#shared/domain/image-type.ts';
import { type ImageRef, MAX_IMAGE_BYTES } from '#shared/domain/images.ts';
import { writeAtomically } from './atomic-write.ts';
import { contentHash } from './content-hash.ts';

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
    await writeAtomically(path.join(this.#folder, id), bytes);
    return { id, mediaType };
  }

  /** Undefined when it is not there. */
  async read(id: string): Promise<Buffer | undefined> {
    return /^[\da-f]+$/.test(id) ? readFile(path.join(this.#folder, id)).catch(() => undefined) : undefined;
  }
}
