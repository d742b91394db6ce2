import type { Failure } from '../domain/failure.ts';
import type { NumberedEvent } from './events.ts';

/** Failures travel as values: neither Electron's IPC nor JSON keeps an error's fields. */
export type Reply = { ok: true; value?: unknown } | { ok: false; failure: Failure };

/** One end of the contract. The app is one, and so is each carrier that leads to it. */
export interface Transport {
  /** Never rejects. */
  send(method: string, params: unknown): Promise<Reply>;
  /** Returns its own unsubscribe. */
  subscribe(listener: (event: NumberedEvent) => void): () => void;
}

/** What the preload puts at `window.greenloop`. A browser has none. */
export interface DesktopBridge extends Transport {
  /** Takes a dropped `File`. Empty when it is not on disk. */
  pathOfFile(file: unknown): string;
}

export const IPC_CHANNELS = { request: 'greenloop:request', event: 'greenloop:event' } as const;

/** `serve` prints `http://127.0.0.1:PORT/?token=SECRET`, and the page opens `SOCKET_PATH?token=SECRET`. */
export const SOCKET_PATH = '/socket';
export const TOKEN_PARAMETER = 'token';

export interface SocketRequest {
  id: number;
  method: string;
  params: unknown;
}

export type SocketMessage = { id: number; reply: Reply } | { event: NumberedEvent };
