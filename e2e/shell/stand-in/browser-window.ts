import { EventEmitter } from 'node:events';
import { app } from './app.ts';
import { desk, requireReady, tellTest } from './desk.ts';

/** What the app asks of its page. The test, which holds the Chromium page, carries it out. */
export type PageCommand = { load: string; preload?: string } | { channel: string; args: unknown[] };

const command = (page: PageCommand): void => tellTest({ page });

type ContentsUsed = 'getURL' | 'isDestroyed' | 'isCrashed' | 'send' | 'reload' | 'setWindowOpenHandler';

class WebContents extends EventEmitter implements Pick<Electron.WebContents, ContentsUsed> {
  readonly mainFrame = { url: '' };
  windowOpenHandler?: Parameters<Electron.WebContents['setWindowOpenHandler']>[0];

  getURL = (): string => this.mainFrame.url;
  isDestroyed = (): boolean => false;
  isCrashed = (): boolean => false;
  reload = (): void => command({ load: this.mainFrame.url });
  send = (channel: string, ...args: unknown[]): void => command({ channel, args: structuredClone(args) });
  setWindowOpenHandler = (handler: NonNullable<WebContents['windowOpenHandler']>): void => {
    this.windowOpenHandler = handler;
  };
}

type Visibility = 'show' | 'hide' | 'focus' | 'isFocused' | 'flashFrame' | 'isMinimized' | 'restore';
type Size = 'maximize' | 'isMaximized' | 'getNormalBounds' | 'isFullScreen';
type WindowUsed = Visibility | Size | 'loadURL' | 'isDestroyed';

export class BrowserWindow extends EventEmitter implements Pick<Electron.BrowserWindow, WindowUsed> {
  readonly webContents = new WebContents();
  readonly options: Electron.BrowserWindowConstructorOptions;
  visible: boolean;
  #maximized = false;

  constructor(options: Electron.BrowserWindowConstructorOptions) {
    super();
    requireReady('BrowserWindow');
    if (desk.window) throw new Error('The app opened a second window');
    desk.window = this;
    this.options = options;
    this.visible = options.show ?? true;
    app.emit('web-contents-created', {}, this.webContents);
  }

  async loadURL(url: string): Promise<void> {
    this.webContents.mainFrame.url = url;
    command({ load: url, preload: this.options.webPreferences?.preload });
  }

  show = (): void => void (this.visible = true);
  hide = (): void => void (this.visible = false);
  maximize = (): void => void (this.#maximized = true);
  isMaximized = (): boolean => this.#maximized;
  isFocused = (): boolean => this.visible;
  isMinimized = (): boolean => false;
  isFullScreen = (): boolean => false;
  isDestroyed = (): boolean => false;
  focus(): void {}
  restore(): void {}
  flashFrame(): void {}

  getNormalBounds(): Electron.Rectangle {
    return { x: 0, y: 0, width: this.options.width ?? 800, height: this.options.height ?? 600 };
  }
}
