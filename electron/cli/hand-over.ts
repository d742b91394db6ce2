import { connect } from 'node:net';
import { type Failure, FailureError } from '#shared/domain/failure.ts';
import manifest from '../../package.json' with { type: 'json' };
import type { CallHooks } from '../app/calls/call.ts';
import {
  doorFile,
  type HandOverMessage,
  type HandOverRequest,
  messageSchema,
  onMessage,
  post,
  readDoor,
} from '../server/hand-over.ts';
import { onStopSignal } from './signals.ts';

/** Has the holder do the work. Where it takes none, as another command does not, this rejects with `held`. */
export function handOver(
  dataFolder: string,
  held: Failure,
  request: Omit<HandOverRequest, 'token' | 'version'>,
  { signal, onProgress }: CallHooks,
): Promise<unknown> {
  const door = readDoor(doorFile(dataFolder, held.params?.pid ?? ''));
  if (!door) return Promise.reject(FailureError.from(held));
  return new Promise((resolve, reject) => {
    const socket = connect(door.address);
    const stop = (): void => post(socket, 'stop');
    let heard = false;
    let signals = 0;
    // A holder that hangs must not hold the terminal too. One that works cleans up by itself.
    const ignoreSignals = onStopSignal(() => {
      if (++signals === 1) return;
      reject(new FailureError('taskStopped'));
      socket.destroy();
    });
    post(socket, { ...request, token: door.token, version: manifest.version });
    if (signal.aborted) stop();
    signal.addEventListener('abort', stop);
    onMessage(socket, (given) => {
      if (!messageSchema.safeParse(given).success) return void socket.destroy();
      const message = given as HandOverMessage;
      heard = true;
      if ('progress' in message) onProgress(message.progress);
      else if ('result' in message) resolve(message.result);
      else reject(new AggregateError(message.failures.map((failure) => FailureError.from(failure))));
    });
    socket.on('error', () => socket.destroy());
    socket.on('close', () => {
      ignoreSignals();
      signal.removeEventListener('abort', stop);
      reject(heard ? new FailureError('disconnected') : FailureError.from(held));
    });
  });
}
