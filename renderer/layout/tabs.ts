import type { JobRef } from '#shared/domain/jobs.ts';
import type { PlanDocument } from '#shared/domain/plan.ts';
import { type GitTab, gitTabKey } from '../features/git/git-tab.ts';

export type ResultPart = 'output' | 'error' | 'warning';

export type Tab =
  /** The message box of a chat that does not exist until its first message. */
  | { kind: 'newChat' }
  | { kind: 'chat'; chatId: string }
  | { kind: 'result'; job: JobRef; part: ResultPart }
  | { kind: 'file'; path: string; line?: number; column?: number }
  | { kind: 'diff'; changeSets: string[]; path?: string }
  | { kind: 'document'; chatId: string; document: PlanDocument }
  | GitTab
  /** `entry` is the index in the chat of the journal's entry to bring into view. */
  | { kind: 'rigor'; chatId: string; entry?: number };

/** The centre of one project. There is always a tab. */
export interface TabSet {
  tabs: Tab[];
  /** The keys of the tabs that have been shown, the one in front first. */
  shown: string[];
}

export const NEW_CHAT = { kind: 'newChat' } as const satisfies Tab;
export const FIRST_TABS: TabSet = { tabs: [NEW_CHAT], shown: [tabKey(NEW_CHAT)] };

/** Tabs with one key are one tab, whatever place within it they point at. */
export function tabKey(tab: Tab): string {
  switch (tab.kind) {
    case 'newChat':
      return 'newChat';
    case 'chat':
      return `chat:${tab.chatId}`;
    case 'result':
      return `result:${tab.job.kind}:${tab.job.name}`;
    case 'file':
      return `file:${tab.path}`;
    case 'diff':
      return `diff:${tab.changeSets.join()}`;
    case 'document':
      return `document:${tab.chatId}:${tab.document}`;
    case 'git':
      return gitTabKey(tab);
    case 'rigor':
      return `rigor:${tab.chatId}`;
  }
}

/** Whether it has a message box. */
export function isChatTab({ kind }: Tab): boolean {
  return kind === 'chat' || kind === 'newChat';
}

function byRecency({ tabs, shown }: TabSet): Tab[] {
  return shown.flatMap((key) => tabs.filter((tab) => tabKey(tab) === key));
}

export function frontTab(set: TabSet): Tab {
  return byRecency(set)[0] ?? set.tabs.at(-1) ?? NEW_CHAT;
}

/** The chat that was last in front, where "Send" posts. Undefined means a new one. */
export function currentChatId(set: TabSet): string | undefined {
  const tab = byRecency(set).find(isChatTab);
  return tab?.kind === 'chat' ? tab.chatId : undefined;
}

export function addTab(set: TabSet, tab: Tab): TabSet {
  const index = set.tabs.findIndex((open) => tabKey(open) === tabKey(tab));
  return { ...set, tabs: index < 0 ? [...set.tabs, tab] : set.tabs.with(index, tab) };
}

export function showTab(set: TabSet, tab: Tab): TabSet {
  const key = tabKey(tab);
  return { tabs: addTab(set, tab).tabs, shown: [key, ...set.shown.filter((other) => other !== key)] };
}

export function removeTabs(set: TabSet, unwanted: (tab: Tab) => boolean): TabSet {
  const tabs = set.tabs.filter((tab) => !unwanted(tab));
  if (tabs.length === 0) return FIRST_TABS;
  return { tabs, shown: set.shown.filter((key) => tabs.some((tab) => tabKey(tab) === key)) };
}
