import { Circle, CircleCheck, CircleDot, CirclePause, ShieldQuestionMark } from 'lucide-react';
import type { ReactNode } from 'react';
import { type AutofixStatus, isOffer } from '#shared/domain/autofix.ts';
import { describeStatus } from '#shared/i18n/describe.ts';
import { translator } from '#shared/i18n/translator.ts';
import { request } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { openChat } from '../../layout/navigation.ts';
import { ASKING, type Look, StateIcon, WAITING, WORKING } from '../../ui/state-icon.tsx';
import { useNow } from '../../ui/use-now.ts';
import { useProject } from '../projects/project-context.tsx';

const LOOKS: Record<AutofixStatus['kind'], Look> = {
  off: { icon: Circle, tone: 'plain' },
  green: { icon: CircleCheck, tone: 'good' },
  idle: { icon: CircleDot, tone: 'plain' },
  untrusted: { icon: ShieldQuestionMark, tone: 'plain' },
  waitingForBuilds: WAITING,
  waitingForChat: WAITING,
  waitingForQuiet: WAITING,
  waitingForGit: WAITING,
  preparing: WORKING,
  fixing: WORKING,
  checking: WORKING,
  reviewing: WORKING,
  waitingForAnswer: ASKING,
  needsYou: ASKING,
};

const PAUSED: Look = { icon: CirclePause, tone: 'plain' };

const ACTION = 'h-5 shrink-0 rounded-sm px-1.5 font-medium text-accent-ink hover:bg-hover';

function Countdown({ status }: { status: AutofixStatus }): ReactNode {
  return describeStatus(status, useWords().language, useNow(250));
}

function lookOf(status: AutofixStatus): Look {
  return status.kind === 'needsYou' && status.builds.every(isOffer) ? LOOKS.idle : LOOKS[status.kind];
}

function chatOf(status: AutofixStatus): string | undefined {
  if (status.kind === 'needsYou') return status.builds.find(({ chatId }) => chatId)?.chatId;
  return 'chatId' in status ? status.chatId : undefined;
}

/** Enough to tell two checkouts apart. A path cut at its end would lose just that. */
function endOfPath(path: string): string {
  return path.replace(/^.+(?=(?:[/\\][^/\\]+){2}$)/, '…');
}

export function StatusBar(): ReactNode {
  const { t, language } = useWords();
  const {
    id: projectId,
    root,
    autofix: { status, paused },
  } = useProject();
  const counting = status.kind === 'waitingForQuiet';
  const chatId = chatOf(status);
  const isPaused = paused && status.kind === 'off';
  const text = isPaused ? translator(language)('autofix:status.paused') : describeStatus(status, language, 0);
  return (
    <footer className="flex h-7 shrink-0 items-center gap-2 border-t bg-panel px-4 text-sm text-muted">
      <StateIcon look={isPaused ? PAUSED : lookOf(status)} />
      {/* A screen reader would read out every second of the countdown. */}
      <p role="status" aria-live={counting ? 'off' : 'polite'} className="truncate tabular-nums">
        {counting ? <Countdown status={status} /> : text}
      </p>
      {counting && (
        <button type="button" onClick={() => void request('autofix.startNow', { projectId })} className={ACTION}>
          {t('autofix.startNow')}
        </button>
      )}
      {chatId && (
        <button type="button" onClick={() => openChat(projectId, chatId)} className={ACTION}>
          {t('chat.open')}
        </button>
      )}
      <span title={root} className="hidden min-w-0 flex-1 truncate pl-6 text-right text-faint md:block">
        {endOfPath(root)}
      </span>
    </footer>
  );
}
