import { CircleAlert, FlaskConical, RotateCcw, ScanSearch, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { isOffer, type NeedsYou } from '#shared/domain/autofix.ts';
import { request } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { openChat } from '../../layout/navigation.ts';
import { Button } from '../../ui/button.tsx';
import { Callout } from '../../ui/callout.tsx';
import { useProjectId } from '../projects/project-context.tsx';
import { ModelSettingsButton } from '../settings/model-settings-button.tsx';

/** What autofix could not do, or leaves to the user until they ask. */
export function NeedsYouNote({ note }: { note: NeedsYou }): ReactNode {
  const { t, failure } = useWords();
  const projectId = useProjectId();
  const { build, reason, chatId } = note;
  const offered = isOffer(note);
  const look = !offered
    ? ({ tone: 'warn', icon: CircleAlert, title: t('autofix.needsYou') } as const)
    : reason.code === 'taskNewTest'
      ? ({ tone: 'plain', icon: FlaskConical, title: t('autofix.offer.test') } as const)
      : ({ tone: 'plain', icon: ScanSearch, title: t('autofix.offer.findings') } as const);
  return (
    <div className="mt-0.5 mb-1.5">
      <Callout role="group" {...look} text={failure(reason)}>
        {reason.code !== 'taskUndoWaiting' && (
          <Button
            size="sm"
            icon={offered ? Wrench : RotateCcw}
            onClick={() => request('autofix.retry', { projectId, build })}
          >
            {t(offered ? 'autofix.offer.fix' : 'common.retry')}
          </Button>
        )}
        {chatId && (
          <Button size="sm" onClick={() => openChat(projectId, chatId)}>
            {t('chat.open')}
          </Button>
        )}
        <ModelSettingsButton after={reason} />
      </Callout>
    </div>
  );
}
