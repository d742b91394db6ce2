import { create } from 'zustand';
import { type Failure, FailureError } from '#shared/domain/failure.ts';
import { type Call, createCall } from '#shared/ipc/client.ts';
import type { NumberedEvent } from '#shared/ipc/events.ts';
import { applyEvent, type Snapshot } from '#shared/ipc/snapshot.ts';
import type { DesktopBridge, Transport } from '#shared/ipc/transport.ts';
import { follow } from './follow.ts';
import { openSocket, type SocketState, takeToken } from './socket.ts';

declare global {
  interface Window {
    greenloop?: DesktopBridge;
  }
}

interface EngineState {
  link: SocketState | 'connecting' | 'noToken';
  snapshot: Snapshot | null;
  /** Counts the snapshots taken. Whatever was loaded under an earlier one is loaded again. */
  epoch: number;
  /** Why there is no snapshot. */
  failure?: Failure;
}

/** The window's copy of the engine's state. Only the engine's snapshots and events change it. */
export const useEngine = create<EngineState>(() => ({ link: 'connecting', snapshot: null, epoch: 0 }));

type Listener = (event: NumberedEvent, before: Snapshot) => void;

const listeners = new Set<Listener>();
let transport: Transport | undefined;
let stopFollowing: (() => void) | undefined;

export const call: Call = (method, params) =>
  transport ? createCall(transport)(method, params) : Promise.reject(new FailureError('disconnected'));

/** Hears each event after the snapshot has taken it in. Returns its own unsubscribe. */
export function onEvent(listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function takeEvent(event: NumberedEvent): void {
  const before = useEngine.getState().snapshot;
  if (!before) return;
  useEngine.setState({ snapshot: applyEvent(before, event) });
  for (const listener of listeners) listener(event, before);
}

function synchronize(source: Transport): void {
  stopFollowing?.();
  stopFollowing = follow({
    subscribe: (listener) => source.subscribe(listener),
    load: () => call('app.snapshot', {}),
    onLoaded: (snapshot) =>
      useEngine.setState(({ epoch }) => ({ link: 'open', snapshot, epoch: epoch + 1, failure: undefined })),
    onEvent: takeEvent,
    onFailure: (failure) => useEngine.setState({ failure }),
  });
}

export function connect(): void {
  if (window.greenloop) {
    transport = window.greenloop;
    return synchronize(transport);
  }
  const token = takeToken();
  if (!token) return useEngine.setState({ link: 'noToken' });
  const socket = openSocket(token, (link) => (link === 'open' ? synchronize(socket) : useEngine.setState({ link })));
  transport = socket;
}

/** For components that are drawn only once there is a snapshot. */
export function useSnapshot<Part>(select: (snapshot: Snapshot) => Part): Part {
  return useEngine(({ snapshot }) => {
    if (!snapshot) throw new Error('There is no snapshot yet.');
    return select(snapshot);
  });
}
