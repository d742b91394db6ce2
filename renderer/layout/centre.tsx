import { Tabs } from '@base-ui/react/tabs';
import { PanelLeft, PanelRight, Plus, Search, Settings } from 'lucide-react';
import { type ReactNode, Suspense } from 'react';
import { ChatView } from '../features/chat/chat-view.tsx';
import { NewChat } from '../features/chat/new-chat.tsx';
import { DiffView } from '../features/editor/diff-view.tsx';
import { FileView } from '../features/editor/file-view.tsx';
import { GitTabView } from '../features/git/git-view.tsx';
import { BuildStrip } from '../features/jobs/build-strip.tsx';
import { ResultView } from '../features/jobs/result-view.tsx';
import { McpPrompt } from '../features/mcp/mcp-prompt.tsx';
import { DocumentView } from '../features/plan/document-view.tsx';
import { useProjectId } from '../features/projects/project-context.tsx';
import { TrustPrompt } from '../features/projects/trust-prompt.tsx';
import { RigorView } from '../features/rigor/rigor-view.tsx';
import { useWords } from '../i18n/words.ts';
import { IconButton } from '../ui/button.tsx';
import { Loading } from '../ui/empty-state.tsx';
import { ErrorBoundary } from '../ui/error-boundary.tsx';
import { shortcutLabel } from '../ui/keys.ts';
import { openTab, useTabs } from './navigation.ts';
import { openSettings, togglePalette } from './overlays.ts';
import { toggleSide, useSide } from './sides.ts';
import { TabStrip } from './tab-strip.tsx';
import { frontTab, NEW_CHAT, type Tab, tabKey } from './tabs.ts';

function TabContent({ tab }: { tab: Tab }): ReactNode {
  switch (tab.kind) {
    case 'newChat':
      return <NewChat />;
    case 'chat':
      return <ChatView chatId={tab.chatId} />;
    case 'result':
      return <ResultView tab={tab} />;
    case 'file':
      return <FileView tab={tab} />;
    case 'diff':
      return <DiffView tab={tab} />;
    case 'document':
      return <DocumentView chatId={tab.chatId} document={tab.document} />;
    case 'git':
      return <GitTabView tab={tab} />;
    case 'rigor':
      return <RigorView tab={tab} />;
  }
}

export function Centre(): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const set = useTabs(projectId);
  const front = frontTab(set);
  const left = useSide('left');
  const right = useSide('right');

  function show(key: unknown): void {
    const tab = set.tabs.find((open) => tabKey(open) === key);
    if (tab) openTab(projectId, tab);
  }

  return (
    <Tabs.Root value={tabKey(front)} onValueChange={show} render={<main />} className="flex h-full flex-col bg-canvas">
      <div className="flex h-10 shrink-0 items-center gap-1 border-b px-1.5">
        <IconButton
          size="md"
          icon={PanelLeft}
          label={t('common.side.left')}
          shortcut={shortcutLabel('B')}
          aria-expanded={left.inSight}
          onClick={() => toggleSide('left')}
        />
        <TabStrip tabs={set.tabs} front={front} />
        <IconButton size="md" icon={Plus} label={t('chat.new')} onClick={() => openTab(projectId, NEW_CHAT)} />
        <span className="flex-1" />
        <IconButton
          size="md"
          icon={Search}
          label={t('palette.title')}
          shortcut={shortcutLabel('K')}
          onClick={togglePalette}
        />
        <IconButton
          size="md"
          icon={Settings}
          label={t('settings.title')}
          shortcut={shortcutLabel(',')}
          onClick={() => openSettings()}
        />
        <IconButton
          size="md"
          icon={PanelRight}
          label={t('common.side.right')}
          shortcut={shortcutLabel('J')}
          aria-expanded={right.inSight}
          onClick={() => toggleSide('right')}
        />
      </div>
      <ErrorBoundary>{!right.inSight && <BuildStrip />}</ErrorBoundary>
      <ErrorBoundary>
        <TrustPrompt />
        <McpPrompt />
      </ErrorBoundary>
      <Tabs.Panel
        key={tabKey(front)}
        value={tabKey(front)}
        tabIndex={-1}
        className="flex min-h-0 flex-1 flex-col outline-none"
      >
        <ErrorBoundary>
          <Suspense fallback={<Loading />}>
            <TabContent tab={front} />
          </Suspense>
        </ErrorBoundary>
      </Tabs.Panel>
    </Tabs.Root>
  );
}
