import { app, Notification } from 'electron';
import { APP_ICON } from './icons.ts';

const APP_ID = 'dev.greenloop.app';
/** Any fixed value will do. With a new one at each start, Windows could not deliver a click on an older toast. */
const TOAST_ACTIVATOR = '{6F0B7C52-3E1D-4A8B-9C47-D25A81E6B3F9}';
const KEPT = 20;

/** A collected notification loses its click, and on Windows `close` comes while it can still be clicked. */
let recent: Notification[] = [];

/** Before the first notification. `onActivate` also hears of clicks on toasts from before a restart. */
export function setUpNotifications(onActivate: () => void): void {
  if (process.platform !== 'win32') return;
  // Only an installer makes the Start Menu shortcut that carries our own id.
  app.setAppUserModelId(app.isPackaged ? APP_ID : process.execPath);
  app.setToastActivatorCLSID(TOAST_ACTIVATOR);
  Notification.handleActivation(onActivate);
}

/** `failed` is called where the system shows none, as macOS does for an unsigned app. */
export function showNotification(text: { title: string; body: string }, on: { click(): void; failed(): void }): void {
  if (!Notification.isSupported()) return on.failed();
  const notification = new Notification({ ...text, ...(process.platform !== 'darwin' && { icon: APP_ICON }) });
  notification.on('click', () => on.click());
  notification.on('failed', () => on.failed());
  recent = [notification, ...recent].slice(0, KEPT);
  notification.show();
}
