import { BookmarkCheck, BookmarkPlus, Microscope } from 'lucide-react';
import type { ReactNode } from 'react';
import type { TaskView } from '#shared/domain/rigor.ts';
import { request, useQuery } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { openTab } from '../../layout/navigation.ts';
import { type Tab } from '../../layout/tabs.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState, LoadFailure, Loading } from '../../ui/empty-state.tsx';
import { useProject, useProjectId } from '../projects/project-context.tsx';
import { Cost, Timeline } from './timeline.tsx';

type RigorTab = Extract<Tab, { kind: 'rigor' }>;

function LearnedRules({ chatId, task: { id, rules, keptAt } }: { chatId: string; task: TaskView }): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const press = (): unknown =>
    keptAt
      ? openTab(projectId, { kind: 'file', path: keptAt })
      : request('rigor.keepRules', { projectId, chatId, task: id });
  return (
    <section aria-label={t('rigor.rules.title')} className="rounded-lg border bg-inset p-3">
      <h3 className="font-semibold">{t('rigor.rules.title')}</h3>
      <ul className="my-2 list-disc pl-4 marker:text-faint wrap-anywhere">
        {rules.map(({ rule }) => (
          <li key={rule}>{rule}</li>
        ))}
      </ul>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5">
        <Button variant={keptAt ? 'secondary' : 'primary'} icon={keptAt ? BookmarkCheck : BookmarkPlus} onClick={press}>
          {t(keptAt ? 'common.show' : 'rigor.rules.keep')}
        </Button>
        <p role="status" className="min-w-0 text-sm text-muted wrap-anywhere">
          {keptAt ? t('rigor.entry.kept', { path: keptAt }) : t('rigor.rules.text')}
        </p>
      </div>
    </section>
  );
}

function TaskJournal({ tab, task }: { tab: RigorTab; task: TaskView }): ReactNode {
  const { t } = useWords();
  const sum = (field: 'tokens' | 'durationMs'): number => task.timeline.reduce((all, item) => all + item[field], 0);
  const title = task.title || t('rigor.view.task');
  return (
    <section aria-label={title}>
      <div className="mb-4 flex items-baseline justify-between gap-x-4 border-b pb-2.5 @max-lg:flex-col">
        <h2 className="line-clamp-2 text-lg font-semibold wrap-anywhere">{title}</h2>
        <Cost tokens={sum('tokens')} durationMs={sum('durationMs')} />
      </div>
      <Timeline timeline={task.timeline} target={tab.entry} />
      {task.rules.length > 0 && <LearnedRules chatId={tab.chatId} task={task} />}
    </section>
  );
}

export function RigorView({ tab }: { tab: RigorTab }): ReactNode {
  const { t } = useWords();
  const { id: projectId, chats } = useProject();
  const chat = chats.find(({ id }) => id === tab.chatId);
  const {
    value: tasks,
    failure,
    reload,
  } = useQuery('rigor.journal', { projectId, chatId: tab.chatId }, `${chat?.updatedAt} ${chat?.activity.kind}`);
  if (failure) return <LoadFailure failure={failure} onRetry={reload} />;
  if (!tasks) return <Loading />;
  if (tasks.length === 0)
    return <EmptyState icon={Microscope} title={t('rigor.view.emptyTitle')} text={t('rigor.view.emptyText')} />;
  return (
    <div
      role="region"
      aria-label={t('rigor.tab')}
      tabIndex={0}
      className="@container relative h-full min-h-0 flex-1 overflow-y-auto scroll-gutters"
    >
      <div className="mx-auto flex max-w-240 flex-col gap-8 px-3 py-5">
        {tasks.map((task) => (
          <TaskJournal key={task.id} tab={tab} task={task} />
        ))}
      </div>
    </div>
  );
}
