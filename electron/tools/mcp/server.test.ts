import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { isAlive, startHttpServer, stdioEntry, TOKEN } from '#e2e/mcp/launch.ts';
import { PIXEL } from '#e2e/mcp/server.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { describeFailure } from '#shared/domain/failure.ts';
import { connectMcpServer } from './connect.ts';
import { parseEntry } from './entry.ts';
import { McpServer } from './server.ts';

const env = process.env as Record<string, string>;
const isWindows = process.platform === 'win32';
const script = (code: string) => ({ command: process.execPath, args: ['-e', code] });

function serverOf(entry, options = {}) {
  const root = temporaryProject();
  const server = new McpServer('stock', parseEntry('stock', entry), { root, env, patienceMs: 80_000, ...options });
  onTestFinished(() => server.dispose());
  const call = (name, input = {}, signal = new AbortController().signal) =>
    server.tools.find(({ ownName }) => ownName === name)!.run(input, { signal } as never);
  const read = (file) => (existsSync(path.join(root, file)) ? readFileSync(path.join(root, file), 'utf8') : '');
  return { server, call, root, read };
}

async function http(style?) {
  const running = await startHttpServer(style);
  onTestFinished(() => running.close());
  return running;
}

test.each(['stdio', 'sessions', 'stateless', 'sse'])('a real server works over %s', async (style) => {
  const { server, call, root, read } = serverOf(style === 'stdio' ? stdioEntry() : (await http(style)).entry);
  await server.prepare();
  expect([server.state, server.failure, server.instructions]).toEqual(['connected', undefined, 'Counts are in boxes.']);
  expect(server.tools[0]).toMatchObject({ name: 'mcp__stock__add', jsonSchema: { required: ['a', 'b'] } });

  expect(await call('add', { a: 2, b: 3 })).toEqual({ output: 'Sum: 5' });
  expect(await call('add', { a: 'two' })).toMatchObject({ failed: true, output: expect.stringContaining('number') });
  expect(await call('refuse')).toEqual({ output: 'Out of stock', failed: true });
  const { output, images } = await call('show.all');
  expect(images).toEqual([Buffer.from(PIXEL, 'base64')]);
  expect(output).toMatch(/^Коробка[^]*svg.*cannot be shown[^]*stock:\/\/note:\nFragile[^]*stock:\/\/report/);
  expect((await call('read_resource')).output).toBe('stock://report: report');
  expect((await call('read_resource', { uri: 'stock://report' })).output).toContain('12 boxes');
  expect(await call('read_resource', { uri: 'stock://none' })).toMatchObject({ failed: true });

  const stop = new AbortController();
  const waiting = call('wait', { file: path.join(root, 'wait') }, stop.signal);
  await expect.poll(() => read('wait')).toBe('waiting');
  stop.abort(new Error('Stopped'));
  await expect(waiting).rejects.toThrow('Stopped');
  await expect.poll(() => read('wait')).toBe('cancelled');
  expect(server.state).toBe('connected');

  await call('grow');
  await expect.poll(() => server.tools.map(({ ownName }) => ownName)).toContain('late');
  expect((await call('late')).output).toBe('Here now');
});

describe('over stdio', () => {
  test('a crash is told with its last words and no secret, and the next call starts the server again', async () => {
    const { server, call } = serverOf({ ...stdioEntry(), env: { STOCK_TOKEN: TOKEN } });
    await server.prepare();
    expect((await call('env', { name: 'STOCK_TOKEN' })).output).toBe('STOCK_TOKEN=[hidden]');
    const { failed, output } = await call('crash');
    expect([failed, server.state]).toEqual([true, 'failed']);
    expect(output).toContain('The shelf fell on [hidden]');
    expect(output).toContain(isWindows ? 'has closed' : 'exited (3)');
    expect((await call('add', { a: 1, b: 1 })).output).toBe('Sum: 2');
    expect(server.state).toBe('connected');
  });

  test('its end takes all that it started', async () => {
    const server = await connectMcpServer('stock', stdioEntry(), { root: temporaryProject(), env });
    const fork = server.tools.find(({ ownName }) => ownName === 'fork')!;
    const { output } = await fork.run({}, { signal: new AbortController().signal } as never);
    const pids = output.split(' ').map(Number);
    expect(pids.map(isAlive)).toEqual([true, true]);
    await server.dispose();
    await expect.poll(() => pids.map(isAlive)).toEqual([false, false]);
  });

  test('one that hangs, floods stderr and ignores SIGTERM holds up no request, and is ended', async () => {
    const code = `process.on('SIGTERM', () => {}); fs.writeFileSync('pid', String(process.pid));
      const flood = () => process.stderr.write('x'.repeat(1e5), flood); flood(); setInterval(() => {}, 1000)`;
    const { server, read } = serverOf(script(code), { patienceMs: 20 });
    await server.prepare();
    await expect.poll(() => server.stderr.length).toBe(2000);
    await server.prepare();
    expect([server.state, server.tools]).toEqual(['starting', []]);
    await server.dispose();
    expect(isAlive(Number(read('pid')))).toBe(false);
  });

  test.skipIf(isWindows).each([
    ['exits at once', script('console.error("No database"); process.exitCode = 2'), /exited \(2\)/, 'No database'],
    ['is not installed', { command: 'no-such-program' }, /“no-such-program” was not found/, ''],
    ['has no folder to run in', { ...stdioEntry(), cwd: 'gone' }, /wrong “cwd”/, ''],
    ['floods lines', script('const f = () => process.stdout.write("y\\n".repeat(1e4), f); f()'), /too much/, 'y'],
    ['floods one line', script('const f = () => process.stdout.write("y".repeat(1e6), f); f()'), /too much/, ''],
  ])('one that %s fails with the cause', async (_what, entry, cause, printed) => {
    const { server } = serverOf(entry);
    await server.prepare();
    expect(describeFailure(server.failure!)).toMatch(cause);
    expect(server.stderr).toContain(printed);
  });
});

describe('over HTTP', () => {
  test('a forgotten session is made anew within the call, and a server that is gone is named', async () => {
    const running = await http();
    const { server, call } = serverOf(running.entry);
    await server.prepare();
    running.forgetSessions();
    expect(await call('add', { a: 1, b: 2 })).toEqual({ output: 'Sum: 3' });
    await running.close();
    expect(await call('add', { a: 1, b: 2 })).toMatchObject({ failed: true, output: expect.stringContaining('stock') });
    expect(server.state).toBe('failed');
  });

  test.each([
    [{ headers: { Authorization: 'Bearer wrong-one' } }, 'mcpUnauthorized'],
    [{ headers: { Authorization: 'Bearer ключ-доступа' } }, 'mcpHeaderInvalid'],
    [{ url: 'file:///mcp' }, 'mcpAddressInvalid'],
    [{ url: '${NOT_SET}/mcp' }, 'mcpAddressInvalid'],
  ])('%j is refused as %s', async (change, code) => {
    const entry = { ...(await http()).entry, ...change };
    await expect(connectMcpServer('stock', entry, { root: '.', env })).rejects.toMatchObject({ failure: { code } });
  });
});
