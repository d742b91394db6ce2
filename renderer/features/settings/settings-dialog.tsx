import { Tabs } from '@base-ui/react/tabs';
import { Monitor, Moon, Sun } from 'lucide-react';
import { Fragment, type ReactNode, useRef, useState } from 'react';
import type { ProjectView } from '#shared/domain/project.ts';
import { useSnapshot } from '../../connection/engine.ts';
import { textsUnder, useWords } from '../../i18n/words.ts';
import { openSettings, type SettingsPage, useOverlays } from '../../layout/overlays.ts';
import { Segmented, TextInput } from '../../ui/controls.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { ErrorBoundary } from '../../ui/error-boundary.tsx';
import { holdsEveryWord } from '../../ui/matching.ts';
import { useMinWidth } from '../../ui/use-min-width.ts';
import { McpPage } from '../mcp/mcp-page.tsx';
import { FlowSetting } from '../plan/flow-setting.tsx';
import { RigorPage } from '../rigor/rigor-page.tsx';
import { SkillsPage } from '../skills/skills-page.tsx';
import { AutomationPage } from './automation-page.tsx';
import { ModelPage } from './model-page.tsx';
import { RulesPage } from './rules-page.tsx';
import { EditorSetting, NumberSetting, updateSettings } from './setting-fields.tsx';
import { type PageEntry, settingsPages } from './settings-pages.ts';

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

function PageContent({ page, project }: { page: SettingsPage; project?: ProjectView }): ReactNode {
  switch (page) {
    case 'model':
      return <ModelPage />;
    case 'appearance':
      return <AppearancePage />;
    case 'builds':
      return <BuildsPage />;
    case 'automation':
      return <AutomationPage project={project} />;
    case 'rigor':
      return <RigorPage />;
    case 'plan':
      return project && <FlowSetting project={project} />;
    case 'skills':
      return project && <SkillsPage project={project} />;
    case 'mcp':
      return project && <McpPage project={project} />;
    case 'rules':
      return project && <RulesPage project={project} />;
  }
}

export function SettingsDialog({ page, project }: { page: SettingsPage; project?: ProjectView }): ReactNode {
  const { t, language } = useWords();
  const listBeside = useMinWidth(LIST_BESIDE_FROM);
  const [query, setQuery] = useState('');
  const searchField = useRef<HTMLInputElement>(null);
  const pages = settingsPages(project);
  const matching = (typed: string): PageEntry[] =>
    pages.filter(({ id, texts }) =>
      [`settings.page.${id}`, ...texts]
        .flatMap((key) => textsUnder(key, language))
        .some((text) => holdsEveryWord(text, typed)),
    );
  const found = matching(query);

  function search(typed: string): void {
    setQuery(typed);
    const ids = matching(typed).map(({ id }) => id);
    if (ids[0] && !ids.includes(page)) openSettings(ids[0]);
  }

  return (
    <Dialog
      wide
      initialFocus={searchField}
      title={t('settings.title')}
      onClose={() => useOverlays.setState({ settings: null })}
    >
      <Tabs.Root
        value={page}
        onValueChange={(next: SettingsPage | null) => next && openSettings(next)}
        orientation={listBeside ? 'vertical' : 'horizontal'}
        className="flex min-h-0 flex-1 max-sm:flex-col"
      >
        <div className="flex shrink-0 flex-col gap-2 bg-inset p-2 max-sm:border-b sm:w-52 sm:overflow-y-auto sm:border-r">
          <TextInput
            ref={searchField}
            type="search"
            aria-label={t('settings.search')}
            placeholder={t('settings.search')}
            value={query}
            onChange={({ target }) => search(target.value)}
            className="shrink-0"
          />
          {found.length === 0 && (
            <p role="status" className="px-3 text-sm text-muted">
              {t('settings.nothingFound')}
            </p>
          )}
          <Tabs.List aria-label={t('settings.title')} className="flex gap-0.5 max-sm:flex-wrap sm:flex-col">
            {pages.map((entry) => (
              <Fragment key={entry.id}>
                {found.find(({ group }) => group === 'project') === entry && (
                  <span
                    aria-hidden
                    className="mt-2 truncate px-3 pb-0.5 text-sm font-semibold text-faint first:mt-0 max-sm:hidden"
                  >
                    {t('settings.ofProject', { name: project?.name ?? '' })}
                  </span>
                )}
                <Tabs.Tab
                  value={entry.id}
                  hidden={!found.includes(entry)}
                  className="flex h-7.5 shrink-0 items-center gap-2 rounded-md px-3 text-left font-medium text-muted hover:bg-hover aria-selected:bg-selected aria-selected:text-ink max-sm:h-7 max-sm:gap-1.5 max-sm:px-2 max-sm:text-sm"
                >
                  <entry.icon />
                  {t(`settings.page.${entry.id}`)}
                </Tabs.Tab>
              </Fragment>
            ))}
          </Tabs.List>
        </div>
        {pages.map(({ id }) => (
          <Tabs.Panel
            key={id}
            value={id}
            keepMounted={id === 'model'}
            tabIndex={-1}
            className="flex min-w-0 flex-1 flex-col gap-4 overflow-y-auto p-5 outline-none sm:px-6"
          >
            <h3 className="text-lg font-semibold">{t(`settings.page.${id}`)}</h3>
            <ErrorBoundary>
              <PageContent page={id} project={project} />
            </ErrorBoundary>
          </Tabs.Panel>
        ))}
      </Tabs.Root>
    </Dialog>
  );
}
