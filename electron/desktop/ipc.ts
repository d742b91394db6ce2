import { ipcMain, type WebContents } from 'electron';
import { IPC_CHANNELS, type Reply, type Transport } from '#shared/ipc/transport.ts';
import { isUiUrl } from './addresses.ts';

/** Carries the contract between the engine and the main frame of our window, and nobody else. */
export function connectWindow(engine: Transport, contents: WebContents): void {
  ipcMain.handle(IPC_CHANNELS.request, ({ senderFrame }, method: unknown, params: unknown): Reply | Promise<Reply> => {
    // Judged before any await, since a frame can be gone after one.
    const isOurs = !contents.isDestroyed() && senderFrame === contents.mainFrame && isUiUrl(senderFrame.url);
    if (!isOurs) return { ok: false, failure: { code: 'senderRefused' } };
    return engine.send(typeof method === 'string' ? method : '', params);
  });
  engine.subscribe((event) => {
    if (!contents.isDestroyed() && !contents.isCrashed()) contents.send(IPC_CHANNELS.event, event);
  });
}
