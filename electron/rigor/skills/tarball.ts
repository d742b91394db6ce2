import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { errorCode, relativeInside } from '../../platform/paths.ts';
import { MOST_BYTES, MOST_FILES, tooLarge } from './tree.ts';

const BLOCK = 512;

/** Unpacks an npm package without its top folder. Like npm it takes only plain files, so no link can lead a write away. */
export async function unpack(archive: Uint8Array, folder: string): Promise<void> {
  const tar = await promisify(gunzip)(archive, { maxOutputLength: MOST_BYTES }).catch((error: unknown) => {
    throw errorCode(error) === 'ERR_BUFFER_TOO_LARGE' ? tooLarge() : error;
  });
  let longName: string | undefined;
  let files = 0;
  for (let at = 0; at + BLOCK <= tar.length && tar[at] !== 0; ) {
    const field = (from: number, length: number): string =>
      tar.toString('utf8', at + from, at + from + length).split('\0', 1)[0] ?? '';
    const size = Number.parseInt(field(124, 12), 8);
    if (!(size >= 0) || at + BLOCK + size > tar.length) throw new Error('the archive is damaged');
    const content = tar.subarray(at + BLOCK, at + BLOCK + size);
    const type = field(156, 1);
    const name = longName ?? [field(345, 155), field(0, 100)].filter(Boolean).join('/');
    longName = type === 'x' ? /^\d+ path=(.*)$/m.exec(content.toString())?.[1] : undefined;
    at += BLOCK + Math.ceil(size / BLOCK) * BLOCK;
    if (type !== '0' && type !== '') continue;

    const file = path.resolve(folder, name.slice(name.indexOf('/') + 1));
    if (!relativeInside(folder, file)) throw new Error(`${name} lies outside the package`);
    if (++files > MOST_FILES) throw tooLarge();
    await mkdir(path.dirname(file), { recursive: true });
    await writeFile(file, content);
  }
}
