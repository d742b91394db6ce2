import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { type Place, pinnedTo } from './address.ts';

const NO_AUTHENTICATION = Buffer.of(5, 0);
const CONNECTED = Buffer.of(5, 0, 0, 1, 0, 0, 0, 0, 0, 0);
const DENIED = Buffer.of(5, 2, 0, 1, 0, 0, 0, 0, 0, 0);
const CONNECT_BY_NAME = Buffer.of(5, 1, 0, 3);

/** `hostname` is as in a URL. Undefined refuses the connection. */
export type Admit = (hostname: string, port: number) => Place | undefined;

/** The browser's only way out, so that a connection which no interception sees still goes nowhere. */
export class SocksProxy {
  /** Why the latest admitted connection failed. The browser reports only that its proxy did. */
  lastError: unknown;
  readonly #admit: Admit;
  readonly #sockets = new Set<Socket>();
  readonly #server = createServer((socket) => this.#greet(this.#own(socket)));

  constructor(admit: Admit) {
    this.#admit = admit;
  }

  /** Resolves to its address. */
  async listen(): Promise<string> {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    return `socks5://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  close(): void {
    this.#server.close();
    for (const socket of this.#sockets) socket.destroy();
  }

  #own(socket: Socket): Socket {
    this.#sockets.add(socket);
    return socket.on('error', () => socket.destroy()).on('close', () => this.#sockets.delete(socket));
  }

  /** Chromium writes each of its two messages at once, and gives even an IP address as a name. */
  #greet(client: Socket): void {
    client.once('data', () => {
      client.write(NO_AUTHENTICATION);
      client.once('data', (request: Buffer) => {
        client.pause();
        const wellFormed = request.subarray(0, 4).equals(CONNECT_BY_NAME) && request.length === (request[4] ?? 0) + 7;
        if (wellFormed)
          this.#relay(
            client,
            request.toString('latin1', 5, request.length - 2),
            request.readUInt16BE(request.length - 2),
          );
        else client.destroy();
      });
    });
  }

  #relay(client: Socket, host: string, port: number): void {
    const place = this.#admit(host.includes(':') ? `[${host}]` : host, port);
    if (!place) {
      client.resume().end(DENIED);
      return;
    }
    const upstream = this.#own(connect({ host, port, ...pinnedTo(place) }));
    client.on('close', () => upstream.destroy());
    upstream.on('error', (error) => {
      this.lastError = error;
      client.destroy();
    });
    upstream.on('connect', () => {
      client.write(CONNECTED);
      client.pipe(upstream).pipe(client);
    });
  }
}
