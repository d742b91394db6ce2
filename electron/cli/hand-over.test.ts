import { once } from 'node:events';
import { createServer } from 'node:net';
import path from 'node:path';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { writeFiles } from '#e2e/support/folders.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { handOver } from './hand-over.ts';

test.skipIf(process.platform === 'win32')(
  'a holder that answers nonsense is named, and no result is made up',
  async () => {
    const folder = temporaryProject({});
    const address = path.join(folder, 'calls');
    writeFiles(folder, { 'holders/1.json': JSON.stringify({ address, token: '' }) });
    let answer = '';
    const server = createServer((socket) =>
      socket
        .on('error', () => {})
        .resume()
        .end(`${answer}\n`),
    );
    onTestFinished(() => void server.close());
    await once(server.listen(address), 'listening');
    const held = { code: 'projectHeld', params: { pid: 1 } } as const;
    const request = { root: folder, call: { command: 'check' as const }, caller: { allow: [] } };
    const halfRight = fc.constantFrom('{"progress":null}', '{"failures":[]}', '{"failures":[1]}', '{"result":null}');

    await fc.assert(
      fc.asyncProperty(fc.oneof(fc.json(), fc.string(), halfRight), async (given) => {
        answer = given;
        const hooks = { signal: new AbortController().signal, onProgress: () => expect.unreachable() };
        await expect(handOver(folder, held, request, hooks)).rejects.toMatchObject({ failure: held });
      }),
    );
  },
);
