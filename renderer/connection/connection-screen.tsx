import { KeyRound, TriangleAlert, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { useWords } from '../i18n/words.ts';
import { Button } from '../ui/button.tsx';
import { Banner } from '../ui/callout.tsx';
import { EmptyState, Loading } from '../ui/empty-state.tsx';
import { useEngine } from './engine.ts';

/** Fills the window while there is no engine to show. */
export function ConnectionScreen(): ReactNode {
  const { t, failure: describe } = useWords();
  const { link, failure } = useEngine();
  if (link === 'connecting' && !failure) return <Loading />;
  if (link === 'connecting' || link === 'open') {
    return (
      <EmptyState icon={TriangleAlert} title={t('common.crashed')} text={failure && describe(failure)}>
        <Button onClick={() => location.reload()}>{t('common.reload')}</Button>
      </EmptyState>
    );
  }
  return (
    <EmptyState
      icon={link === 'lost' ? Unplug : KeyRound}
      title={t(`connection.${link}.title`)}
      text={t(`connection.${link}.text`)}
    >
      <code className="rounded-md border bg-inset px-3 py-1.5 text-sm">greenloop serve</code>
    </EmptyState>
  );
}

export function ConnectionBanner(): ReactNode {
  const { t } = useWords();
  const lost = useEngine(({ link }) => link === 'lost');
  return lost && <Banner tone="warn" icon={Unplug} role="alert" text={t('connection.banner')} />;
}
