import { app, Menu, Tray } from 'electron';
import type { ProjectView } from '#shared/domain/project.ts';
import type { Translate } from '#shared/i18n/translator.ts';
import { trayIcon } from './icons.ts';
import { pauseAction, trayStatus } from './tray-status.ts';

interface TrayActions {
  show(): void;
  setAutofix(projectId: string, enabled: boolean): void;
}

export class StatusTray {
  readonly #tray = new Tray(trayIcon('green', process.platform));
  readonly #actions: TrayActions;
  readonly #paused = new Set<string>();
  #drawn = '';

  constructor(actions: TrayActions) {
    this.#actions = actions;
    // On macOS a click opens the menu. Some Linux desktops send none, so the menu has every action too.
    if (process.platform !== 'darwin') this.#tray.on('click', () => actions.show());
  }

  update(projects: ProjectView[], t: Translate): void {
    const { state, label } = trayStatus(projects, t);
    const pause = pauseAction(projects, this.#paused);
    // Replacing the menu closes it under the user's pointer.
    const wanted = JSON.stringify([state, label, pause]);
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;

    const togglePause = (): void => {
      if (pause.kind === 'resume') this.#paused.clear();
      for (const id of pause.projectIds) {
        if (pause.kind === 'pause') this.#paused.add(id);
        this.#actions.setAutofix(id, pause.kind === 'resume');
      }
    };
    this.#tray.setImage(trayIcon(state, process.platform));
    this.#tray.setToolTip(t('desktop:tray.tooltip', { state: label }));
    this.#tray.setContextMenu(
      Menu.buildFromTemplate([
        // In a menu, a single "&" marks a shortcut letter.
        { label: label.replaceAll('&', '&&'), enabled: false },
        { type: 'separator' },
        { label: t('desktop:tray.show'), click: () => this.#actions.show() },
        { label: t(`desktop:tray.${pause.kind}`), enabled: pause.projectIds.length > 0, click: togglePause },
        { type: 'separator' },
        { label: t('desktop:quit'), click: () => app.quit() },
      ]),
    );
  }
}
