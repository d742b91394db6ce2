import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';

export const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

const text = (value: string) => ({ type: 'text' as const, text: value });
const say = (value: string) => ({ content: [text(value)] });

/** A real server on the official SDK. `shelf` outlives it, since over HTTP each request may get a new one. */
export function createServer(shelf: { grown: boolean; onGrown?: () => void }): McpServer {
  const server = new McpServer({ name: 'stock', version: '1.0.0' }, { instructions: 'Counts are in boxes.' });
  const addLate = () => server.registerTool('late', { description: 'Came later' }, () => say('Here now'));
  if (shelf.grown) addLate();

  server.registerTool(
    'add',
    { description: 'Adds two numbers', inputSchema: z.object({ a: z.number(), b: z.number() }) },
    ({ a, b }) => say(`Sum: ${a + b}`),
  );
  server.registerTool(
    'env',
    { description: 'Reads a variable', inputSchema: z.object({ name: z.string() }) },
    ({ name }) => say(`${name}=${process.env[name] ?? 'unset'}`),
  );
  server.registerTool('refuse', { description: 'Always fails' }, () => ({ ...say('Out of stock'), isError: true }));
  server.registerTool('show.all', { description: 'Answers with every kind of content' }, () => ({
    content: [
      text('Коробка'),
      { type: 'image', mimeType: 'image/jpeg', data: PIXEL },
      { type: 'image', mimeType: 'image/svg+xml', data: btoa('<svg/>') },
      { type: 'resource', resource: { uri: 'stock://note', text: 'Fragile' } },
      { type: 'resource_link', uri: 'stock://report', name: 'report' },
    ],
  }));
  server.registerTool('grow', { description: 'Adds a tool' }, () => {
    shelf.grown = true;
    addLate();
    shelf.onGrown?.();
    return say('Grown');
  });
  server.registerTool(
    'wait',
    { description: 'Waits to be cancelled', inputSchema: z.object({ file: z.string() }) },
    ({ file }, { mcpReq }) =>
      new Promise((resolve) => {
        writeFileSync(file, 'waiting');
        mcpReq.signal.addEventListener('abort', () => {
          writeFileSync(file, 'cancelled');
          resolve(say('Cancelled'));
        });
      }),
  );
  server.registerTool(
    'jot',
    { description: 'Writes a file', inputSchema: z.object({ file: z.string() }) },
    ({ file }) => {
      writeFileSync(file, 'noted');
      return say('Noted');
    },
  );
  server.registerTool('fork', { description: 'Starts a helper in a session of its own' }, () => {
    const helper = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], { detached: true, stdio: 'ignore' });
    return say(`${process.pid} ${helper.pid}`);
  });
  server.registerTool('crash', { description: 'Exits' }, () => {
    process.stderr.write(`The shelf fell on ${process.env.STOCK_TOKEN}\n`, () => process.exit(3));
    return new Promise(() => undefined);
  });
  server.registerResource('report', 'stock://report', {}, (uri) => ({
    contents: [{ uri: uri.href, text: '12 boxes' }],
  }));
  return server;
}
