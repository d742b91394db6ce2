import type { BrowserWindow } from './browser-window.ts';

/** What a user would see of the app, and what the app has told the system. */
export const desk = {
  ready: false,
  window: undefined as BrowserWindow | undefined,
  tray: { icon: '', tooltip: '', menu: [] as Electron.MenuItemConstructorOptions[] },
  applicationMenu: [] as Electron.MenuItemConstructorOptions[],
  notifications: [] as { title?: string; body?: string; click(): void }[],
  messageBoxes: [] as string[],
  openedLinks: [] as string[],
  fetchedUrls: [] as string[],
  /** What the user will choose in the next folder dialog. Empty: they cancel. */
  chosenFolders: [] as string[],
};

export function requireReady(what: string): void {
  if (!desk.ready) throw new Error(`${what} cannot be used before the app is ready`);
}

export function requireNotReady(what: string): void {
  if (desk.ready) throw new Error(`${what} has to be called before the app is ready`);
}

/** Returns whether a listener called `preventDefault`. */
export function emitCancellable(source: NodeJS.EventEmitter, name: string, fields = {}, ...args: unknown[]): boolean {
  let prevented = false;
  source.emit(name, { ...fields, preventDefault: () => (prevented = true) }, ...args);
  return prevented;
}

/** With a callback, sending to a test that is over is no error. */
export function tellTest(message: object): void {
  process.send?.(message, () => {});
}
