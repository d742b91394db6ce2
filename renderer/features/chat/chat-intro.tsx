import { MessageSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { useWords } from '../../i18n/words.ts';
import { EmptyState } from '../../ui/empty-state.tsx';
import { ModelOffer } from '../models/model-offer.tsx';
import { useProject } from '../projects/project-context.tsx';

/** Stands where the feed will be. */
export function ChatIntro(): ReactNode {
  const { t } = useWords();
  const { name, autofix } = useProject();
  return (
    <ModelOffer>
      <EmptyState
        icon={MessageSquare}
        title={t('chat.intro.title', { name })}
        text={t(autofix.enabled ? 'chat.intro.autofixOn' : 'chat.intro.autofixOff')}
      />
    </ModelOffer>
  );
}
