import { Plug, ShieldAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { InstallCard } from '#shared/domain/rigor.ts';
import { request } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { Button } from '../../ui/button.tsx';
import { ExactText } from '../../ui/exact-text.tsx';
import { CardFrame } from '../chat/card-frame.tsx';
import { useProjectId } from '../projects/project-context.tsx';
import { FlaggedLines } from './flagged-lines.tsx';

export function InstallPrompt({
  chatId,
  callId,
  card,
}: {
  chatId: string;
  callId: string;
  card: InstallCard;
}): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  const { name, source, description, server, findings } = card;
  const flagged = findings.length > 0;
  const answer = (yes: boolean) =>
    request('chat.answerCard', { projectId, chatId, callId, answer: { kind: 'consent', yes } });
  return (
    <CardFrame
      icon={flagged ? ShieldAlert : Plug}
      title={t(server ? 'rigor.install.serverTitle' : 'rigor.install.skillTitle')}
      text={t(`rigor.install.${server?.kind ?? 'skill'}Text`)}
      actions={
        <>
          <Button variant={flagged ? 'primary' : 'secondary'} onClick={() => answer(false)}>
            {t('rigor.install.no')}
          </Button>
          <Button onClick={() => answer(true)}>{t(flagged ? 'rigor.install.yesAnyway' : 'rigor.install.yes')}</Button>
        </>
      }
    >
      <div className="flex flex-col gap-2.5 px-3 py-2.5">
        <div className="wrap-anywhere">
          <p>
            <span className="font-semibold">{name}</span> <span className="text-muted">{description}</span>
          </p>
          <p className="text-sm text-faint">{t('rigor.install.from', { source })}</p>
        </div>
        {server && <ExactText text={server.target} className="rounded-md border bg-canvas px-2 py-1" />}
        {flagged ? (
          <FlaggedLines findings={findings} />
        ) : (
          <p className="text-sm text-muted">{t('rigor.install.nothingFlagged')}</p>
        )}
      </div>
    </CardFrame>
  );
}
