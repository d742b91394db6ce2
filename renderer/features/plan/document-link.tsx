import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PlanDocument } from '#shared/domain/plan.ts';
import { useWords } from '../../i18n/words.ts';
import { openTab } from '../../layout/navigation.ts';
import { Button } from '../../ui/button.tsx';
import { useProjectId } from '../projects/project-context.tsx';

export function DocumentLink({ chatId, document }: { chatId: string; document: PlanDocument }): ReactNode {
  const { t } = useWords();
  const projectId = useProjectId();
  return (
    <Button
      size="sm"
      variant="ghost"
      icon={FileText}
      onClick={() => openTab(projectId, { kind: 'document', chatId, document })}
    >
      {t(`plan.document.${document}`)}
    </Button>
  );
}
