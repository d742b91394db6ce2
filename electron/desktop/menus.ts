import type { ContextMenuParams, MenuItemConstructorOptions as Item } from 'electron';
import type { Translate } from '#shared/i18n/translator.ts';

type Role = NonNullable<Item['role']>;

const SEPARATOR: Item = { type: 'separator' };

/** Electron's own labels for roles are always English. */
function roleItems(t: Translate, ...roles: Role[]): Item[] {
  return roles.map((role) => ({ role, label: t(`desktop:menu.${role}`) }));
}

export interface MenuActions {
  openFolder: () => void;
  showLog: () => void;
  /** Absent where an installer has done that, or there is no package. */
  installCommand?: () => void;
}

export function applicationMenu(t: Translate, platform: NodeJS.Platform, actions: MenuActions): Item[] {
  const { openFolder, showLog, installCommand } = actions;
  const quit: Item = { role: 'quit', label: t('desktop:quit'), accelerator: 'CmdOrCtrl+Q' };
  const menu = (name: string, ...groups: Item[][]): Item => ({
    label: t(`desktop:menu.${name}`),
    submenu: groups.flatMap((group, index) => (index === 0 ? group : [SEPARATOR, ...group])),
  });
  const file = [{ label: t('desktop:menu.openFolder'), accelerator: 'CmdOrCtrl+O', click: openFolder }];
  const close = roleItems(t, 'close');
  // Without these roles, Cmd+C and Cmd+V do nothing on macOS.
  const edit = menu('edit', roleItems(t, 'undo', 'redo'), roleItems(t, 'cut', 'copy', 'paste', 'selectAll'));
  const view = menu(
    'view',
    roleItems(t, 'resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen'),
    roleItems(t, 'reload', 'toggleDevTools'),
  );
  const help = menu('help', [{ label: t('desktop:menu.showLog'), click: showLog }]);
  const install = installCommand ? [{ label: t('desktop:menu.installCommand'), click: installCommand }] : [];
  if (platform !== 'darwin') return [menu('file', [...file, ...install], [...close, quit]), edit, view, help];
  return [
    { role: 'appMenu', submenu: [...roleItems(t, 'about'), ...install, ...roleItems(t, 'hide'), SEPARATOR, quit] },
    menu('file', file, close),
    { ...edit, role: 'editMenu' },
    view,
    { ...menu('window', roleItems(t, 'minimize', 'zoom')), role: 'windowMenu' },
    { ...help, role: 'help' },
  ];
}

/** Electron has no context menu of its own. Empty where there is no text to act on. */
export function contextMenu(t: Translate, target: Pick<ContextMenuParams, 'isEditable' | 'selectionText'>): Item[] {
  if (target.isEditable) return roleItems(t, 'cut', 'copy', 'paste', 'selectAll');
  return target.selectionText ? roleItems(t, 'copy') : [];
}
