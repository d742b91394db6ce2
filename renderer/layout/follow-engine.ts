import type { ChatSummary } from '#shared/domain/chat.ts';
import type { Notice, ProjectView } from '#shared/domain/project.ts';
import { describeNotice } from '#shared/i18n/describe.ts';
import type { Snapshot } from '#shared/ipc/snapshot.ts';
import { onEvent, useEngine } from '../connection/engine.ts';
import { currentWords } from '../i18n/words.ts';
import { closeToast, showFailure, showToast } from '../ui/toasts.tsx';
import { draftKey, useLayout } from './layout-store.ts';
import { changeTabs, goTo, openChat, tabsOf } from './navigation.ts';
import { addTab, currentChatId, frontTab, isChatTab, removeTabs, type Tab } from './tabs.ts';

/** A day of autofix must not bury the user's own tabs. Its older chats stay in the list. */
const AUTOFIX_TABS = 4;

function chatOf(project: ProjectView, tab: Tab): ChatSummary | undefined {
  return tab.kind === 'chat' ? project.chats.find(({ id }) => id === tab.chatId) : undefined;
}

function isUserOccupied(project: ProjectView): boolean {
  const tabs = tabsOf(project.id);
  const front = frontTab(tabs);
  if (!isChatTab(front)) return true;
  if (useLayout.getState().drafts[draftKey(project.id, currentChatId(tabs))]) return true;
  return chatOf(project, front)?.origin === 'user' && document.hasFocus();
}

function welcomeAutofixChat(project: ProjectView, chatId: string): void {
  if (isUserOccupied(project)) changeTabs(project.id, (set) => addTab(set, { kind: 'chat', chatId }));
  else openChat(project.id, chatId);
  changeTabs(project.id, (set) => {
    const oldest = set.tabs.filter((tab) => chatOf(project, tab)?.origin === 'autofix').slice(0, -AUTOFIX_TABS);
    return removeTabs(
      set,
      (tab) => oldest.includes(tab) && tab !== frontTab(set) && chatOf(project, tab)?.activity.kind === 'idle',
    );
  });
}

/** Drops the tabs of chats that are gone, and gives one to each chat that is at work or waits for an answer. */
function restoreTabs(project: ProjectView): void {
  changeTabs(project.id, (set) => removeTabs(set, (tab) => tab.kind === 'chat' && !chatOf(project, tab)));
  for (const { id: chatId, activity, origin } of project.chats) {
    if (activity.kind === 'idle' || origin === 'critic') continue;
    if (frontTab(tabsOf(project.id)).kind === 'newChat' && !isUserOccupied(project)) openChat(project.id, chatId);
    else changeTabs(project.id, (set) => addTab(set, { kind: 'chat', chatId }));
  }
}

/** A chat shows its subtask's card too. */
function isCardInSight({ projectId, chatId }: Notice['destination'], { projects }: Snapshot): boolean {
  const project = projects.find(({ id }) => id === projectId);
  if (!project || useLayout.getState().projectId !== projectId) return false;
  const front = chatOf(project, frontTab(tabsOf(projectId)));
  let asking = project.chats.find(({ id }) => id === chatId);
  while (asking && asking !== front) {
    const { origin, parentId } = asking;
    asking = origin === 'subtask' ? project.chats.find(({ id }) => id === parentId) : undefined;
  }
  return asking !== undefined;
}

function announce(notice: Notice, snapshot: Snapshot): void {
  const { t, language } = currentWords();
  const { title, body } = describeNotice(notice, language);
  const run = () => goTo(notice.destination);
  // A card that is already in sight needs no toast, which could only cover it.
  if (notice.kind !== 'cardWaiting' || !isCardInSight(notice.destination, snapshot)) {
    showToast({
      // A project has one state, so its latest news takes the place of the earlier.
      id: notice.destination[notice.kind === 'cardWaiting' ? 'chatId' : 'projectId'],
      tone: notice.kind === 'green' ? 'good' : 'warn',
      title,
      text: body,
      action: { label: t('common.show'), run },
    });
  }
  if (snapshot.host.notifies || !('Notification' in window) || Notification.permission !== 'granted') return;
  new Notification(title, { body }).onclick = () => {
    window.focus();
    run();
  };
}

function takeSnapshot(snapshot: Snapshot, isFirst: boolean): void {
  snapshot.projects.forEach(restoreTabs);
  const { projectId } = useLayout.getState();
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  // A fresh window shows the folder that it was opened for; a reload or a reconnect stays where the user was.
  const isFresh = isFirst && navigation?.type !== 'reload';
  if (isFresh || !snapshot.projects.some(({ id }) => id === projectId)) {
    useLayout.setState({ projectId: snapshot.revealedProjectId ?? projectId });
  }
  if (isFresh) for (const failure of snapshot.startupFailures) showFailure(failure, { lasting: true });
}

/** Moves tabs and shows news as the engine reports things. */
export function followEngine(): void {
  useEngine.subscribe(({ snapshot, epoch }, previous) => {
    if (snapshot && epoch !== previous.epoch) takeSnapshot(snapshot, previous.snapshot === null);
  });
  onEvent((event, before) => {
    if (event.type === 'reveal') goTo(event.destination);
    if (event.type === 'notice') announce(event.notice, before);
    if (event.type === 'project.opened') restoreTabs(event.project);
    if (event.type !== 'chat.changed') return;
    const { chat } = event;
    const project = before.projects.find(({ id }) => id === event.projectId);
    const known = project?.chats.find(({ id }) => id === chat.id);
    if (known?.activity.kind === 'waitingForAnswer' && chat.activity.kind !== 'waitingForAnswer') closeToast(chat.id);
    if (project && !known && chat.origin === 'autofix') welcomeAutofixChat(project, chat.id);
  });
}
