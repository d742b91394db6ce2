import { Tabs } from '@base-ui/react/tabs';
import {
  BookOpen,
  ClipboardList,
  Cpu,
  Hammer,
  type LucideIcon,
  Microscope,
  Monitor,
  Moon,
  Palette,
  Plug,
  ShieldCheck,
  Sun,
  Workflow,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { ProjectView } from '#shared/domain/project.ts';
import { useSnapshot } from '../../connection/engine.ts';
import { useWords } from '../../i18n/words.ts';
import { openSettings, type SettingsPage, useOverlays } from '../../layout/overlays.ts';
import { Segmented } from '../../ui/controls.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { useMinWidth } from '../../ui/use-min-width.ts';
import { McpPage } from '../mcp/mcp-page.tsx';
import { FlowSetting } from '../plan/flow-setting.tsx';
import { RigorPage } from '../rigor/rigor-page.tsx';
import { SkillsPage } from '../skills/skills-page.tsx';
import { AutomationPage } from './automation-page.tsx';
import { ModelPage } from './model-page.tsx';
import { RulesPage } from './rules-page.tsx';
import { EditorSetting, NumberSetting, updateSettings } from './setting-fields.tsx';

/** Tailwind's `sm`, from which the pages are listed at the side. */
const LIST_BESIDE_FROM = 640;

function AppearancePage(): ReactNode {
  const { t } = useWords();
  const settings = useSnapshot((snapshot) => snapshot.settings);
  return (
    <>
      <Segmented
        label={t('settings.theme.label')}
        value={settings.theme}
        onChange={(theme) => updateSettings({ theme })}
        options={[
          { value: 'system', label: t('settings.theme.system'), icon: Monitor },
          { value: 'light', label: t('settings.theme.light'), icon: Sun },
          { value: 'dark', label: t('settings.theme.dark'), icon: Moon },
        ]}
      />
      <Segmented
        label={t('settings.language.label')}
        value={settings.language}
        onChange={(language) => updateSettings({ language })}
        options={[
          { value: 'system', label: t('settings.language.system') },
          // Each in its own language, for someone who cannot read the present one.
          { value: 'en', label: 'English' },
          { value: 'ru', label: 'Русский' },
        ]}
      />
    </>
  );
}

function BuildsPage(): ReactNode {
  const { t } = useWords();
  return (
    <>
      <NumberSetting
        name="parallelBuilds"
        label={t('settings.parallelBuilds.label')}
        hint={t('settings.parallelBuilds.hint')}
      />
      <NumberSetting name="debounceMs" label={t('settings.debounceMs.label')} hint={t('settings.debounceMs.hint')} />
      <NumberSetting
        name="checkpointMegabytes"
        label={t('settings.checkpointMegabytes.label')}
        hint={t('settings.checkpointMegabytes.hint')}
      />
      <EditorSetting />
    </>
  );
}

export function SettingsDialog({ page, project }: { page: SettingsPage; project?: ProjectView }): ReactNode {
  const { t } = useWords();
  const listBeside = useMinWidth(LIST_BESIDE_FROM);
  const pages: { id: SettingsPage; icon: LucideIcon; content: ReactNode }[] = [
    { id: 'model', icon: Cpu, content: <ModelPage /> },
    { id: 'appearance', icon: Palette, content: <AppearancePage /> },
    { id: 'builds', icon: Hammer, content: <BuildsPage /> },
    { id: 'automation', icon: Workflow, content: <AutomationPage project={project} /> },
    { id: 'rigor', icon: Microscope, content: <RigorPage /> },
  ];
  if (project) {
    pages.push(
      { id: 'plan', icon: ClipboardList, content: <FlowSetting project={project} /> },
      { id: 'skills', icon: BookOpen, content: <SkillsPage project={project} /> },
      { id: 'mcp', icon: Plug, content: <McpPage project={project} /> },
      { id: 'rules', icon: ShieldCheck, content: <RulesPage project={project} /> },
    );
  }

  return (
    <Dialog wide title={t('settings.title')} onClose={() => useOverlays.setState({ settings: null })}>
      <Tabs.Root
        value={page}
        onValueChange={(next: SettingsPage) => openSettings(next)}
        orientation={listBeside ? 'vertical' : 'horizontal'}
        className="flex min-h-0 flex-1 max-sm:flex-col"
      >
        <Tabs.List
          aria-label={t('settings.title')}
          className="flex shrink-0 gap-0.5 bg-inset p-2 max-sm:flex-wrap max-sm:border-b sm:w-52 sm:flex-col sm:border-r"
        >
          {pages.map(({ id, icon: Icon }) => (
            <Tabs.Tab
              key={id}
              value={id}
              className="flex h-7.5 items-center gap-2 rounded-md px-3 text-left font-medium text-muted hover:bg-hover aria-selected:bg-selected aria-selected:text-ink"
            >
              <Icon />
              {t(`settings.page.${id}`)}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {pages.map(({ id, content }) => (
          <Tabs.Panel
            key={id}
            value={id}
            keepMounted={id === 'model'}
            tabIndex={-1}
            className="flex min-w-0 flex-1 flex-col gap-4 overflow-y-auto p-5 outline-none sm:px-6"
          >
            <h3 className="text-lg font-semibold">{t(`settings.page.${id}`)}</h3>
            {content}
          </Tabs.Panel>
        ))}
      </Tabs.Root>
    </Dialog>
  );
}
