import { type ReactNode, useState } from 'react';
import { request } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { Button } from '../../ui/button.tsx';
import { Switch } from '../../ui/controls.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { useProject } from '../projects/project-context.tsx';

export function AutofixSwitch(): ReactNode {
  const { t } = useWords();
  const { id: projectId, autofix } = useProject();
  const [asking, setAsking] = useState(false);

  function flip(enabled: boolean): void {
    if (enabled && autofix.warnings === undefined) setAsking(true);
    else void request('autofix.set', { projectId, enabled });
  }

  async function enable(warnings: boolean): Promise<void> {
    await request('autofix.set', { projectId, enabled: true, warnings });
    setAsking(false);
  }

  return (
    <>
      <label className="flex h-6 shrink-0 items-center gap-1.5 px-1.5 text-sm font-medium text-muted select-none has-data-checked:text-ink">
        <Switch checked={autofix.enabled} onChange={flip} />
        {t('autofix.name')}
      </label>
      {asking && (
        <Dialog
          title={t('autofix.ask.title')}
          description={t('autofix.ask.text')}
          onClose={() => setAsking(false)}
          actions={
            <>
              <Button onClick={() => enable(true)}>{t('autofix.ask.warningsToo')}</Button>
              <Button variant="primary" onClick={() => enable(false)}>
                {t('autofix.ask.errorsOnly')}
              </Button>
            </>
          }
        />
      )}
    </>
  );
}
