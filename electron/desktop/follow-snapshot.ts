import { createCall } from '#shared/ipc/client.ts';
import type { NumberedEvent } from '#shared/ipc/events.ts';
import { applyEvent, type Snapshot } from '#shared/ipc/snapshot.ts';
import type { Transport } from '#shared/ipc/transport.ts';

/** Calls `listener` with the present state, and again whenever the projects or the settings change. */
export async function followSnapshot(engine: Transport, listener: (snapshot: Snapshot) => void): Promise<void> {
  const early: NumberedEvent[] = [];
  let onEvent = (event: NumberedEvent): void => void early.push(event);
  engine.subscribe((event) => onEvent(event));

  let snapshot = await createCall(engine)('app.snapshot', {});
  onEvent = (event) => {
    const previous = snapshot;
    if (event.seq > previous.seq) snapshot = applyEvent(previous, event);
    if (snapshot.projects !== previous.projects || snapshot.settings !== previous.settings) listener(snapshot);
  };
  listener(snapshot);
  for (const event of early) onEvent(event);
}
