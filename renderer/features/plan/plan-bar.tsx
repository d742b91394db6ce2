import {
  ChevronRight,
  Circle,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleX,
  ClipboardList,
  LoaderCircle,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ChatSummary } from '#shared/domain/chat.ts';
import { isPending, isRed } from '#shared/domain/jobs.ts';
import { PLAN_DOCUMENTS, type Step } from '#shared/domain/plan.ts';
import { request } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { Button } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { Elapsed } from '../../ui/elapsed.tsx';
import { type Look, StateIcon } from '../../ui/state-icon.tsx';
import { focusMessageBox } from '../chat/message-box.tsx';
import { useProject } from '../projects/project-context.tsx';
import { DocumentLink } from './document-link.tsx';
import { FlowSwitch } from './flow-setting.tsx';

/** Green is kept for the builds: a ticked step is only the agent's word. */
const STEP_LOOKS: Record<Step['status'], Look> = {
  pending: { icon: Circle, tone: 'plain' },
  in_progress: { icon: CircleDot, tone: 'accent' },
  done: { icon: CircleCheck, tone: 'accent' },
};

const BUILD_LOOKS = {
  green: { icon: CircleCheck, tone: 'good' },
  red: { icon: CircleX, tone: 'bad' },
  running: { icon: LoaderCircle, tone: 'accent' },
  unknown: { icon: CircleDashed, tone: 'plain' },
} satisfies Record<string, Look>;

function BuildsState(): ReactNode {
  const { t } = useWords();
  const builds = useProject()
    .jobs.filter((job) => job.kind === 'build')
    .filter(({ manual, prompt }) => !manual && !prompt);
  if (builds.length === 0) return null;
  const settled = builds.some(({ state }) => state === 'idle') ? 'unknown' : 'green';
  const state = builds.some(isRed) ? 'red' : builds.some(isPending) ? 'running' : settled;
  return (
    <span className="flex items-center gap-1 text-muted">
      <StateIcon look={BUILD_LOOKS[state]} />
      {t(`plan.builds.${state}`)}
    </span>
  );
}

function Progress({ chat: { activity }, complete }: { chat: ChatSummary; complete: boolean }): ReactNode {
  const { t } = useWords();
  if (complete) {
    return (
      <>
        <span className="font-medium">{t('plan.bar.complete')}</span>
        <BuildsState />
      </>
    );
  }
  if (activity.kind === 'waitingForAnswer') return <span className="text-accent-ink">{t('plan.bar.waiting')}</span>;
  if (activity.kind === 'idle') return null;
  return (
    <span className="text-muted tabular-nums">
      {t('plan.bar.working')} {activity.kind === 'working' && <Elapsed since={activity.since} />}
    </span>
  );
}

function StepList({ steps }: { steps: Step[] }): ReactNode {
  const { t } = useWords();
  const [hidesDone, setHidesDone] = useState(false);
  return (
    <div className="flex items-start gap-2 pb-2 pl-2 max-sm:flex-col-reverse max-sm:items-stretch max-sm:gap-0">
      <ol tabIndex={0} aria-label={t('plan.bar.steps')} className="max-h-[22vh] min-w-0 flex-1 overflow-y-auto">
        {steps.map(
          ({ text, status }, index) =>
            !(hidesDone && status === 'done') && (
              <li
                key={index}
                className={classes('flex gap-2 py-0.5', status === 'in_progress' ? 'font-medium' : 'text-muted')}
              >
                <StateIcon look={STEP_LOOKS[status]} label={t(`plan.status.${status}`)} className="mt-0.5" />
                <span className="min-w-0 wrap-anywhere">{text}</span>
              </li>
            ),
        )}
      </ol>
      {steps.some(({ status }) => status === 'done') && (
        <Button
          size="sm"
          variant="ghost"
          aria-pressed={hidesDone}
          onClick={() => setHidesDone(!hidesDone)}
          className="self-start aria-pressed:bg-selected aria-pressed:text-ink max-sm:self-end"
        >
          {t('plan.bar.hideCompleted')}
        </Button>
      )}
    </div>
  );
}

function NoPlan({ chat }: { chat: ChatSummary }): ReactNode {
  const { t } = useWords();
  const project = useProject();
  async function enter(): Promise<void> {
    focusMessageBox();
    await request('chat.setMode', { projectId: project.id, chatId: chat.id, mode: 'plan' });
  }
  return (
    <>
      <span className="pl-2 text-faint">{t('plan.bar.none')}</span>
      {chat.mode === 'plan' ? (
        <label title={t('plan.flow.hint')} className="ml-auto flex items-center gap-1.5 pr-2 font-medium text-muted">
          {t('plan.flow.label')}
          <FlowSwitch project={project} />
        </label>
      ) : (
        <Button size="sm" variant="ghost" icon={ClipboardList} onClick={enter} className="ml-auto">
          {t('plan.bar.enter')}
        </Button>
      )}
    </>
  );
}

export function PlanBar({ chat }: { chat: ChatSummary }): ReactNode {
  const { t } = useWords();
  const [chosenOpen, setOpen] = useState<boolean>();
  const { steps = [], documents = {} } = chat.plan ?? {};
  const done = steps.filter(({ status }) => status === 'done').length;
  // While planning, the "Plan ready" card shows the same steps.
  const open = steps.length > 0 && (chosenOpen ?? (chat.mode !== 'plan' && done < steps.length));
  const written = PLAN_DOCUMENTS.filter((document) => documents[document] !== undefined);
  if (steps.length === 0 && chat.origin !== 'user') return null;

  return (
    <section aria-label={t('plan.bar.label')} className="shrink-0 overflow-hidden border-b text-sm scroll-gutters">
      <div className="mx-auto max-w-feed px-0.5">
        <div className="flex min-h-8 flex-wrap items-center gap-x-2.5 py-1">
          {steps.length === 0 ? (
            <NoPlan chat={chat} />
          ) : (
            <>
              <Button
                size="sm"
                variant="ghost"
                aria-expanded={open}
                onClick={() => setOpen(!open)}
                className="-mr-1 text-ink tabular-nums"
              >
                <ChevronRight className={classes('transition-transform', open && 'rotate-90')} />
                {t('plan.count', { done, total: steps.length })}
              </Button>
              <span role="status" className="flex flex-1 items-center gap-2.5 whitespace-nowrap">
                <Progress chat={chat} complete={done === steps.length} />
              </span>
            </>
          )}
          {written.length > 0 && (
            <span className="flex">
              {written.map((document) => (
                <DocumentLink key={document} chatId={chat.id} document={document} />
              ))}
            </span>
          )}
        </div>
        {open && <StepList steps={steps} />}
      </div>
    </section>
  );
}
