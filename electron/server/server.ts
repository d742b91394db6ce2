import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, STATUS_CODES } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';
import { FailureError, messageOf } from '#shared/domain/failure.ts';
import { SOCKET_PATH, TOKEN_PARAMETER, type Transport } from '#shared/ipc/transport.ts';
import { errorCode } from '../platform/paths.ts';
import { isLocalHost, isOwnOrigin, isToken } from './access.ts';
import { serveConnection } from './connection.ts';
import { readUiFile, refusal, type UiResponse } from './ui-files.ts';

const LOOPBACK = '127.0.0.1';
/** Room for the longest chat message with all its images. */
const MAX_REQUEST_BYTES = 48 * 1024 * 1024;

export interface UiServer {
  /** With the token. */
  url: string;
  close(): Promise<void>;
}

function addressOf(request: IncomingMessage): URL | null {
  return URL.parse(`http://${LOOPBACK}${request.url}`);
}

/** The files are the same for everyone, so they need no token. All that is the user's goes over the socket. */
async function answer(request: IncomingMessage, uiFolder: string): Promise<UiResponse> {
  if (!isLocalHost(request.headers.host)) return refusal(403);
  if (request.method !== 'GET' && request.method !== 'HEAD') return refusal(405);
  const address = addressOf(request);
  return address ? readUiFile(uiFolder, address.pathname) : refusal(400);
}

/** The status with which to refuse a socket, if any. */
function socketRefusal(request: IncomingMessage, token: string): number | undefined {
  if (!isLocalHost(request.headers.host) || !isOwnOrigin(request.headers)) return 403;
  const address = addressOf(request);
  if (address?.pathname !== SOCKET_PATH) return 404;
  return isToken(address.searchParams.get(TOKEN_PARAMETER), token) ? undefined : 401;
}

async function listen(server: Server, port: number): Promise<number> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (error) {
    if (errorCode(error) === 'EADDRINUSE') throw new FailureError('portInUse', { port });
    throw new FailureError('portUnusable', { port, detail: messageOf(error) });
  }
}

/** Serves the UI and the contract on loopback. With no `port`, the system picks a free one. */
export async function startServer(options: { app: Transport; uiFolder: string; port?: number }): Promise<UiServer> {
  const token = randomBytes(24).toString('hex');
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_REQUEST_BYTES });
  const server = createServer((request, response) => {
    void answer(request, options.uiFolder).then(({ status, headers, body }) => {
      response.writeHead(status, headers).end(body);
    });
  });
  server.on('upgrade', (request, stream, head) => {
    const status = socketRefusal(request, token);
    if (status === undefined) {
      sockets.handleUpgrade(request, stream, head, (socket) => serveConnection(socket, options.app));
      return;
    }
    // Node has let go of this stream, so nobody else hears of a reset or closes it.
    stream.on('error', () => stream.destroy());
    stream.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`, () => stream.destroy());
  });

  const port = await listen(server, options.port ?? 0);
  return {
    url: `http://${LOOPBACK}:${port}/?${TOKEN_PARAMETER}=${token}`,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      for (const socket of sockets.clients) socket.terminate();
      await closed;
    },
  };
}
