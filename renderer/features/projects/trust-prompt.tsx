import { ShieldQuestionMark, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { describeFailure } from '#shared/domain/failure.ts';
import type { ConfiguredCommand } from '#shared/domain/project.ts';
import { request } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { Button } from '../../ui/button.tsx';
import { Banner, Callout } from '../../ui/callout.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { ExactText } from '../../ui/exact-text.tsx';
import { useProject } from './project-context.tsx';

/** By project: the question that the user has put off. Another set of commands is another question. */
const usePutOff = create<Record<string, string | undefined>>(() => ({}));

function CommandList({ commands }: { commands: ConfiguredCommand[] }): ReactNode {
  const { t, language } = useWords();
  const [failure] = useProject().config.failures;
  if (commands.length === 0) {
    const why = failure ? describeFailure(failure, language) : t('projects.trust.none');
    return <p className="rounded-lg border bg-inset p-3 text-muted wrap-anywhere">{why}</p>;
  }
  return (
    <ul
      tabIndex={0}
      aria-label={t('projects.trust.commands')}
      className="divide-y overflow-y-auto rounded-lg border bg-inset"
    >
      {commands.map(({ id, kind, name, command, details }) => (
        <li key={`${kind}:${name}:${id}`} className="px-3 py-2">
          <div className="flex items-baseline justify-between gap-3">
            <span className="font-medium wrap-anywhere">{name}</span>
            <span className="shrink-0 text-xs text-faint">{t(`jobs.kind.${kind}`)}</span>
          </div>
          <ExactText text={command} />
          {details.length > 0 && (
            <ExactText text={details.join('\n')} className="mt-1 border-l-2 border-line-strong pl-2 text-muted" />
          )}
        </li>
      ))}
    </ul>
  );
}

/** Asks before anything from the folder runs. After "Not now", a banner leads back to the question. */
export function TrustPrompt(): ReactNode {
  const { t } = useWords();
  const { id: projectId, name, root, trust } = useProject();
  const commandIds = trust.pending.map(({ id }) => id);
  const question = JSON.stringify([trust.trusted, commandIds]);
  const isPutOff = usePutOff((state) => state[projectId] === question);
  if (trust.trusted && commandIds.length === 0) return null;

  const about = trust.trusted ? 'changed' : 'first';
  const putOff = () => usePutOff.setState({ [projectId]: question });
  if (isPutOff) {
    return (
      <Banner tone="accent" icon={ShieldQuestionMark} text={t(`projects.trust.${about}.banner`)}>
        <Button size="sm" onClick={() => usePutOff.setState({ [projectId]: undefined })}>
          {t('projects.trust.review')}
        </Button>
      </Banner>
    );
  }
  return (
    <Dialog
      // Drawn anew for other commands, so that a key or a press meant for the last ones does not confirm these.
      key={question}
      title={t(`projects.trust.${about}.title`, { name })}
      description={t(`projects.trust.${about}.text`)}
      onClose={putOff}
      actions={
        <>
          <Button variant={trust.holdsHome ? 'primary' : 'secondary'} onClick={putOff}>
            {t('projects.trust.later')}
          </Button>
          <Button
            variant={trust.holdsHome ? 'secondary' : 'primary'}
            onClick={() => request('project.trust', { projectId, commandIds })}
          >
            {t(`projects.trust.${about}.accept`)}
          </Button>
        </>
      }
    >
      <div className="flex min-h-0 flex-col gap-2 px-5 pb-5">
        <div className="flex items-baseline justify-between gap-3 text-sm">
          <p className="font-mono text-faint wrap-anywhere">{root}</p>
          {/* Where scroll bars are hidden, nothing else shows that a long list goes on. */}
          {commandIds.length > 1 && (
            <p className="shrink-0 font-medium">{t('projects.trust.count', { count: commandIds.length })}</p>
          )}
        </div>
        {trust.holdsHome && <Callout tone="warn" icon={TriangleAlert} text={t('projects.trust.home')} />}
        <CommandList commands={trust.pending} />
      </div>
    </Dialog>
  );
}
