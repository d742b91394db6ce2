import { ChevronRight, Wrench } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ProjectView } from '#shared/domain/project.ts';
import { useSnapshot } from '../../connection/engine.ts';
import { request } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { Field, Switch } from '../../ui/controls.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { NumberSetting, updateSettings } from './setting-fields.tsx';

function AutofixDialog({ project, onClose }: { project?: ProjectView; onClose: () => void }): ReactNode {
  const { t } = useWords();
  const showsSwitch = useSnapshot(({ settings }) => settings.showAutofixSwitch);
  return (
    <Dialog title={t('autofix.name')} onClose={onClose}>
      <div className="flex flex-col gap-4 overflow-y-auto px-5 pb-5">
        <Field inline label={t('settings.showSwitch.label')} hint={t('settings.showSwitch.hint')}>
          <Switch checked={showsSwitch} onChange={(showAutofixSwitch) => updateSettings({ showAutofixSwitch })} />
        </Field>
        {project?.autofix.warnings !== undefined && (
          <Field inline label={t('settings.warnings.label')} hint={t('settings.warnings.hint', { name: project.name })}>
            <Switch
              checked={project.autofix.warnings}
              onChange={(warnings) =>
                void request('autofix.set', { projectId: project.id, enabled: project.autofix.enabled, warnings })
              }
            />
          </Field>
        )}
        <NumberSetting
          name="quietSeconds"
          label={t('settings.quietSeconds.label')}
          hint={t('settings.quietSeconds.hint')}
        />
        <h3 className="border-t pt-4 text-sm font-semibold text-muted">{t('settings.budgets')}</h3>
        <NumberSetting
          name="taskAttempts"
          label={t('settings.taskAttempts.label')}
          hint={t('settings.taskAttempts.hint')}
        />
        <NumberSetting
          name="taskMinutes"
          label={t('settings.taskMinutes.label')}
          hint={t('settings.taskMinutes.hint')}
        />
        <NumberSetting name="taskTokens" label={t('settings.taskTokens.label')} hint={t('settings.taskTokens.hint')} />
        <NumberSetting
          name="dailyTokens"
          label={t('settings.dailyTokens.label')}
          hint={t('settings.dailyTokens.hint')}
        />
      </div>
    </Dialog>
  );
}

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
          <span className="block text-sm text-muted">{t('settings.autofixCard')}</span>
        </span>
        <ChevronRight className="text-faint" />
      </button>
      {open && <AutofixDialog project={project} onClose={() => setOpen(false)} />}
    </>
  );
}
