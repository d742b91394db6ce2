import { Tabs } from '@base-ui/react/tabs';
import { FileCode, FileDiff, FileText, Microscope, SquarePen, SquareTerminal, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { ProjectView } from '#shared/domain/project.ts';
import { ChatIcon, chatTitle } from '../features/chat/chat-label.tsx';
import { describeGitTab } from '../features/git/git-tab.ts';
import { findJob, JobIcon } from '../features/jobs/job-state.tsx';
import { useProject } from '../features/projects/project-context.tsx';
import { useWords, type Words } from '../i18n/words.ts';
import { baseName } from '../ui/base-name.ts';
import { classes } from '../ui/classes.ts';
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

/** The ends of the strip beyond which more tabs lie. They fade out to say so. */
function hiddenEnds({ scrollLeft, scrollWidth, clientWidth }: HTMLElement): { before: boolean; after: boolean } {
  return { before: scrollLeft > 1, after: scrollLeft + clientWidth < scrollWidth - 1 };
}

export function TabStrip({ tabs, front }: { tabs: Tab[]; front: Tab }): ReactNode {
  const words = useWords();
  const project = useProject();
  const list = useRef<HTMLDivElement>(null);
  const frontKey = tabKey(front);
  const closable = tabs.length > 1 || front.kind !== 'newChat';
  const frontElement = () => list.current?.querySelector<HTMLElement>('[aria-selected="true"]');

  const [hidden, setHidden] = useState({ before: false, after: false });

  useEffect(() => {
    const strip = list.current;
    if (!strip) return;
    const observer = new ResizeObserver(() => {
      frontElement()?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
      setHidden(hiddenEnds(strip));
    });
    observer.observe(strip);
    // A tab grows when its title arrives, though a full strip does not.
    for (const tab of strip.children) observer.observe(tab);
    return () => observer.disconnect();
  }, [frontKey, tabs.length]);

  return (
    <Tabs.List
      ref={list}
      aria-label={words.t('common.tabs')}
      onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy({ left: deltaY })}
      onScroll={({ currentTarget }) => setHidden(hiddenEnds(currentTarget))}
      className={classes(
        'flex min-w-0 scroll-px-6 gap-0.5 overflow-x-auto [scrollbar-width:none]',
        hidden.before && 'mask-l-from-[calc(100%-24px)]',
        hidden.after && 'mask-r-from-[calc(100%-24px)]',
      )}
    >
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
