import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { request } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { Button } from '../../ui/button.tsx';
import { useProject } from '../projects/project-context.tsx';

/** For a suspect attempt, as long as nothing better has taken its place. */
export function AcceptButton({ changeSet }: { changeSet: string }): ReactNode {
  const { t } = useWords();
  const { id: projectId, autofix } = useProject();
  return (
    autofix.suspects?.[changeSet] === 'open' && (
      <Button
        size="sm"
        icon={Check}
        title={t('autofix.acceptHint')}
        onClick={() => request('autofix.accept', { projectId, changeSet })}
      >
        {t('autofix.accept')}
      </Button>
    )
  );
}
