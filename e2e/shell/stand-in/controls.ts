import { desk, emitCancellable } from './desk.ts';
import { app, nativeTheme, powerMonitor, registered } from './electron.ts';

type Item = Electron.MenuItemConstructorOptions;

export interface Look {
  visible: boolean;
  webPreferences?: Electron.WebPreferences;
  theme: string;
  tray: { icon: string; tooltip: string; menu: string[] };
  menus: string[];
  notifications: { title?: string; body?: string }[];
  messageBoxes: string[];
  openedLinks: string[];
  fetchedUrls: string[];
}

function theWindow(): NonNullable<typeof desk.window> {
  if (!desk.window) throw new Error('There is no window');
  return desk.window;
}

function flatten(items: Item[]): Item[] {
  return items.flatMap((item) => [item, ...flatten((item.submenu ?? []) as Item[])]);
}

const labels = (items: Item[]): string[] => items.flatMap(({ label }) => label ?? []);

/** What the user, the system and the page can do to the app. The test calls these from its own process. */
export const controls = {
  look: (): Look => ({
    visible: desk.window?.visible ?? false,
    webPreferences: desk.window?.options.webPreferences,
    theme: nativeTheme.themeSource,
    tray: { ...desk.tray, menu: labels(desk.tray.menu) },
    menus: labels(desk.applicationMenu),
    notifications: desk.notifications.map(({ title, body }) => ({ title, body })),
    messageBoxes: desk.messageBoxes,
    openedLinks: desk.openedLinks,
    fetchedUrls: desk.fetchedUrls,
  }),

  clickMenu(menu: 'tray' | 'application', label: string): void {
    const item = flatten(menu === 'tray' ? desk.tray.menu : desk.applicationMenu).find((each) => each.label === label);
    if (!item?.click || item.enabled === false) throw new Error(`"${label}" cannot be clicked`);
    (item.click as () => void)();
  },
  clickNotification: (index: number): void => desk.notifications[index]?.click(),
  chooseInNextDialog: (folder: string): void => void desk.chosenFolders.push(folder),
  dropOnDock: (file: string): boolean => emitCancellable(app, 'open-file', {}, file),
  shutDown: (): boolean => emitCancellable(powerMonitor, 'shutdown'),
  crashPage: (): void => void theWindow().webContents.emit('render-process-gone', {}, { reason: 'crashed' }),
  closeWindow(): void {
    if (!emitCancellable(theWindow(), 'close')) throw new Error('The window was destroyed');
  },

  mayNavigate: (url: string): boolean => !emitCancellable(theWindow().webContents, 'will-navigate', { url }, url),
  openPopup: (url: string): string =>
    theWindow().webContents.windowOpenHandler?.({ url } as Electron.HandlerDetails).action ?? 'allow',
  /** The answers of both handlers. With none set, Electron grants everything. */
  async isPermitted(permission: 'clipboard-read' | 'media'): Promise<boolean[]> {
    const { permissionCheck: check, permissionRequest: request } = registered;
    const details = { isMainFrame: true, requestingUrl: theWindow().webContents.getURL() };
    const contents = theWindow().webContents as unknown as Electron.WebContents;
    return [
      check?.(contents, permission, details.requestingUrl, details) ?? true,
      await new Promise((answer) => (request ? request(contents, permission, answer, details) : answer(true))),
    ];
  },

  async fetch(url: string): Promise<{ status: number; headers: Record<string, string>; body: Buffer }> {
    const handler = registered.protocols.get(new URL(url).protocol.slice(0, -1));
    if (!handler) throw new Error(`Nothing handles ${url}`);
    const response = await handler(new Request(url));
    const body = Buffer.from(await response.arrayBuffer());
    return { status: response.status, headers: Object.fromEntries(response.headers), body };
  },

  /** `frame` is null when the sender has gone. */
  async invoke(frame: { main: boolean; url: string } | null, channel: string, args: unknown[]): Promise<unknown> {
    const handler = registered.channels.get(channel);
    if (!handler) throw new Error(`No handler registered for '${channel}'`);
    const sender = theWindow().webContents;
    const senderFrame = frame && Object.assign(frame.main ? sender.mainFrame : {}, { url: frame.url });
    return structuredClone(await handler({ sender, senderFrame } as unknown as Electron.IpcMainInvokeEvent, ...args));
  },
};

export type Controls = typeof controls;
