import { MessageSquare, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { useWords } from '../../i18n/words.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { switchAutofix } from '../autofix/autofix-switch.tsx';
import { decidingBuilds } from '../jobs/job-state.tsx';
import { ModelOffer } from '../models/model-offer.tsx';
import { useProject } from '../projects/project-context.tsx';

/** Stands where the feed will be. */
export function ChatIntro(): ReactNode {
  const { t } = useWords();
  const project = useProject();
  const { name, autofix } = project;
  const failed = decidingBuilds(project).find(({ state }) => state === 'failed');
  return (
    <ModelOffer>
      <EmptyState
        icon={MessageSquare}
        title={t('chat.intro.title', { name })}
        text={t(autofix.enabled ? 'chat.intro.autofixOn' : 'chat.intro.autofixOff')}
      >
        {failed && !autofix.enabled && (
          <Button variant="primary" icon={Wrench} onClick={() => switchAutofix(project, true)} className="max-w-full">
            <span className="truncate">{t('chat.intro.fix', { build: failed.name })}</span>
          </Button>
        )}
      </EmptyState>
    </ModelOffer>
  );
}
