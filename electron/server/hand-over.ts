import { readFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { z } from 'zod';
import { type Failure, toFailure } from '#shared/domain/failure.ts';
import { callerSchema, callSchema, type Progress } from '../app/calls/call.ts';

/**
 * How a command hands its work to the process that holds the project: lines of JSON on a local socket. The caller sends
 * one request, and any further line or its leaving stops the work. The holder sends progress, then one outcome.
 */

export const requestSchema = z.object({
  token: z.string(),
  version: z.string(),
  root: z.string(),
  call: callSchema,
  caller: callerSchema,
});
export type HandOverRequest = z.infer<typeof requestSchema>;

export type HandOverMessage = { progress: Progress } | { result: unknown } | { failures: Failure[] };

const doorSchema = z.object({ address: z.string(), token: z.string() });
export type Door = z.infer<typeof doorSchema>;

/** In the data folder, which only the user can read. */
export function doorFile(dataFolder: string, pid: number | string): string {
  return path.join(dataFolder, 'holders', `${pid}.json`);
}

export function readDoor(file: string): Door | undefined {
  try {
    return doorSchema.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch {
    return undefined;
  }
}

export function failuresOf(error: unknown): Failure[] {
  return error instanceof AggregateError ? error.errors.map(toFailure) : [toFailure(error)];
}

export function post(socket: Socket, message: HandOverRequest | HandOverMessage | 'stop'): void {
  if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
}

/** What is not JSON ends the connection. */
export function onMessage(socket: Socket, listener: (message: unknown) => void): void {
  const lines = createInterface({ input: socket });
  lines.on('error', () => socket.destroy());
  lines.on('line', (line) => {
    let message: unknown;
    try {
      message = JSON.parse(line);
    } catch {
      return void socket.destroy();
    }
    listener(message);
  });
}
