import { Cpu, Settings2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSnapshot } from '../../connection/engine.ts';
import { useWords } from '../../i18n/words.ts';
import { openSettings } from '../../layout/overlays.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { useHasEngine } from './engines.ts';
import { FoundEngines } from './found-engines.tsx';

/** Stands in for its children while neither a model nor an agent can be used. */
export function ModelOffer({ children }: { children?: ReactNode }): ReactNode {
  const words = useWords();
  const { failure, source } = useSnapshot(({ model }) => model);
  if (useHasEngine()) return children;
  const text = failure && failure.code !== 'modelMissing' ? words.failure(failure) : words.t('models.offer.text');
  return (
    <EmptyState icon={Cpu} title={words.t('models.offer.title')} text={text}>
      <div className="flex w-[min(28rem,100vw-3rem)] max-w-full flex-col items-center gap-4">
        {source === 'settings' && <FoundEngines />}
        <Button icon={Settings2} onClick={() => openSettings('model')}>
          {words.t('models.open')}
        </Button>
      </div>
    </EmptyState>
  );
}
