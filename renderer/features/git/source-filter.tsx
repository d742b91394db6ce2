import { Menu } from '@base-ui/react/menu';
import { FileDiff, ListFilter, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { GitSource } from '#shared/domain/git.ts';
import { useQuery } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { openTab } from '../../layout/navigation.ts';
import { IconButton, QUIET_TRIGGER } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { MenuChoice, MenuPopup } from '../../ui/menu.tsx';
import { chatTitle } from '../chat/chat-label.tsx';
import { useProject } from '../projects/project-context.tsx';
import { changePanel, usePanel } from './git-actions.ts';

/** Narrows the lists to the files that one chat or autofix task has changed. */
export function SourceFilter({ revision }: { revision: string }): ReactNode {
  const words = useWords();
  const { t } = words;
  const { id: projectId, chats } = useProject();
  const { sourceId } = usePanel(projectId);
  const [open, setOpen] = useState(false);
  const { value: sources } = useQuery('git.sources', open || sourceId ? { projectId } : null, revision);
  const chosen = sources?.find(({ id }) => id === sourceId);
  const choose = (id: string) => changePanel(projectId, { sourceId: id || undefined });

  function labelOf({ chatId, build }: Pick<GitSource, 'chatId' | 'build'>): string {
    const chat = chatTitle(
      chats.find(({ id }) => id === chatId),
      words,
    );
    return build === undefined ? chat : t('git.filter.task', { build, chat });
  }

  return (
    <div className={classes('flex items-center rounded-md pr-0.5', sourceId && 'bg-accent-soft')}>
      <Menu.Root open={open} onOpenChange={setOpen}>
        <Menu.Trigger className={classes(QUIET_TRIGGER, 'mr-auto min-w-0')}>
          <ListFilter className={sourceId ? 'text-accent-ink' : undefined} />
          <span className="truncate">{sourceId ? labelOf(chosen ?? { chatId: sourceId }) : t('git.filter.title')}</span>
        </Menu.Trigger>
        <MenuPopup className="w-72">
          <Menu.RadioGroup value={sourceId ?? ''} onValueChange={choose}>
            <MenuChoice value="" label={t('git.filter.all')} />
            {sources?.map((source) => (
              <MenuChoice key={source.id} value={source.id} label={labelOf(source)} />
            ))}
          </Menu.RadioGroup>
          {sources?.length === 0 && <p className="px-2.5 py-1 text-sm text-faint">{t('git.filter.noSources')}</p>}
        </MenuPopup>
      </Menu.Root>
      {chosen && (
        <IconButton
          icon={FileDiff}
          label={t('git.filter.showDiff')}
          onClick={() => openTab(projectId, { kind: 'diff', changeSets: chosen.changeSets })}
        />
      )}
      {sourceId && <IconButton icon={X} label={t('git.filter.clear')} onClick={() => choose('')} />}
    </div>
  );
}
