// What the main bundle gets for `import ... from 'electron'`. Each part is typed against electron.d.ts, and is as
// strict as the documentation about what may be called when.
import { EventEmitter } from 'node:events';
import { statSync } from 'node:fs';
import path from 'node:path';
import { desk, requireNotReady, requireReady } from './desk.ts';

export { app } from './app.ts';
export { BrowserWindow } from './browser-window.ts';

type Handler<Setter extends (...args: never[]) => unknown, Index extends number = 0> = Parameters<Setter>[Index];

/** What the app has registered, for the test's page to call. */
export const registered = {
  schemes: new Map<string, Electron.Privileges | undefined>(),
  protocols: new Map<string, Handler<Electron.Protocol['handle'], 1>>(),
  channels: new Map<string, Handler<Electron.IpcMain['handle'], 1>>(),
  permissionRequest: null as Handler<Electron.Session['setPermissionRequestHandler']>,
  permissionCheck: null as Handler<Electron.Session['setPermissionCheckHandler']>,
};

export const protocol: Pick<Electron.Protocol, 'registerSchemesAsPrivileged' | 'handle'> = {
  registerSchemesAsPrivileged(schemes) {
    requireNotReady('registerSchemesAsPrivileged');
    for (const { scheme, privileges } of schemes) registered.schemes.set(scheme, privileges);
  },
  handle(scheme, handler) {
    requireReady('protocol.handle');
    const { standard, secure } = registered.schemes.get(scheme) ?? {};
    if (!standard || !secure) throw new Error(`Relative URLs and storage would fail under ${scheme}:`);
    registered.protocols.set(scheme, handler);
  },
};

export const ipcMain: Pick<Electron.IpcMain, 'handle'> = {
  handle(channel, listener) {
    if (registered.channels.has(channel)) throw new Error(`Attempted to register a second handler for '${channel}'`);
    registered.channels.set(channel, listener);
  },
};

export const session = {
  get defaultSession(): Pick<Electron.Session, 'setPermissionRequestHandler' | 'setPermissionCheckHandler'> {
    requireReady('session');
    return {
      setPermissionRequestHandler: (handler) => void (registered.permissionRequest = handler),
      setPermissionCheckHandler: (handler) => void (registered.permissionCheck = handler),
    };
  },
};

export const net: Pick<Electron.Net, 'fetch'> = {
  fetch(input, init) {
    requireReady('net');
    desk.fetchedUrls.push(typeof input === 'string' ? input : input.url);
    return fetch(input, init);
  },
};

export const shell: Pick<Electron.Shell, 'openExternal'> = {
  openExternal: async (url) => void desk.openedLinks.push(url),
};

export const dialog: Pick<Electron.Dialog, 'showOpenDialog' | 'showMessageBox' | 'showErrorBox'> = {
  showOpenDialog: async () => ({ canceled: desk.chosenFolders.length === 0, filePaths: desk.chosenFolders.splice(0) }),
  async showMessageBox(...args: unknown[]) {
    desk.messageBoxes.push((args.at(-1) as Electron.MessageBoxOptions).message);
    return { response: 0, checkboxChecked: false };
  },
  showErrorBox: (title, content) => console.error(`[error box] ${title}: ${content}`),
};

export const nativeTheme: Pick<Electron.NativeTheme, 'themeSource' | 'shouldUseDarkColors'> = {
  themeSource: 'system',
  shouldUseDarkColors: false,
};

export const powerMonitor: EventEmitter = new EventEmitter();

/** A menu is its template. */
export const Menu: Pick<typeof Electron.Menu, 'buildFromTemplate' | 'setApplicationMenu'> = {
  buildFromTemplate: (items) => ({ items }) as Electron.Menu,
  setApplicationMenu: (menu) => void (desk.applicationMenu = templateOf(menu)),
};

function templateOf(menu: Electron.Menu | null): Electron.MenuItemConstructorOptions[] {
  return (menu?.items ?? []) as unknown as Electron.MenuItemConstructorOptions[];
}

export class Tray extends EventEmitter implements Pick<Electron.Tray, 'setImage' | 'setToolTip' | 'setContextMenu'> {
  constructor(image: string) {
    super();
    requireReady('Tray');
    this.setImage(image);
  }

  setImage(image: string): void {
    statSync(image);
    desk.tray.icon = path.parse(image).name.replace(/Template$/, '');
  }

  setToolTip(tooltip: string): void {
    desk.tray.tooltip = tooltip;
  }

  setContextMenu(menu: Electron.Menu | null): void {
    desk.tray.menu = templateOf(menu);
  }
}

export class Notification extends EventEmitter implements Pick<Electron.Notification, 'show'> {
  static isSupported: typeof Electron.Notification.isSupported = () => true;
  static handleActivation: typeof Electron.Notification.handleActivation = () => {};
  readonly #options: Electron.NotificationConstructorOptions;

  constructor(options: Electron.NotificationConstructorOptions) {
    super();
    requireReady('Notification');
    this.#options = options;
  }

  show(): void {
    desk.notifications.push({ ...this.#options, click: () => this.emit('click', {}) });
  }
}
