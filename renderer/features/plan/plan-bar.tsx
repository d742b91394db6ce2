import { ChevronRight, Circle, CircleCheck, CircleDot, ClipboardList } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ChatSummary } from '#shared/domain/chat.ts';
import { PLAN_DOCUMENTS, type Step } from '#shared/domain/plan.ts';
import { request } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { Button } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { Elapsed } from '../../ui/elapsed.tsx';
import { InlineCode } from '../../ui/inline-code.tsx';
import { type Look, StateIcon } from '../../ui/state-icon.tsx';
import { askingSubtask } from '../chat/chat-family.ts';
import { focusMessageBox } from '../chat/message-box.tsx';
import { BuildsNow } from '../jobs/build-strip.tsx';
import { useProject } from '../projects/project-context.tsx';
import { DocumentLink } from './document-link.tsx';
import { FlowSwitch } from './flow-setting.tsx';

/** Green is kept for the builds: a ticked step is only the agent's word. */
const STEP_LOOKS: Record<Step['status'], Look> = {
  pending: { icon: Circle, tone: 'plain' },
  in_progress: { icon: CircleDot, tone: 'accent' },
  done: { icon: CircleCheck, tone: 'accent' },
};

const BUILDS_LISTED = 3;

function Progress({ chat, complete }: { chat: ChatSummary; complete: boolean }): ReactNode {
  const { t } = useWords();
  const { chats } = useProject();
  const { activity } = chat;
  if (complete) return <span className="font-medium">{t('plan.bar.complete')}</span>;
  if (activity.kind === 'waitingForAnswer' || askingSubtask(chat, chats))
    return <span className="text-accent-ink">{t('plan.bar.waiting')}</span>;
  if (activity.kind === 'idle') return null;
  return (
    <span className="text-muted tabular-nums">
      {t('plan.bar.working')} {activity.kind === 'working' && <Elapsed since={activity.since} />}
    </span>
  );
}

function StepList({ steps, hidesDone }: { steps: Step[]; hidesDone: boolean }): ReactNode {
  const { t } = useWords();
  return (
    <ol tabIndex={0} aria-label={t('plan.bar.steps')} className="mb-2 max-h-[22vh] overflow-y-auto px-2">
      {steps.map(
        ({ text, status }, index) =>
          !(hidesDone && status === 'done') && (
            <li
              key={index}
              className={classes('flex gap-2 py-0.5', status === 'in_progress' ? 'font-medium' : 'text-muted')}
            >
              <StateIcon look={STEP_LOOKS[status]} label={t(`plan.status.${status}`)} className="mt-0.5" />
              <span className="min-w-0 wrap-anywhere">
                <InlineCode text={text} />
              </span>
            </li>
          ),
      )}
    </ol>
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
  const [hidesDone, setHidesDone] = useState(false);
  const { steps = [], documents = {} } = chat.plan ?? {};
  const done = steps.filter(({ status }) => status === 'done').length;
  const complete = done === steps.length;
  // While planning, the "Plan ready" card shows the same steps.
  const open = steps.length > 0 && (chosenOpen ?? (chat.mode !== 'plan' && !complete));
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
              <span role="status" className="whitespace-nowrap">
                <Progress chat={chat} complete={complete} />
              </span>
              {complete && <BuildsNow most={BUILDS_LISTED} />}
            </>
          )}
          <span className="ml-auto flex flex-wrap empty:hidden">
            {open && done > 0 && (
              <Button
                size="sm"
                variant="ghost"
                aria-pressed={hidesDone}
                onClick={() => setHidesDone(!hidesDone)}
                className="aria-pressed:bg-selected aria-pressed:text-ink"
              >
                {t('plan.bar.hideCompleted')}
              </Button>
            )}
            {written.map((document) => (
              <DocumentLink key={document} chatId={chat.id} document={document} />
            ))}
          </span>
        </div>
        {open && <StepList steps={steps} hidesDone={hidesDone} />}
      </div>
    </section>
  );
}
