import { app, Menu, Tray } from 'electron';
import type { ProjectView } from '#shared/domain/project.ts';
import type { Translate } from '#shared/i18n/translator.ts';
import type { AutofixPause } from './autofix-pause.ts';
import { trayIcon } from './icons.ts';
import { trayStatus } from './tray-status.ts';

export class StatusTray {
  readonly #tray = new Tray(trayIcon('green', process.platform));
  readonly #show: () => void;
  readonly #pause: AutofixPause;
  #drawn = '';

  constructor(show: () => void, pause: AutofixPause) {
    this.#show = show;
    this.#pause = pause;
    // On macOS a click opens the menu. Some Linux desktops send none, so the menu has every action too.
    if (process.platform !== 'darwin') this.#tray.on('click', () => show());
  }

  update(projects: ProjectView[], t: Translate): void {
    const { state, label } = trayStatus(projects, t);
    const { actions } = this.#pause;
    // Replacing the menu closes it under the user's pointer.
    const wanted = JSON.stringify([state, label, actions]);
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;

    const pauseItem = (action: 'pause' | 'resume') => ({
      label: t(`desktop:tray.${action}`),
      enabled: actions[action],
      click: (): void => {
        this.#pause[action]();
        this.update(projects, t);
      },
    });
    this.#tray.setImage(trayIcon(state, process.platform));
    this.#tray.setToolTip(t(actions.resume ? 'desktop:tray.tooltipPaused' : 'desktop:tray.tooltip', { state: label }));
    this.#tray.setContextMenu(
      Menu.buildFromTemplate([
        // In a menu, a single "&" marks a shortcut letter.
        { label: label.replaceAll('&', '&&'), enabled: false },
        { type: 'separator' },
        { label: t('desktop:tray.show'), click: () => this.#show() },
        ...(actions.pause || !actions.resume ? [pauseItem('pause')] : []),
        ...(actions.resume ? [pauseItem('resume')] : []),
        { type: 'separator' },
        { label: t('desktop:quit'), click: () => app.quit() },
      ]),
    );
  }
}
