import path from 'node:path';
import { app, type BrowserWindow, dialog, Menu, nativeTheme, net, shell } from 'electron';
import { describeFailure, toFailure } from '#shared/domain/failure.ts';
import type { Notice } from '#shared/domain/project.ts';
import { type Language, resolveLanguage, type Settings } from '#shared/domain/settings.ts';
import { describeNotice } from '#shared/i18n/describe.ts';
import { translator } from '#shared/i18n/translator.ts';
import type { Snapshot } from '#shared/ipc/snapshot.ts';
import { type App, createApp } from '../app/app.ts';
import type { Host } from '../app/host.ts';
import { logPath } from '../app/log-file.ts';
import { ownAppImage } from '../platform/installation.ts';
import { serveCalls } from '../server/call-server.ts';
import { UI_URL } from './addresses.ts';
import { installAppImageCommand } from './app-image-command.ts';
import { AutofixPause } from './autofix-pause.ts';
import { followSnapshot } from './follow-snapshot.ts';
import { openLink } from './guards.ts';
import { connectWindow } from './ipc.ts';
import type { LaunchArguments } from './launch-arguments.ts';
import { installMacosCommand } from './macos-command.ts';
import { applicationMenu, contextMenu, type MenuActions } from './menus.ts';
import { setUpNotifications, showNotification } from './notifications.ts';
import { StatusTray } from './tray.ts';
import { createWindow, showWindow } from './window.ts';

export function languageOf(setting: Settings['language']): Language {
  return resolveLanguage(setting, app.getLocale());
}

/** For the packages that have no installer to put `greenloop` on the PATH. */
function commandInstaller(): (() => Promise<string>) | undefined {
  const image = ownAppImage(process.env);
  if (image) return () => installAppImageCommand(image.file);
  return process.platform === 'darwin' && app.isPackaged ? () => installMacosCommand(process.resourcesPath) : undefined;
}

/** The engine with its window, tray, menus and notifications. */
export class Desktop {
  readonly #engine: App;
  readonly #endCalls: () => Promise<void>;
  readonly #tray: StatusTray;
  #window?: BrowserWindow;
  #snapshot?: Snapshot;

  /** Only after `ready`. */
  static async create({ model, fromTerminal }: LaunchArguments): Promise<Desktop> {
    let desktop: Desktop | undefined;
    const host: Host = {
      name: app.name,
      attended: true,
      notify: (notice) => desktop && desktop.#notify(notice),
      pickFolder: () => (desktop ? desktop.#pickFolder() : Promise.resolve(null)),
      openLink,
      // Chromium's network stack, which follows the system's proxy settings.
      fetch: (input, init) => net.fetch(input instanceof URL ? input.href : input, init),
    };
    const engine = await createApp({ host, env: process.env, model, askLoginShell: !fromTerminal });
    desktop = new Desktop(engine, await serveCalls(engine));
    return desktop;
  }

  private constructor(engine: App, endCalls: () => Promise<void>) {
    this.#endCalls = endCalls;
    this.#engine = engine;
    this.#tray = new StatusTray(() => this.show(), new AutofixPause(engine));
    setUpNotifications(() => this.show());
  }

  get #language(): Language {
    return languageOf(this.#snapshot?.settings.language ?? 'system');
  }

  /** The folder comes first, so that the page finds it, or why it did not open, in its first snapshot. */
  async openWindow(folder: string | undefined, isQuitting: () => boolean): Promise<void> {
    await followSnapshot(this.#engine, (snapshot) => this.#draw(snapshot));
    if (folder) await this.#engine.openAtStartup(folder);
    if (isQuitting()) return;

    const window = createWindow(isQuitting, this.#engine.log);
    this.#window = window;
    connectWindow(this.#engine, window.webContents);
    // Windows sends no `before-quit` when it shuts down.
    window.on('session-end', () => app.quit());
    window.on('focus', () => window.flashFrame(false));
    window.webContents.on('context-menu', (_event, target) => {
      const items = contextMenu(translator(this.#language), target);
      if (items.length > 0) Menu.buildFromTemplate(items).popup({ window });
    });
    // A reload or a quit while it loads rejects too, and neither is a reason to give up.
    window.loadURL(UI_URL).catch((error: unknown) => this.#engine.log.error('loading the page', error));
  }

  show(): void {
    if (this.#window) showWindow(this.#window);
  }

  openFolder(folder: string): void {
    this.show();
    this.#attempt(this.#engine.call('project.open', { path: folder }));
  }

  async dispose(): Promise<void> {
    if (this.#window?.isDestroyed() === false) this.#window.hide();
    await this.#endCalls();
    await this.#engine.dispose();
  }

  #draw(snapshot: Snapshot): void {
    const settingsChanged = snapshot.settings !== this.#snapshot?.settings;
    this.#snapshot = snapshot;
    const t = translator(this.#language);
    this.#tray.update(snapshot.projects, t);
    if (!settingsChanged) return;
    nativeTheme.themeSource = snapshot.settings.theme;
    const openFolder = (): void =>
      this.#attempt(this.#pickFolder().then((folder) => folder && this.openFolder(folder)));
    const install = commandInstaller();
    const actions: MenuActions = {
      openFolder,
      showLog: () => shell.showItemInFolder(logPath(this.#engine.dataFolder)),
      installCommand: install && (() => this.#attempt(install().then((file) => this.#tellInstalled(file)))),
    };
    Menu.setApplicationMenu(Menu.buildFromTemplate(applicationMenu(t, process.platform, actions)));
  }

  async #tellInstalled(file: string): Promise<void> {
    const t = translator(this.#language);
    const message = t('desktop:commandInstalled', { path: file });
    const detail = t('desktop:commandNeedsPath', { path: path.dirname(file) });
    this.show();
    if (this.#window) await dialog.showMessageBox(this.#window, { message, detail });
  }

  #notify(notice: Notice): void {
    showNotification(describeNotice(notice, this.#language), {
      click: () => {
        this.show();
        this.#engine.reveal(notice.destination);
      },
      // The tray and the window tell the same news, so it is enough to draw the eye to them.
      failed: () => {
        if (this.#window?.isDestroyed() === false && !this.#window.isFocused()) this.#window.flashFrame(true);
      },
    });
  }

  async #pickFolder(): Promise<string | null> {
    if (!this.#window) return null;
    this.show();
    const last = this.#snapshot?.recent[0]?.root;
    const { filePaths } = await dialog.showOpenDialog(this.#window, {
      title: translator(this.#language)('desktop:pickFolder'),
      // Left to itself, the dialog starts in Downloads.
      defaultPath: last ? path.dirname(last) : app.getPath('home'),
      properties: ['openDirectory', 'createDirectory'],
    });
    return filePaths[0] ?? null;
  }

  /** For what was asked outside the page, which therefore cannot show the failure. */
  #attempt(action: Promise<unknown>): void {
    action.catch((error: unknown) => {
      if (this.#window?.isDestroyed() !== false) return;
      this.show();
      const message = describeFailure(toFailure(error), this.#language);
      // With no parent, the box would block the main process on macOS, and the builds with it.
      void dialog.showMessageBox(this.#window, { type: 'error', message });
    });
  }
}
