import type { Destination } from '#shared/domain/project.ts';
import { draftKey, useLayout } from './layout-store.ts';
import { closeDrawer } from './overlays.ts';
import { FIRST_TABS, removeTabs, showTab, type Tab, type TabSet, tabKey } from './tabs.ts';

export function tabsOf(projectId: string): TabSet {
  return useLayout.getState().tabSets[projectId] ?? FIRST_TABS;
}

export function useTabs(projectId: string): TabSet {
  return useLayout(({ tabSets }) => tabSets[projectId] ?? FIRST_TABS);
}

export function changeTabs(projectId: string, change: (set: TabSet) => TabSet): void {
  useLayout.setState(({ tabSets }) => ({ tabSets: { ...tabSets, [projectId]: change(tabsOf(projectId)) } }));
}

export function selectProject(projectId: string): void {
  useLayout.setState({ projectId });
  closeDrawer();
}

export function openTab(projectId: string, tab: Tab): void {
  changeTabs(projectId, (set) => showTab(set, tab));
  closeDrawer();
}

export function closeTab(projectId: string, tab: Tab): void {
  changeTabs(projectId, (set) => removeTabs(set, (open) => tabKey(open) === tabKey(tab)));
}

/** The chat also takes over from a "New chat" tab in which nothing has been typed. */
export function openChat(projectId: string, chatId: string): void {
  openTab(projectId, { kind: 'chat', chatId });
  if (!useLayout.getState().drafts[draftKey(projectId, undefined)]) closeTab(projectId, { kind: 'newChat' });
}

export function goTo({ projectId, chatId, changeSets }: Destination): void {
  selectProject(projectId);
  if (chatId) openChat(projectId, chatId);
  if (changeSets?.length) openTab(projectId, { kind: 'diff', changeSets });
}
