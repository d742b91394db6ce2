import { createHash, randomBytes, randomUUID, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import type { McpServer as ServerEntry } from '@agentclientprotocol/sdk';
import { NodeStreamableHTTPServerTransport } from '@modelcontextprotocol/node';
import { type CallToolResult, McpServer, type Tool, type Transport } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { SERVER_NAME } from './read-call.ts';
import { reportProgress } from './report-progress.ts';

/** For an agent that takes only stdio servers: joins its pipes to a connection to us. */
const RELAY = [
  'const { GREENLOOP_BRIDGE_URL: url, GREENLOOP_BRIDGE_KEY: authorization } = process.env;',
  "require('node:http').request(url, { headers: { authorization, connection: 'upgrade', upgrade: 'mcp' } })",
  ".on('upgrade', (_, socket, head) => { socket.unshift(head); process.stdin.pipe(socket).on('close', () => process.exit()).pipe(process.stdout); })",
  ".on('response', () => process.exit(1)).end();",
].join('');

export interface BridgeTools {
  list(): Tool[];
  /** `abandoned` is aborted when the agent has stopped waiting. */
  call(name: string, input: unknown, abandoned: AbortSignal): Promise<CallToolResult>;
}

/** An MCP server on loopback for one turn of one chat. It answers only to the secret that the agent was given. */
export class BridgeServer {
  readonly secret: string = randomBytes(24).toString('hex');
  readonly #tools: BridgeTools;
  readonly #http = createServer({ requestTimeout: 0 });
  readonly #servers = new Set<McpServer>();
  readonly #sessions = new Map<string, NodeStreamableHTTPServerTransport>();
  readonly #relays = new Set<Duplex>();

  constructor(tools: BridgeTools) {
    this.#tools = tools;
    this.#http.on(
      'request',
      (request, response) => void this.#serve(request, response).catch(() => response.destroy()),
    );
    this.#http.on('upgrade', (request, socket) => {
      socket.on('error', () => undefined);
      if (!this.#admits(request)) return void socket.end('HTTP/1.1 401 Unauthorized\r\n\r\n', () => socket.destroy());
      this.#relays.add(socket);
      socket.write('HTTP/1.1 101 Switching Protocols\r\nConnection: upgrade\r\nUpgrade: mcp\r\n\r\n');
      this.#connect(new StdioServerTransport(socket, socket)).catch(() => socket.destroy());
    });
  }

  /** Resolves to how the agent reaches it. */
  async listen(speaksHttp: boolean): Promise<ServerEntry> {
    await once(this.#http.listen(0, '127.0.0.1').unref(), 'listening');
    const url = `http://127.0.0.1:${(this.#http.address() as AddressInfo).port}/mcp`;
    const key = `Bearer ${this.secret}`;
    if (speaksHttp) return { type: 'http', name: SERVER_NAME, url, headers: [{ name: 'Authorization', value: key }] };
    const variables = { ELECTRON_RUN_AS_NODE: '1', GREENLOOP_BRIDGE_URL: url, GREENLOOP_BRIDGE_KEY: key };
    const env = Object.entries(variables).map(([name, value]) => ({ name, value }));
    return { name: SERVER_NAME, command: process.execPath, args: ['-e', RELAY], env };
  }

  async announceTools(): Promise<void> {
    await Promise.allSettled([...this.#servers].map(({ server }) => server.sendToolListChanged()));
  }

  async close(): Promise<void> {
    this.#http.close();
    await Promise.allSettled([...this.#servers].map((server) => server.close()));
    this.#http.closeAllConnections();
    for (const socket of this.#relays) socket.destroy();
  }

  /** A web page always names its origin, and has no business here. */
  #admits({ headers }: IncomingMessage): boolean {
    const hash = (text = ''): Buffer => createHash('sha256').update(text).digest();
    return headers.origin === undefined && timingSafeEqual(hash(headers.authorization), hash(`Bearer ${this.secret}`));
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!this.#admits(request)) return void response.writeHead(401).end();
    const sessionId = request.headers['mcp-session-id'];
    if (typeof sessionId === 'string') {
      const known = this.#sessions.get(sessionId);
      return known ? known.handleRequest(request, response) : void response.writeHead(404).end();
    }
    // Only a session can be told that the tools have changed.
    const transport: NodeStreamableHTTPServerTransport = new NodeStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void this.#sessions.set(id, transport),
    });
    await this.#connect(transport);
    await transport.handleRequest(request, response);
  }

  #connect(transport: Transport): Promise<void> {
    const mcp = new McpServer({ name: SERVER_NAME, version: '1' });
    // Plain handlers, since the chat validates a call itself, and words the mistakes for the model.
    mcp.server.registerCapabilities({ tools: { listChanged: true } });
    mcp.server.setRequestHandler('tools/list', () => ({ tools: this.#tools.list() }));
    mcp.server.setRequestHandler('tools/call', ({ params }, context) =>
      reportProgress(context, this.#tools.call(params.name, params.arguments, context.mcpReq.signal)),
    );
    this.#servers.add(mcp);
    return mcp.connect(transport);
  }
}
