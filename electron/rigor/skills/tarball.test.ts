import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { temporaryProject } from '#e2e/support/project.ts';
import { unpack } from './tarball.ts';

function entry(name, content, type = '0') {
  const size = Buffer.byteLength(content);
  const blocks = Buffer.alloc(512 + Math.ceil(size / 512) * 512);
  blocks.write(name);
  blocks.write(size.toString(8).padStart(11, '0'), 124);
  blocks.write(type, 156);
  blocks.write(content, 512);
  return blocks;
}
const archive = (...entries) => gzipSync(Buffer.concat([...entries, Buffer.alloc(1024)]));

test('files come out under their long names, and links do not', async () => {
  const folder = temporaryProject();
  const long = [entry('PaxHeader', '34 path=package/файл.js\n', 'x'), entry('package/short', 'one')];
  await unpack(archive(...long, entry('package/link', '', '2'), entry('package/empty', '')), folder);
  expect(readdirSync(folder).sort()).toEqual(['empty', 'файл.js']);
  expect(readFileSync(path.join(folder, 'файл.js'), 'utf8')).toBe('one');
});

test.each([
  ['a path that leaves the folder', archive(entry('package/../out', 'x')), /outside the package/],
  ['a cut-off file', gzipSync(entry('package/a', 'x'.repeat(900)).subarray(0, 1000)), /damaged/],
  ['a huge file', gzipSync(Buffer.alloc(31 * 1024 * 1024)), /was not scanned/],
])('%s is refused', async (_name, bytes, message) => {
  await expect(unpack(bytes, temporaryProject())).rejects.toThrow(message);
});
