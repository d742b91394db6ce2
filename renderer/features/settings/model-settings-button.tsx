import type { ReactNode } from 'react';
import { type Failure, isModelFailure } from '#shared/domain/failure.ts';
import { useWords } from '../../i18n/words.ts';
import { openSettings } from '../../layout/overlays.ts';
import { Button } from '../../ui/button.tsx';

/** Shows only after a failure that the model's settings may cure. */
export function ModelSettingsButton({ after }: { after: Failure }): ReactNode {
  const { t } = useWords();
  return (
    isModelFailure(after) && (
      <Button size="sm" onClick={() => openSettings('model')}>
        {t('models.open')}
      </Button>
    )
  );
}
