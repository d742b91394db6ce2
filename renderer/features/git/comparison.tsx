import { FileDiff, Info } from 'lucide-react';
import { type ReactNode, Suspense } from 'react';
import type { GitComparison } from '#shared/domain/git.ts';
import { useWords } from '../../i18n/words.ts';
import { Banner } from '../../ui/callout.tsx';
import { EmptyState, Loading } from '../../ui/empty-state.tsx';
import { type DiffBar, DiffViewer } from '../editor/diff-viewer.tsx';

interface Props {
  path: string;
  comparison: GitComparison;
  bars?: DiffBar[];
}

export function Comparison({ path, comparison: { text, unseen }, bars }: Props): ReactNode {
  const { t } = useWords();
  if (!text) return <EmptyState icon={FileDiff} title={t('editor.notText.title')} text={t('editor.notText.text')} />;
  return (
    <>
      {unseen && <Banner tone="plain" icon={Info} text={t(`git.diff.${unseen}`)} />}
      <Suspense fallback={<Loading />}>
        <DiffViewer path={path} {...text} bars={unseen ? [] : bars} />
      </Suspense>
    </>
  );
}
