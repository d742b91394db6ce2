import { ShieldQuestionMark, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type Answer, MODES } from '#shared/domain/approval.ts';
import { request } from '../../connection/request.ts';
import { useWords, type Words } from '../../i18n/words.ts';
import { Button } from '../../ui/button.tsx';
import { Chevron } from '../../ui/chevron.tsx';
import { TextInput } from '../../ui/controls.tsx';
import { ExactText } from '../../ui/exact-text.tsx';
import { FilePath, LineCounts } from '../../ui/file-path.tsx';
import { isPlainEnter } from '../../ui/keys.ts';
import { useProjectId } from '../projects/project-context.tsx';
import { describeRule } from '../settings/describe-rule.ts';
import { CardFrame } from './card-frame.tsx';
import { ViewDiffButton } from './feed/change-cards.tsx';
import type { ApprovalRequest, UndoRequest } from './feed/derive-feed.ts';
import { FoldScope } from './feed/folds.ts';
import { Parameters } from './feed/parameters.tsx';
import { Patch } from './feed/patch.tsx';
import { describeCall, inputOf, isMcpTool } from './feed/tool-label.ts';

const LONGEST_REASON = 10_000;

/** What a yes means, where the parameters alone do not say it. */
function purposeOf({ call, rules }: ApprovalRequest, words: Words): string | undefined {
  const { t } = words;
  const { label, subject } = describeCall(call, words);
  const input = inputOf(call);
  // After a redirect it is not the host in the parameters.
  const hosts = rules.flatMap((rule) => (rule.kind === 'host' ? rule.host : []));
  const mode = call.name === 'switch_mode' ? MODES.find((name) => name === input.mode) : undefined;
  if (hosts.length > 0) return t('approval.purpose.host', { host: hosts.join(', ') });
  if (mode === 'unrestricted') return t('chat.unrestricted.text');
  if (mode) return t('approval.purpose.mode', { mode: subject, caption: t(`chat.caption.${mode}`) });
  if (call.name === 'run_builds') return t('approval.purpose.builds');
  if (isMcpTool(call)) return t('approval.purpose.mcp', { server: label, tool: subject });
  return undefined;
}

function Purpose({ card }: { card: ApprovalRequest }): ReactNode {
  const words = useWords();
  const purpose = purposeOf(card, words);
  const { icon: Icon } = describeCall(card.call, words);
  return (
    purpose && (
      <p className="flex gap-2.5 border-b px-3 py-2 wrap-anywhere">
        <Icon className="mt-0.75 text-faint" />
        {purpose}
      </p>
    )
  );
}

function Details({ card }: { card: ApprovalRequest }): ReactNode {
  const { call, preview } = card;
  const { t } = useWords();
  const [open, setOpen] = useState(false);
  const parameters = <Parameters call={call} />;
  if (preview?.kind !== 'edit')
    return (
      <>
        <Purpose card={card} />
        {parameters}
      </>
    );
  return (
    <FoldScope value={call.id}>
      <div className="flex items-center gap-3 border-b py-1 pr-1.5 pl-3">
        <ExactText text={preview.path} className="min-w-0" />
        <LineCounts {...preview} />
        <Button size="sm" variant="ghost" aria-expanded={open} onClick={() => setOpen(!open)} className="ml-auto">
          {t('approval.parameters')}
          <Chevron open={open} />
        </Button>
      </div>
      {open && <div className="border-b">{parameters}</div>}
      <Patch {...preview} />
    </FoldScope>
  );
}

export function ApprovalCard({ chatId, card }: { chatId: string; card: ApprovalRequest }): ReactNode {
  const words = useWords();
  const { t } = words;
  const projectId = useProjectId();
  const [reason, setReason] = useState('');
  const { call, callId, rules } = card;
  const answer = (given: Answer) =>
    request('chat.answer', {
      projectId,
      chatId,
      callId,
      answer: given,
      reason: (given === 'reject' && reason.trim()) || undefined,
    });

  return (
    <CardFrame
      icon={ShieldQuestionMark}
      title={t('approval.title')}
      aside={
        <code title={call.name} className="max-w-2/5 truncate text-sm/5 text-muted">
          {call.name}
        </code>
      }
      text={t(`approval.why.${card.reason}`)}
      actions={
        <>
          <Button variant="primary" onClick={() => answer('approve')}>
            {t(call.name === 'write_to_file' ? 'approval.save' : 'approval.approve')}
          </Button>
          {rules.length > 0 && (
            <Button aria-describedby={`rules-${callId}`} onClick={() => answer('always')}>
              {t('approval.always')}
            </Button>
          )}
          <div className="flex min-w-0 flex-1 basis-84 gap-2">
            <Button onClick={() => answer('reject')}>{t('approval.reject')}</Button>
            <TextInput
              aria-label={t('approval.reason')}
              placeholder={t('approval.reason')}
              maxLength={LONGEST_REASON}
              value={reason}
              onChange={({ target }) => setReason(target.value)}
              onKeyDown={(event) => isPlainEnter(event) && reason.trim() && void answer('reject')}
            />
          </div>
          {rules.length > 0 && (
            <p
              id={`rules-${callId}`}
              className="flex basis-full flex-wrap items-baseline gap-x-1.5 gap-y-1 text-sm text-faint"
            >
              {t('approval.saves')}
              {rules.map((rule) => {
                const { pattern, meaning } = describeRule(rule, words);
                return (
                  <code key={pattern} title={meaning} className="rounded-sm bg-selected px-1 text-ink wrap-anywhere">
                    {pattern}
                  </code>
                );
              })}
            </p>
          )}
        </>
      }
    >
      <Details card={card} />
    </CardFrame>
  );
}

export function UndoCard({
  chatId,
  card: { requestId, paths, undone },
}: {
  chatId: string;
  card: UndoRequest;
}): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const answer = (undo: boolean) => request('chat.answerUndo', { projectId, chatId, requestId, undo });
  return (
    <CardFrame
      compact
      icon={Undo2}
      title={t('approval.undo.title')}
      text={t('approval.undo.text')}
      actions={
        <>
          <Button variant="primary" onClick={() => answer(false)}>
            {t('approval.undo.keep')}
          </Button>
          <Button onClick={() => answer(true)}>{t('approval.undo.undo')}</Button>
          <span className="ml-auto">
            <ViewDiffButton changeSets={undone} />
          </span>
        </>
      }
    >
      <ul className="px-3 py-1.5">
        {paths.map((path) => (
          <li key={path} className="py-0.5">
            <FilePath path={path} />
          </li>
        ))}
      </ul>
    </CardFrame>
  );
}
