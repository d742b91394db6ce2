import { ChevronRight, Wrench } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ProjectView } from '#shared/domain/project.ts';
import { useWords } from '../../i18n/words.ts';
import { AutofixDialog } from '../autofix/autofix-dialog.tsx';

export function AutomationPage({ project }: { project?: ProjectView }): ReactNode {
  const { t } = useWords();
  const [open, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
        className="flex items-center gap-3 rounded-lg border border-line-strong p-3 text-left shadow-card hover:bg-hover"
      >
        <span className="grid size-9 shrink-0 place-items-center rounded-lg bg-accent-soft text-accent-ink">
          <Wrench className="size-4" />
        </span>
        <span className="flex-1">
          <span className="block font-medium">{t('autofix.name')}</span>
          <span className="block text-sm text-muted">{t('autofix.settings.card')}</span>
        </span>
        <ChevronRight className="text-faint" />
      </button>
      {open && <AutofixDialog project={project} onClose={() => setOpen(false)} />}
    </>
  );
}
