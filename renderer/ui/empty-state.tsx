import { LoaderCircle, type LucideIcon, RotateCcw, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Failure } from '#shared/domain/failure.ts';
import { useWords } from '../i18n/words.ts';
import { Button } from './button.tsx';

interface Props {
  icon: LucideIcon;
  title: string;
  text?: string;
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, text, children }: Props): ReactNode {
  return (
    <div className="flex h-full min-h-0 flex-1 flex-col items-center justify-center-safe overflow-y-auto p-6 text-center">
      <div className="mb-3 grid size-10 shrink-0 place-items-center rounded-xl border bg-inset text-faint">
        <Icon className="size-5" strokeWidth={1.75} />
      </div>
      <h2 className="max-w-full text-lg font-semibold wrap-anywhere">{title}</h2>
      {text && <p className="mt-1 max-w-100 text-balance text-muted wrap-anywhere">{text}</p>}
      {children && <div className="mt-4 flex max-w-full flex-wrap justify-center gap-2">{children}</div>}
    </div>
  );
}

/** Stands where a list in the settings would. */
export function EmptyList({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="flex items-center gap-2 rounded-lg border border-dashed border-line-strong px-3 py-2.5 text-muted">
      {children}
    </p>
  );
}

export function Loading(): ReactNode {
  const { t } = useWords();
  return (
    <div role="status" className="flex h-full flex-1 animate-appear-late items-center justify-center gap-2 text-faint">
      <LoaderCircle className="animate-spin" />
      {t('common.loading')}
    </div>
  );
}

export function LoadFailure({ failure, onRetry }: { failure: Failure; onRetry: () => void }): ReactNode {
  const words = useWords();
  return (
    <EmptyState icon={TriangleAlert} title={words.t('common.notLoaded')} text={words.failure(failure)}>
      <Button icon={RotateCcw} onClick={onRetry}>
        {words.t('common.tryAgain')}
      </Button>
    </EmptyState>
  );
}
