import { Circle, CircleCheck, CircleDot, Microscope } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ChatSummary } from '#shared/domain/chat.ts';
import { type RigorLevel, type RigorStatus, stagesOf } from '#shared/domain/rigor.ts';
import { useSnapshot } from '../../connection/engine.ts';
import { request, useQuery } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { openTab } from '../../layout/navigation.ts';
import { Button } from '../../ui/button.tsx';
import { type Look, StateIcon } from '../../ui/state-icon.tsx';
import { focusMessageBox } from '../chat/message-box.tsx';
import { useProjectId } from '../projects/project-context.tsx';
import { OUTCOME_LOOKS } from './describe-entry.ts';

const LOOKS = {
  done: { icon: CircleCheck, tone: 'accent' },
  now: { icon: CircleDot, tone: 'accent' },
  ahead: { icon: Circle, tone: 'plain' },
} satisfies Record<string, Look>;

function Stages({ level, status: { stage, outcome } }: { level: RigorLevel; status: RigorStatus }): ReactNode {
  const { t } = useWords();
  if (outcome === 'completed' || outcome === 'dropped') {
    return (
      <span className="flex items-center gap-1.5 font-medium">
        <StateIcon look={OUTCOME_LOOKS[outcome]} />
        {t(`rigor.outcome.${outcome}`)}
      </span>
    );
  }
  const stages = stagesOf(level);
  return (
    <ol className="flex items-center gap-1">
      {stages.map((name, index) => {
        const state = name === stage ? 'now' : index < stages.indexOf(stage) ? 'done' : 'ahead';
        const title = t(`rigor.stage.${name}`);
        return (
          <li key={name} aria-current={state === 'now' ? 'step' : undefined} className="flex items-center gap-1">
            <StateIcon
              look={state === 'now' && outcome ? OUTCOME_LOOKS[outcome] : LOOKS[state]}
              label={`${title}: ${t(`rigor.state.${state}`)}`}
            />
            {state === 'now' && (
              <span aria-hidden className="mr-1 font-medium whitespace-nowrap">
                {title}
              </span>
            )}
          </li>
        );
      })}
    </ol>
  );
}

export function RigorBar({ chat }: { chat: ChatSummary }): ReactNode {
  const { t } = useWords();
  const ref = { projectId: useProjectId(), chatId: chat.id };
  const limit = useSnapshot(({ settings }) => settings.rigorReviews);
  const { rigor: level = 'off', updatedAt, activity, usage } = chat;
  const revision = [level, updatedAt, activity.kind, usage.requests].join();
  const { value: status } = useQuery('rigor.status', level === 'off' ? null : ref, revision);
  if (!status) return null;
  const drop = (): Promise<unknown> => {
    focusMessageBox();
    return request('rigor.drop', ref);
  };
  return (
    <section aria-label={t('rigor.stages')} className="shrink-0 overflow-hidden border-b text-sm scroll-gutters">
      <div className="mx-auto flex min-h-8 max-w-feed flex-wrap items-center gap-x-3 py-1 pr-0.5 pl-2.5">
        <Stages level={level} status={status} />
        {status.reviews > 0 && (
          <span className="text-muted tabular-nums">{t('rigor.reviewsOf', { used: status.reviews, limit })}</span>
        )}
        <span className="ml-auto flex">
          {(status.outcome === 'unfinished' || status.outcome === 'exhausted') && (
            <Button size="sm" variant="ghost" title={t('rigor.dropHint')} onClick={drop}>
              {t('rigor.drop')}
            </Button>
          )}
          <Button
            size="sm"
            variant="ghost"
            icon={Microscope}
            onClick={() => openTab(ref.projectId, { kind: 'rigor', chatId: chat.id })}
          >
            {t('rigor.journal')}
          </Button>
        </span>
      </div>
    </section>
  );
}
