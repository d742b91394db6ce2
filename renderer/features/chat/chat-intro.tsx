import { Cpu, MessageSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSnapshot } from '../../connection/engine.ts';
import { useWords } from '../../i18n/words.ts';
import { openSettings } from '../../layout/overlays.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { useProject } from '../projects/project-context.tsx';

/** Stands where the feed will be. */
export function ChatIntro(): ReactNode {
  const { t, failure: describe } = useWords();
  const { name, autofix } = useProject();
  const { choice, failure } = useSnapshot(({ model }) => model);
  if (choice && !failure) {
    return (
      <EmptyState
        icon={MessageSquare}
        title={t('chat.intro.title', { name })}
        text={t(autofix.enabled ? 'chat.intro.autofixOn' : 'chat.intro.autofixOff')}
      />
    );
  }
  const text = failure && failure.code !== 'modelMissing' ? describe(failure) : t('chat.noModel.text');
  return (
    <EmptyState icon={Cpu} title={t('chat.noModel.title')} text={text}>
      <Button variant="primary" onClick={() => openSettings('model')}>
        {t('settings.model.open')}
      </Button>
    </EmptyState>
  );
}
