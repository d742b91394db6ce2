import path from 'node:path';
import { app, BrowserWindow, nativeTheme } from 'electron';
import type { LogFile } from '../app/log-file.ts';
import { PACKAGE_ROOT } from '../platform/installation.ts';
import { APP_ICON } from './icons.ts';
import { loadWindowSize, MINIMUM_SIZE, saveWindowSize } from './window-size.ts';

/** The page's own background, so that nothing flashes before it has drawn. */
const BACKGROUND = { dark: '#17171c', light: '#ffffff' };
/** A page that dies again this soon would only die once more. */
const RELOAD_GAP_MS = 10_000;

export function showWindow(window: BrowserWindow): void {
  if (window.isDestroyed()) return;
  if (window.isMinimized()) window.restore();
  window.show();
  window.focus();
}

function hideWindow(window: BrowserWindow): void {
  if (process.platform !== 'darwin' || !window.isFullScreen()) return window.hide();
  // Hidden in full screen, it would leave an empty black desktop behind.
  window.once('leave-full-screen', () => window.hide());
  window.setFullScreen(false);
}

/** The one window. Closing hides it, so that autofix goes on in the tray. */
export function createWindow(isQuitting: () => boolean, log: LogFile): BrowserWindow {
  const sizeFile = path.join(app.getPath('userData'), 'window.json');
  const { maximized, ...size } = loadWindowSize(sizeFile);
  const window = new BrowserWindow({
    ...size,
    ...MINIMUM_SIZE,
    title: app.name,
    icon: APP_ICON,
    backgroundColor: nativeTheme.shouldUseDarkColors ? BACKGROUND.dark : BACKGROUND.light,
    autoHideMenuBar: true,
    webPreferences: {
      preload: path.join(PACKAGE_ROOT, 'out', 'preload', 'index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // It would download dictionaries, and underline every identifier.
      spellcheck: false,
    },
  });
  if (maximized) window.maximize();

  window.on('close', (event) => {
    const { width, height } = window.getNormalBounds();
    saveWindowSize(sizeFile, { width, height, maximized: window.isMaximized() });
    if (isQuitting()) return;
    event.preventDefault();
    hideWindow(window);
  });

  const contents = window.webContents;
  contents.on('preload-error', (_event, file, error) => log.error(file, error));
  // A page can veto its own closing, which would leave a window with no engine behind it.
  contents.on('will-prevent-unload', (event) => event.preventDefault());
  let diedAt = 0;
  contents.on('render-process-gone', (_event, { reason }) => {
    log.write(`the page is gone: ${reason}`);
    if (!isQuitting() && Date.now() - diedAt > RELOAD_GAP_MS) setImmediate(() => contents.reload());
    diedAt = Date.now();
  });
  return window;
}
