import { Tabs } from '@base-ui/react/tabs';
import { FileCode, FileDiff, FileText, Microscope, SquarePen, SquareTerminal, X } from 'lucide-react';
import { type ReactNode } from 'react';
import type { ProjectView } from '#shared/domain/project.ts';
import { ChatIcon, chatTitle } from '../features/chat/chat-label.tsx';
import { describeGitTab } from '../features/git/git-tab.ts';
import { findJob, JobIcon } from '../features/jobs/job-state.tsx';
import { useProject } from '../features/projects/project-context.tsx';
import { useWords, type Words } from '../i18n/words.ts';
import { baseName } from '../ui/base-name.ts';
import { classes } from '../ui/classes.ts';
import { useStrip } from '../ui/use-strip.ts';
import { closeTab } from './navigation.ts';
import { type Tab, tabKey } from './tabs.ts';

function describeTab(tab: Tab, project: ProjectView, words: Words): { icon: ReactNode; title: string } {
  switch (tab.kind) {
    case 'newChat':
      return { icon: <SquarePen />, title: words.t('chat.new') };
    case 'chat': {
      const chat = project.chats.find(({ id }) => id === tab.chatId);
      return { icon: chat && <ChatIcon chat={chat} />, title: chatTitle(chat, words) };
    }
    case 'result': {
      const job = findJob(project, tab.job);
      return { icon: job ? <JobIcon job={job} decorative /> : <SquareTerminal />, title: tab.job.name };
    }
    case 'file':
      return { icon: <FileCode />, title: baseName(tab.path) };
    case 'diff': {
      const title = tab.path ? words.t('editor.diffOf', { name: baseName(tab.path) }) : words.t('editor.diff');
      return { icon: <FileDiff />, title };
    }
    case 'document':
      return { icon: <FileText />, title: words.t(`plan.document.${tab.document}`) };
    case 'rigor':
      return { icon: <Microscope />, title: words.t('rigor.tab') };
    case 'git': {
      const { icon: Icon, title } = describeGitTab(tab, words);
      return { icon: <Icon />, title };
    }
  }
}

export function TabStrip({ tabs, front }: { tabs: Tab[]; front: Tab }): ReactNode {
  const words = useWords();
  const project = useProject();

  const frontKey = tabKey(front);
  const closable = tabs.length > 1 || front.kind !== 'newChat';
  const strip = useStrip(`${tabs.length} ${frontKey}`, () =>
    frontElement()?.scrollIntoView({ block: 'nearest', inline: 'nearest' }),
  );

  function frontElement(): HTMLElement | null | undefined {
    return strip.ref.current?.querySelector('[aria-selected="true"]');
  }

  return (
    <Tabs.List {...strip} aria-label={words.t('common.tabs')}>
      {tabs.map((tab) => {
        const { icon, title } = describeTab(tab, project, words);
        const close = () => closeTab(project.id, tab);
        return (
          <Tabs.Tab
            key={tabKey(tab)}
            value={tabKey(tab)}
            title={title}
            aria-keyshortcuts="Delete"
            onAuxClick={({ button }) => button === 1 && close()}
            onKeyDown={({ key }) => {
              if (key !== 'Delete' && key !== 'Backspace') return;
              close();
              requestAnimationFrame(() => frontElement()?.focus());
            }}
            className={classes(
              'group flex h-7 max-w-56 shrink-0 items-center gap-1.5 rounded-md pl-2 font-medium text-muted select-none hover:bg-hover aria-selected:bg-selected aria-selected:text-ink',
              closable ? 'pr-1' : 'pr-2.5',
            )}
          >
            {icon}
            <span className="flex-1 truncate text-left">{title}</span>
            {/* A tab may hold no button of its own; the keyboard closes it with Delete. */}
            {closable && (
              <span
                aria-hidden
                title={words.t('common.closeTab')}
                onClick={(event) => {
                  event.stopPropagation();
                  close();
                }}
                className={classes(
                  '-ml-1 grid size-5 shrink-0 place-items-center rounded-sm text-faint hover:bg-selected hover:text-ink',
                  tabKey(tab) !== frontKey && 'on-row-hover',
                )}
              >
                <X className="size-3" />
              </span>
            )}
          </Tabs.Tab>
        );
      })}
    </Tabs.List>
  );
}
