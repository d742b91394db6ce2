import { create } from 'zustand';
import type { Side } from './layout-store.ts';

export type SettingsPage =
  'model' | 'appearance' | 'builds' | 'automation' | 'plan' | 'rigor' | 'skills' | 'mcp' | 'rules';

interface Overlays {
  settings: SettingsPage | null;
  folderDialog: boolean;
  palette: boolean;
  drawer: Side | null;
  /** A project's id. */
  autofixQuestionsFor: string | null;
}

/** What lies over the window now. A reload forgets it. */
export const useOverlays = create<Overlays>(() => ({
  settings: null,
  folderDialog: false,
  palette: false,
  drawer: null,
  autofixQuestionsFor: null,
}));

export function openSettings(page: SettingsPage = 'model'): void {
  useOverlays.setState({ settings: page, palette: false, drawer: null });
}

export function togglePalette(): void {
  useOverlays.setState(({ palette }) => ({ palette: !palette, settings: null, drawer: null }));
}

export function closeDrawer(): void {
  useOverlays.setState({ drawer: null });
}
