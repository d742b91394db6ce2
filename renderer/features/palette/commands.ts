import {
  ArrowLeft,
  ArrowRight,
  CircleAlert,
  FlaskConical,
  Folder,
  FolderOpen,
  FolderX,
  History,
  type LucideIcon,
  MessageSquare,
  Palette,
  PanelLeft,
  PanelRight,
  Play,
  Settings,
  Square,
  SquarePen,
  SquareTerminal,
  TextCursor,
  Wrench,
  X,
} from 'lucide-react';
import { MODES } from '#shared/domain/approval.ts';
import type { ProjectView } from '#shared/domain/project.ts';
import type { Snapshot } from '#shared/ipc/snapshot.ts';
import { request } from '../../connection/request.ts';
import type { Words } from '../../i18n/words.ts';
import { closeTab, openChat, openTab, selectProject, tabsOf } from '../../layout/navigation.ts';
import { openSettings } from '../../layout/overlays.ts';
import { toggleSide } from '../../layout/sides.ts';
import { currentChatId, frontTab, NEW_CHAT, tabKey } from '../../layout/tabs.ts';
import { switchAutofix } from '../autofix/autofix-switch.tsx';
import { focusCard } from '../chat/card-frame.tsx';
import { chatTitle } from '../chat/chat-label.tsx';
import { focusMessageBox } from '../chat/message-box.tsx';
import { MODE_ICONS } from '../chat/mode-menu.tsx';
import { chooseFolder, openProject, openSample } from '../projects/open-project.ts';
import { updateSettings } from '../settings/setting-fields.tsx';
import { settingsPages } from '../settings/settings-pages.ts';

/** With Ctrl or Cmd. `code` is the key's place, so that it works in a Russian layout too. */
export interface Shortcut {
  code: string;
  shift?: boolean;
}

export interface Command {
  title: string;
  icon: LucideIcon;
  /** What kind of thing it opens. */
  kind?: string;
  shortcut?: Shortcut;
  run: () => unknown;
}

function stepTab(projectId: string, step: number): void {
  const set = tabsOf(projectId);
  const index = set.tabs.findIndex((tab) => tabKey(tab) === tabKey(frontTab(set)));
  openTab(projectId, set.tabs.at((index + step) % set.tabs.length) ?? NEW_CHAT);
}

/** A browser keeps Ctrl+N, Ctrl+T, Ctrl+W and Ctrl+Tab to itself, so none of those is used. */
function projectCommands(project: ProjectView, { t }: Words): Command[] {
  const { id: projectId, autofix } = project;
  const chatId = currentChatId(tabsOf(projectId));
  const goToMessageBox = (): void => {
    openTab(projectId, chatId ? { kind: 'chat', chatId } : NEW_CHAT);
    focusMessageBox();
  };
  const { enabled } = autofix;
  const flip = {
    title: t(enabled ? 'palette.autofixOff' : 'palette.autofixOn'),
    icon: Wrench,
    run: () => switchAutofix(project, !enabled),
  };
  const stop = chatId && {
    title: t('palette.stop'),
    icon: Square,
    shortcut: { code: 'Period' },
    run: () => request('chat.stop', { projectId, chatId }),
  };
  return [
    {
      title: t('chat.new'),
      icon: SquarePen,
      shortcut: { code: 'KeyO', shift: true },
      run: () => openTab(projectId, NEW_CHAT),
    },
    {
      title: t('palette.runAll'),
      icon: Play,
      shortcut: { code: 'KeyB', shift: true },
      run: () => request('builds.runAll', { projectId }),
    },
    flip,
    { title: t('palette.message'), icon: TextCursor, shortcut: { code: 'KeyI' }, run: goToMessageBox },
    { title: t('palette.card'), icon: CircleAlert, shortcut: { code: 'KeyY', shift: true }, run: focusCard },
    ...(stop ? [stop] : []),
    {
      title: t('palette.nextTab'),
      icon: ArrowRight,
      shortcut: { code: 'Period', shift: true },
      run: () => stepTab(projectId, 1),
    },
    {
      title: t('palette.previousTab'),
      icon: ArrowLeft,
      shortcut: { code: 'Comma', shift: true },
      run: () => stepTab(projectId, -1),
    },
    {
      title: t('common.closeTab'),
      icon: X,
      shortcut: { code: 'KeyX', shift: true },
      run: () => closeTab(projectId, frontTab(tabsOf(projectId))),
    },
    { title: t('palette.side.left'), icon: PanelLeft, shortcut: { code: 'KeyB' }, run: () => toggleSide('left') },
    { title: t('palette.side.right'), icon: PanelRight, shortcut: { code: 'KeyJ' }, run: () => toggleSide('right') },
  ];
}

/** Those that can have a shortcut. */
export function mainCommands(project: ProjectView | undefined, words: Words): Command[] {
  const { t } = words;
  return [
    ...(project ? projectCommands(project, words) : []),
    { title: t('projects.open'), icon: FolderOpen, shortcut: { code: 'KeyO' }, run: chooseFolder },
    { title: t('settings.title'), icon: Settings, shortcut: { code: 'Comma' }, run: () => openSettings() },
  ];
}

/** For the chat in front. Unrestricted is left to the menu, which warns of it. */
function modeCommands(projectId: string, { t }: Words): Command[] {
  const front = frontTab(tabsOf(projectId));
  if (front.kind !== 'chat') return [];
  return MODES.filter((mode) => mode !== 'unrestricted').map((mode) => ({
    title: t('chat.modeIs', { mode: t(`chat.mode.${mode}`) }),
    icon: MODE_ICONS[mode],
    run: () => request('chat.setMode', { projectId, chatId: front.chatId, mode }),
  }));
}

function placesIn({ id: projectId, name: projectName, jobs, chats, git }: ProjectView, words: Words): Command[] {
  const { t } = words;
  const history = {
    title: t('palette.history'),
    icon: History,
    run: () => openTab(projectId, { kind: 'git', view: 'history' }),
  };
  return [
    ...modeCommands(projectId, words),
    ...(git ? [history] : []),
    ...jobs.flatMap(({ kind, name }): Command[] => [
      { title: t('palette.run', { name }), icon: Play, run: () => request('job.run', { projectId, kind, name }) },
      {
        title: t('palette.result', { name }),
        icon: SquareTerminal,
        run: () => openTab(projectId, { kind: 'result', job: { kind, name }, part: 'output' }),
      },
    ]),
    ...chats
      .filter(({ origin }) => origin !== 'critic')
      .map((chat) => ({
        title: chatTitle(chat, words),
        icon: MessageSquare,
        kind: t('palette.kind.chat'),
        run: () => openChat(projectId, chat.id),
      })),
    {
      title: t('projects.close', { name: projectName }),
      icon: FolderX,
      run: () => request('project.close', { projectId }),
    },
  ];
}

export function allCommands({ projects, recent }: Snapshot, project: ProjectView | undefined, words: Words): Command[] {
  const { t } = words;
  const kind = t('palette.kind.project');
  const others = recent
    .filter(({ root }) => root !== project?.root)
    .map(({ root, name }) => {
      const open = projects.find((other) => other.root === root);
      return { title: name, icon: Folder, kind, run: () => (open ? selectProject(open.id) : openProject(root)) };
    });
  return [
    ...mainCommands(project, words),
    ...(project ? placesIn(project, words) : []),
    ...others,
    ...settingsPages(project).map(({ id, icon }) => ({
      title: t('palette.settings', { page: t(`settings.page.${id}`) }),
      icon,
      run: () => openSettings(id),
    })),
    ...(['light', 'dark', 'system'] as const).map((theme) => ({
      title: t('palette.theme', { name: t(`settings.theme.${theme}`) }),
      icon: Palette,
      run: () => updateSettings({ theme }),
    })),
    { title: t('projects.sample'), icon: FlaskConical, run: openSample },
  ];
}
