/** The globals by which the page and the test reach each other. */
export interface PageGlobals {
  standInInvoke(channel: string, args: unknown[]): Promise<unknown>;
  standInDeliver(channel: string, args: unknown[]): void;
  /** By name, since a page is never told where a dropped file lies. */
  standInPaths: Record<string, string>;
}

interface PreloadElectron {
  contextBridge: Pick<Electron.ContextBridge, 'exposeInMainWorld'>;
  ipcRenderer: Pick<Electron.IpcRenderer, 'invoke' | 'on' | 'off'>;
  webUtils: Pick<Electron.WebUtils, 'getPathForFile'>;
}

/** Runs in the page, as text. Like Electron's sandbox, it gives the preload a `require` that knows only `electron`. */
export function hostPreload(preload: (require: (name: string) => PreloadElectron) => void): void {
  const globals = window as unknown as PageGlobals;
  type Listener = Parameters<Electron.IpcRenderer['on']>[1];
  let listeners: { channel: string; listener: Listener }[] = [];

  const electron: PreloadElectron = {
    contextBridge: { exposeInMainWorld: (key, api) => void Object.assign(window, { [key]: Object.freeze(api) }) },
    ipcRenderer: {
      invoke: async (channel, ...args) => globals.standInInvoke(channel, structuredClone(args)),
      on(channel, listener) {
        listeners = [...listeners, { channel, listener }];
        return electron.ipcRenderer as Electron.IpcRenderer;
      },
      off(channel, listener) {
        listeners = listeners.filter((entry) => entry.channel !== channel || entry.listener !== listener);
        return electron.ipcRenderer as Electron.IpcRenderer;
      },
    },
    webUtils: {
      getPathForFile(file) {
        if (!(file instanceof File)) throw new TypeError('getPathForFile expected to receive a File object');
        return globals.standInPaths[file.name] ?? '';
      },
    },
  };
  globals.standInPaths = {};
  globals.standInDeliver = (channel, args) => {
    const source = { sender: electron.ipcRenderer } as Electron.IpcRendererEvent;
    for (const entry of listeners) if (entry.channel === channel) entry.listener(source, ...args);
  };
  preload((name) => {
    if (name !== 'electron') throw new Error(`module not found: ${name}`);
    return electron;
  });
}
