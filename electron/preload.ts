import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { NumberedEvent } from '#shared/ipc/events.ts';
import { type DesktopBridge, IPC_CHANNELS, type Reply } from '#shared/ipc/transport.ts';

const bridge: DesktopBridge = {
  send: (method, params) =>
    (ipcRenderer.invoke(IPC_CHANNELS.request, method, params) as Promise<Reply>).catch(
      (error: unknown): Reply => ({ ok: false, failure: { code: 'unexpected', params: { detail: String(error) } } }),
    ),
  subscribe(listener) {
    // The first argument leads back to `ipcRenderer`, so the page never gets it.
    const forward = (_source: unknown, event: NumberedEvent): void => listener(event);
    ipcRenderer.on(IPC_CHANNELS.event, forward);
    return () => void ipcRenderer.off(IPC_CHANNELS.event, forward);
  },
  pathOfFile: (file) => webUtils.getPathForFile(file as File),
};

contextBridge.exposeInMainWorld('greenloop', bridge);
