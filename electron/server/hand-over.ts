import { readFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import path from 'node:path';
import { z } from 'zod';
import type { Failure } from '#shared/domain/failure.ts';
import { callerSchema, callSchema, type Progress } from '../app/calls/call.ts';
import { parseJson } from '../platform/json.ts';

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

/** The holder is of the same version, so the outline is enough to tell its words from noise. */
export const messageSchema = z.union([
  z.object({ progress: z.looseObject({ type: z.string() }) }),
  z.object({ result: z.union([z.string(), z.looseObject({})]) }),
  z.object({ failures: z.array(z.looseObject({ code: z.string() })).min(1) }),
]);

const doorSchema = z.object({ address: z.string(), token: z.string() });
type Door = z.infer<typeof doorSchema>;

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

export function post(socket: Socket, message: HandOverRequest | HandOverMessage | 'stop'): void {
  if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
}

/**
 * A line that is not JSON, or is longer than `limit`, ends the connection. Not by `readline`, which also breaks at
 * U+2028, a character that JSON leaves as it is.
 */
export function onMessage(socket: Socket, listener: (message: unknown) => void, limit: number = Infinity): void {
  let unfinished = '';
  socket.setEncoding('utf8').on('data', (text: string) => {
    const [first, ...more] = text.split('\n');
    const lines = [unfinished + first, ...more];
    unfinished = lines.pop() ?? '';
    for (const line of lines) {
      const message = parseJson(line);
      if (message === undefined) socket.destroy();
      if (!socket.destroyed) listener(message);
    }
    if (unfinished.length > limit) socket.destroy();
  });
}
