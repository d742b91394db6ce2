import { create } from 'zustand';
import { createJSONStorage, persist, type StateStorage } from 'zustand/middleware';
import type { Settings } from '#shared/domain/settings.ts';
import type { TabSet } from './tabs.ts';

export type Side = 'left' | 'right';

/** All that the window itself remembers. None of it is a fact about a project. */
interface Layout {
  projectId: string | null;
  /** By project. */
  tabSets: Record<string, TabSet>;
  /** Unsent messages, by `draftKey`. */
  drafts: Record<string, string>;
  sides: Record<Side, { open: boolean; width: number }>;
  foldedSections: Record<string, boolean>;
  inlineDiff: boolean;
  wrapOutput: boolean;
  /** Lets the window start in the right colours and language, before the settings have come. */
  lastAppearance: Pick<Settings, 'theme' | 'language'>;
}

const DEFAULTS: Layout = {
  projectId: null,
  tabSets: {},
  drafts: {},
  sides: { left: { open: true, width: 256 }, right: { open: true, width: 304 } },
  foldedSections: {},
  inlineDiff: false,
  wrapOutput: true,
  lastAppearance: { theme: 'system', language: 'system' },
};

const storage: StateStorage = {
  getItem: (name) => localStorage.getItem(name),
  removeItem: (name) => localStorage.removeItem(name),
  setItem(name, value) {
    try {
      localStorage.setItem(name, value);
    } catch {
      // A storage that is full or switched off costs only the memory of the layout.
    }
  },
};

export const useLayout = create<Layout>()(
  persist(() => DEFAULTS, { name: 'greenloop.layout', version: 1, storage: createJSONStorage(() => storage) }),
);

export function changeSide(side: Side, change: Partial<Layout['sides'][Side]>): void {
  useLayout.setState(({ sides }) => ({ sides: { ...sides, [side]: { ...sides[side], ...change } } }));
}

export function draftKey(projectId: string, chatId: string | undefined): string {
  return `${projectId}/${chatId ?? ''}`;
}

export function changeDraft(key: string, change: (text: string) => string): void {
  useLayout.setState(({ drafts: { [key]: previous = '', ...others } }) => {
    const text = change(previous);
    return { drafts: text ? { ...others, [key]: text } : others };
  });
}
