import type { RawData, WebSocket } from 'ws';
import { z } from 'zod';
import type { SocketMessage, SocketRequest, Transport } from '#shared/ipc/transport.ts';

/** A client this far behind is dropped. It reconnects and takes a snapshot, which is quicker than catching up. */
const MAX_UNSENT_BYTES = 32 * 1024 * 1024;
const INVALID_DATA = 1007;

const envelope = z.object({ id: z.number(), method: z.string(), params: z.unknown().optional() });

function parseRequest(data: RawData): SocketRequest | undefined {
  try {
    const { id, method, params } = envelope.parse(JSON.parse((data as Buffer).toString()));
    return { id, method, params };
  } catch {
    return undefined;
  }
}

/** Carries the contract over one socket, until that closes. */
export function serveConnection(socket: WebSocket, app: Transport): void {
  const post = (message: SocketMessage): void => {
    if (socket.readyState !== socket.OPEN) return;
    if (socket.bufferedAmount > MAX_UNSENT_BYTES) socket.terminate();
    else socket.send(JSON.stringify(message));
  };
  const unsubscribe = app.subscribe((event) => post({ event }));
  socket.on('close', unsubscribe);
  // On a broken or oversize frame `ws` closes the socket with the right code itself. Unheard, the error would throw.
  socket.on('error', unsubscribe);
  socket.on('message', (data) => {
    const request = parseRequest(data);
    // With no id there is nothing to reply to, and silence would leave the client waiting.
    if (!request) socket.close(INVALID_DATA, 'Expected JSON with id, method and params');
    else void app.send(request.method, request.params).then((reply) => post({ id: request.id, reply }));
  });
}
