import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { type ClientOptions, WebSocket } from 'ws';
import { temporaryProject } from '#e2e/support/project.ts';
import type { NumberedEvent } from '#shared/ipc/events.ts';
import { MAX_MESSAGE_LENGTH } from '#shared/ipc/requests/define.ts';
import type { Transport } from '#shared/ipc/transport.ts';
import { startServer } from './server.ts';
import { readUiFile } from './ui-files.ts';

const FILES = {
  'ui/index.html': '<p>page</p>',
  'ui/assets/шрифт 1.woff2': 'font',
  'ui/assets/app.js': 'code',
  'ui-private/secret.txt': 'secret',
  'secret.txt': 'secret',
};

/** A server in front of an app that echoes each request. */
async function start(port?: number) {
  const listeners = new Set<(event: NumberedEvent) => void>();
  const received: string[] = [];
  const app: Transport = {
    send(method, params) {
      received.push(method);
      return Promise.resolve({ ok: true, value: params });
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
  const server = await startServer({ app, uiFolder: path.join(temporaryProject(FILES), 'ui'), port });
  onTestFinished(() => server.close());
  const url = new URL(server.url);

  async function get(target: string, options: { method?: string; headers?: Record<string, string> } = {}) {
    const sent = request({ host: url.hostname, port: url.port, path: target, ...options }).end();
    const [response] = (await once(sent, 'response')) as [IncomingMessage];
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }
  async function connect(options: ClientOptions = {}, target = `/socket${url.search}`) {
    const socket = new WebSocket(`ws://${url.host}${target}`, options);
    await once(socket, 'open');
    return socket;
  }
  const emit = (event: NumberedEvent) => listeners.forEach((listener) => listener(event));
  return { server, url, get, connect, emit, listeners, received };
}

async function nextMessage(socket: WebSocket): Promise<unknown> {
  return JSON.parse(String((await once(socket, 'message'))[0]));
}

function ask(socket: WebSocket, params: unknown): Promise<unknown> {
  socket.send(JSON.stringify({ id: 7, method: 'echo', params }));
  return nextMessage(socket);
}

describe('the address', () => {
  test('is on loopback, with a new token each time', async () => {
    const [first, second] = [await start(), await start()];
    expect(first.server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{48}$/);
    expect(second.url.search).not.toBe(first.url.search);
  });

  test('names a port that is in use', async () => {
    const port = Number((await start()).url.port);
    await expect(start(port)).rejects.toMatchObject({ failure: { code: 'portInUse', params: { port } } });
  });

  test('names a port that does not exist', async () => {
    await expect(start(70_000)).rejects.toMatchObject({ failure: { code: 'portUnusable' } });
  });

  test('is free again after closing, even with a client connected', async () => {
    const { server, url, connect } = await start();
    const closed = once(await connect(), 'close');
    await server.close();
    await closed;
    expect((await start(Number(url.port))).url.port).toBe(url.port);
  });
});

describe('files', () => {
  test('come with their type and the security headers', async () => {
    const { get, url } = await start();
    const page = await get(`/${url.search}`);
    expect(page).toMatchObject({
      status: 200,
      body: '<p>page</p>',
      headers: {
        'content-type': 'text/html; charset=utf-8',
        'referrer-policy': 'no-referrer',
        'cache-control': 'no-store',
      },
    });
    expect(page.headers['content-security-policy']).toMatch(/^default-src 'self';.*frame-ancestors 'none'/);
    expect(page.headers['content-security-policy']).not.toMatch(/script-src|unsafe-eval/);
    expect((await get('/assets/app.js')).headers['content-type']).toBe('text/javascript; charset=utf-8');
    expect(await get(encodeURI('/assets/шрифт 1.woff2'))).toMatchObject({ status: 200, body: 'font' });
  });

  test.each([
    '/../secret.txt',
    '/..%2fsecret.txt',
    '/..%5csecret.txt',
    '/%2e%2e%2fui-private/secret.txt',
    '/index.html%00',
    '/%E0%A4%A',
    '/assets',
    '//',
    '/missing.js',
  ])('%s is not found', async (target) => {
    expect(await (await start()).get(target)).toMatchObject({ status: 404, body: '' });
  });

  test('never come from outside the folder', async () => {
    const folder = path.join(temporaryProject(FILES), 'ui');
    const part = fc.constantFrom('/', '..', '../', '%2f', '%2e%2e', '\\', 'assets', 'ui-private/', '%252f');
    await fc.assert(
      fc.asyncProperty(fc.array(part), async (parts) => {
        expect((await readUiFile(folder, `/${parts.join('')}secret.txt`)).status).toBe(404);
      }),
    );
  });

  test('are refused under a foreign name, and cannot be posted to', async () => {
    const { get } = await start();
    expect((await get('/', { headers: { host: 'localhost.example.invalid' } })).status).toBe(403);
    expect((await get('/', { method: 'POST' })).status).toBe(405);
    expect((await get('/', { headers: { host: 'localhost:9000' } })).status).toBe(200);
  });
});

describe('the socket', () => {
  test('carries requests, replies and events, and unsubscribes on closing', async () => {
    const { connect, emit, url, listeners } = await start();
    const socket = await connect({ origin: url.origin });
    expect(await ask(socket, { text: 'привет' })).toEqual({ id: 7, reply: { ok: true, value: { text: 'привет' } } });
    const event = { type: 'project.closed', projectId: 'p', seq: 1 } as const;
    emit(event);
    expect(await nextMessage(socket)).toEqual({ event });
    socket.close();
    await expect.poll(() => listeners.size).toBe(0);
  });

  test.each<[string, ClientOptions]>([
    ['a program, which names no origin', {}],
    ['a tunnel on another port', { origin: 'http://localhost:9000', headers: { host: 'localhost:9000' } }],
    ['a tunnel over IPv6', { origin: 'http://[::1]:9000', headers: { host: '[::1]:9000' } }],
  ])('accepts %s', async (_, options) => {
    expect(await ask(await (await start()).connect(options), 1)).toMatchObject({ reply: { value: 1 } });
  });

  test.each<[string, ClientOptions]>([
    ['another site', { origin: 'https://example.invalid' }],
    ['another local server’s page', { origin: 'http://127.0.0.1:1' }],
    ['a sandboxed page', { origin: 'null' }],
    ['a foreign name for this machine', { origin: 'http://example.invalid', headers: { host: 'example.invalid' } }],
  ])('refuses %s, even with the token', async (_, options) => {
    const { connect, listeners } = await start();
    await expect(connect(options)).rejects.toThrow('403');
    expect(listeners.size).toBe(0);
  });

  test('refuses a missing, wrong or partial token', async () => {
    const { connect, url } = await start();
    for (const query of ['', '?token=', `?token=${'0'.repeat(48)}`, url.search.slice(0, -1), `${url.search}0`]) {
      await expect(connect({ origin: url.origin }, `/socket${query}`)).rejects.toThrow('401');
    }
    await expect(connect({}, `/other${url.search}`)).rejects.toThrow('404');
  });

  test.each<[string, string | Buffer, number]>([
    ['text that is not JSON', '{', 1007],
    ['null', 'null', 1007],
    ['a request with no id', '{"method":"echo"}', 1007],
    ['text that is not UTF-8', Buffer.of(0xff, 0xfe), 1007],
    ['an oversize request', 'x'.repeat(49 * 1024 * 1024), 1009],
  ])('closes on %s, and other clients go on', async (_, frame, code) => {
    const { connect, received } = await start();
    const [socket, other] = [await connect(), await connect()];
    const closed = new Promise((resolve) => socket.on('close', resolve).on('error', () => {}));
    socket.send(frame, { binary: false });
    expect(await closed).toBe(code);
    expect(received).toEqual([]);
    expect(await ask(other, 1)).toMatchObject({ reply: { value: 1 } });
  });

  test('takes the longest message that the contract allows', async () => {
    const { connect, received } = await start();
    await ask(await connect(), { text: '\u001b'.repeat(MAX_MESSAGE_LENGTH) });
    expect(received).toEqual(['echo']);
  });

  test('drops a client that has stopped reading, and keeps one that reads', async () => {
    const { connect, emit, listeners } = await start();
    const [stalled, reader] = [await connect(), await connect()];
    stalled.pause();
    const output = 'x'.repeat(1024 * 1024);
    for (let seq = 1; seq <= 100 && listeners.size === 2; seq++) {
      emit({ type: 'chat.streamed', projectId: 'p', chatId: 'c', part: 'output', text: output, seq });
      await once(reader, 'message');
    }
    expect(listeners.size).toBe(1);
    expect(await ask(reader, 1)).toMatchObject({ reply: { value: 1 } });
    stalled.terminate();
  });
});
