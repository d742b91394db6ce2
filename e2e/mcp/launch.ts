import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer as createHttpServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { NodeStreamableHTTPServerTransport, toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, type JSONRPCMessage, type Transport } from '@modelcontextprotocol/server';
import { createServer } from './server.ts';

export const TOKEN = 'stock-7c41e9b05d';

/** The entry of the server over stdio. Each start adds its process id to `startLog`. */
export function stdioEntry(startLog?: string): { command: string; args: string[] } {
  return {
    command: process.execPath,
    args: [path.join(import.meta.dirname, 'stdio.ts'), ...(startLog ? [startLog] : [])],
  };
}

export function mcpJson(servers: Record<string, unknown>): string {
  return JSON.stringify({ mcpServers: servers }, null, 2);
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

export interface HttpServer {
  entry: { type: 'http' | 'sse'; url: string; headers: Record<string, string> };
  requests: number;
  /** As a restart would. */
  forgetSessions(): void;
  close(): Promise<void>;
}

/** On loopback, behind a token. With `sessions` it speaks the protocol of 2025, as most servers do. */
export async function startHttpServer(style: 'sessions' | 'stateless' | 'sse' = 'sessions'): Promise<HttpServer> {
  const shelf = { grown: false, onGrown: () => stateless.notify.toolsChanged() };
  const stateless = createMcpHandler(() => createServer(shelf));
  const sessions = new Map<string, NodeStreamableHTTPServerTransport>();

  let stream: Transport | undefined;

  /** The SDK's server no longer has this transport. */
  async function handleSse(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    if (request.method === 'POST') {
      stream?.onmessage?.((await json(request)) as JSONRPCMessage);
      return response.writeHead(202).end();
    }
    stream = {
      start: async () =>
        void response.writeHead(200, { 'content-type': 'text/event-stream' }).write('event: endpoint\ndata: /mcp\n\n'),
      send: async (message) => void response.write(`data: ${JSON.stringify(message)}\n\n`),
      close: async () => void response.end(),
    };
    return createServer(shelf).connect(stream);
  }

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    running.requests++;
    if (request.headers.authorization !== `Bearer ${TOKEN}`) return response.writeHead(401).end();
    if (style === 'stateless') return toNodeHandler(stateless)(request, response);
    if (style === 'sse') return handleSse(request, response);
    const id = request.headers['mcp-session-id'];
    if (typeof id === 'string')
      return sessions.get(id)?.handleRequest(request, response) ?? response.writeHead(404).end();
    const transport: NodeStreamableHTTPServerTransport = new NodeStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (made) => void sessions.set(made, transport),
    });
    await createServer(shelf).connect(transport);
    return transport.handleRequest(request, response);
  }

  const http = createHttpServer((request, response) => void handle(request, response)).listen(0, '127.0.0.1');
  await once(http, 'listening');
  const url = `http://127.0.0.1:${(http.address() as AddressInfo).port}/mcp`;
  const running: HttpServer = {
    entry: { type: style === 'sse' ? 'sse' : 'http', url, headers: { Authorization: `Bearer ${TOKEN}` } },
    requests: 0,
    forgetSessions: () => sessions.clear(),
    async close() {
      http.closeAllConnections();
      await Promise.all([stateless.close(), new Promise((resolve) => http.close(resolve))]);
    },
  };
  return running;
}
