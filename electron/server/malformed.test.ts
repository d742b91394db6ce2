import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { checkedProject } from '#e2e/support/bug-checker.ts';
import { TestApp } from '#e2e/support/test-app.ts';
import { requests } from '#shared/ipc/requests.ts';
import manifest from '../../package.json' with { type: 'json' };
import { serveCalls } from './call-server.ts';
import { doorFile, readDoor } from './hand-over.ts';
import { startServer } from './server.ts';

const open = (): Promise<TestApp> => TestApp.open({ files: checkedProject({ 'src/a.ts': '' }), trusted: false });
const bytes = fc.uint8Array({ maxLength: 200 }).map((array) => Buffer.from(array));
const notAnObject = fc.jsonValue().filter((value) => value?.constructor !== Object);

/** `whole` cut short, with noise after it. */
const cutShort = (whole: string): fc.Arbitrary<Buffer> =>
  fc
    .tuple(fc.nat(whole.length - 5), bytes)
    .map(([at, noise]) => Buffer.concat([Buffer.from(whole.slice(0, at)), noise]));

/** All that comes back until the other end closes, which it may do abruptly. */
function answerOn(socket: Socket): Promise<string> {
  let heard = '';
  socket.setEncoding('utf8').on('data', (text: string) => (heard += text));
  return new Promise((resolve) => socket.on('error', () => {}).on('close', () => resolve(heard)));
}

test('the socket answers or closes on whatever it is sent, and goes on serving', async () => {
  const { app, root } = await open();
  const server = await startServer({ app, uiFolder: root });
  onTestFinished(() => server.close());
  const url = new URL(server.url);
  async function ask(frame: string | Buffer): Promise<unknown> {
    const socket = new WebSocket(`ws://${url.host}/socket${url.search}`);
    await once(socket, 'open');
    socket.send(frame);
    return new Promise((resolve) => {
      socket.on('close', resolve).on('message', (data: Buffer) => {
        const { reply } = JSON.parse(data.toString());
        if (reply) resolve(reply.ok || reply.failure.code);
      });
    }).finally(() => socket.terminate());
  }
  const snapshot = JSON.stringify({ id: 1, method: 'app.snapshot', params: {} });
  const method = fc.oneof(fc.constantFrom(...Object.keys(requests), '__proto__', 'constructor'), fc.string());
  const upgrade = `GET /socket${url.search} HTTP/1.1\r\nHost: ${url.host}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n`;

  await fc.assert(
    fc.asyncProperty(
      method,
      notAnObject,
      fc.oneof(fc.json(), cutShort(snapshot)),
      cutShort(upgrade),
      async (name, params, frame, head) => {
        expect(await ask(JSON.stringify({ id: 1, method: name, params }))).toBe('badRequest');
        expect(await ask(frame)).toBe(1007);
        expect(await answerOn(connect(Number(url.port), url.hostname).end(head))).toMatch(/^(HTTP\/1\.1 4|$)/);
      },
    ),
    { numRuns: 60 },
  );
  const deep = `${'['.repeat(100_000)}${']'.repeat(100_000)}`;
  expect(await ask(`{"id":1,"method":"settings.update","params":{"model":${deep}}}`)).toBe('badRequest');
  expect(await ask(snapshot)).toBe(true);
});

test('a call that is not whole runs nothing, and the next good one is answered', async () => {
  const app = await open();
  onTestFinished(await serveCalls(app.app));
  const { address, token } = readDoor(doorFile(app.app.dataFolder, process.pid))!;
  const good = { token, version: manifest.version, root: app.root, call: { command: 'check' }, caller: { allow: [] } };
  const line = `${JSON.stringify(good)}\n`;
  function send(data: string | Buffer): Promise<string> {
    const socket = connect(address);
    socket.write(data);
    return answerOn(socket);
  }
  const wrongField = fc
    .tuple(fc.constantFrom(...Object.keys(good)), fc.jsonValue())
    .map(([key, value]) => JSON.stringify({ ...good, [key]: value }));

  await fc.assert(
    fc.asyncProperty(fc.oneof(fc.json(), wrongField, cutShort(line)), async (bad) => {
      expect(await send(Buffer.concat([Buffer.from(bad), Buffer.from(`\n${line}`)]))).toBe('');
    }),
  );
  expect(await send(Buffer.alloc(17 * 1024 * 1024, 'a line with no end '))).toBe('');
  expect(app.runCount('check')).toBe(0);

  const separators = JSON.stringify({ ...good, caller: { allow: ['echo \u2028 \u2029'] } });
  expect(await send(`${separators}\n`)).toContain('{"result":{"status":"green"');
});
