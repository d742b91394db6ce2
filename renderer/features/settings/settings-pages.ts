import {
  BookOpen,
  ClipboardList,
  Cpu,
  Hammer,
  type LucideIcon,
  Microscope,
  Palette,
  Plug,
  ShieldCheck,
  Workflow,
} from 'lucide-react';
import type { ProjectView } from '#shared/domain/project.ts';
import type { SettingsPage } from '../../layout/overlays.ts';

export interface PageEntry {
  id: SettingsPage;
  icon: LucideIcon;
  group: 'general' | 'project';
  /** The parts of the catalogue that the page shows. The search looks in them. */
  texts: string[];
}

export const PAGES: PageEntry[] = [
  { id: 'model', icon: Cpu, group: 'general', texts: ['models'] },
  { id: 'appearance', icon: Palette, group: 'general', texts: ['settings.theme', 'settings.language'] },
  {
    id: 'builds',
    icon: Hammer,
    group: 'general',
    texts: ['settings.parallelBuilds', 'settings.debounceMs', 'settings.checkpointMegabytes', 'settings.editorCommand'],
  },
  { id: 'automation', icon: Workflow, group: 'general', texts: ['autofix.settings'] },
  { id: 'rigor', icon: Microscope, group: 'general', texts: ['rigor.settings'] },
  { id: 'plan', icon: ClipboardList, group: 'project', texts: ['plan.flow'] },
  { id: 'skills', icon: BookOpen, group: 'project', texts: ['skills'] },
  { id: 'mcp', icon: Plug, group: 'project', texts: ['mcp'] },
  { id: 'rules', icon: ShieldCheck, group: 'project', texts: ['settings.rules'] },
];

export function settingsPages(project: ProjectView | undefined): PageEntry[] {
  return PAGES.filter(({ group }) => project || group === 'general');
}
