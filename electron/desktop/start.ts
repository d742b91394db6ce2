import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { app, dialog, powerMonitor } from 'electron';
import { z } from 'zod';
import { describeFailure, FailureError, messageOf, toFailure } from '#shared/domain/failure.ts';
import { translator } from '#shared/i18n/translator.ts';
import { dataFolder } from '../platform/paths.ts';
import { Desktop, languageOf } from './desktop.ts';
import { guardNavigation, guardPermissions, registerUiScheme, serveUiScheme } from './guards.ts';
import { APP_ICON } from './icons.ts';
import { parseLaunchArguments } from './launch-arguments.ts';
import { cleanUpBeforeQuit } from './quit.ts';

const handover = z.object({ folder: z.string() });

/** The single-instance lock belongs to this folder, so each `GREENLOOP_HOME` gets an instance of its own. */
function setDataFolder(): void {
  const folder = path.join(dataFolder(process.env), 'desktop');
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new FailureError('dataUnreadable', { path: folder, detail: messageOf(error) });
  }
  app.setPath('userData', folder);
}

function failToStart(error: unknown): void {
  console.error(messageOf(error));
  void app.whenReady().then(() => {
    const language = languageOf('system');
    dialog.showErrorBox(translator(language)('desktop:startFailed'), describeFailure(toFailure(error), language));
    app.quit();
  });
}

function run(): void {
  const launch = parseLaunchArguments(process.argv, Boolean(process.defaultApp), process.cwd());
  setDataFolder();
  // The other instance gets a reordered argv and has another working folder, so it is given the resolved path.
  if (!app.requestSingleInstanceLock({ folder: launch.folder ?? null })) return app.quit();

  registerUiScheme();
  app.on('web-contents-created', (_event, contents) => guardNavigation(contents));
  // Having a listener is what keeps the app alive in the tray.
  app.on('window-all-closed', () => {});

  const created = app.whenReady().then(() => {
    guardPermissions();
    serveUiScheme();
    if (!app.isPackaged) app.dock?.setIcon(APP_ICON);
    // Electron's types leave out the event, whose `preventDefault` asks the system to wait.
    powerMonitor.on('shutdown', (event?: Electron.Event) => {
      event?.preventDefault();
      app.quit();
    });
    return Desktop.create(launch);
  });
  const isQuitting = cleanUpBeforeQuit(async () => (await created.catch(() => undefined))?.dispose());
  const opened = created.then(async (desktop) => {
    await desktop.openWindow(launch.folder, isQuitting);
    return desktop;
  });
  opened.catch((error: unknown) => {
    if (!isQuitting()) failToStart(error);
  });

  /** These requests can come before there is a window, and then wait for it. */
  const bringForward = (folder?: string): void => {
    const act = (desktop: Desktop): void => {
      if (isQuitting()) return;
      if (folder) desktop.openFolder(folder);
      else desktop.show();
    };
    opened.then(act, () => {});
  };
  app.on('second-instance', (_event, _argv, _cwd, data) => bringForward(handover.safeParse(data).data?.folder));
  app.on('activate', () => bringForward());
  app.on('open-file', (event, folder) => {
    event.preventDefault();
    bringForward(folder);
  });
}

/** Awaits nothing: `ready` comes only after the entry module has finished, and much here has to precede it. */
export function startDesktop(): void {
  try {
    run();
  } catch (error) {
    failToStart(error);
  }
}
