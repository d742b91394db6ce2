import { RotateCcw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { AutofixChoices } from '#shared/domain/autofix.ts';
import { autofixSettings } from '#shared/domain/autofix-settings.ts';
import type { ProjectView } from '#shared/domain/project.ts';
import { useSnapshot } from '../../connection/engine.ts';
import { request } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { IconButton } from '../../ui/button.tsx';
import { Field, Select, Switch, TextInput } from '../../ui/controls.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { EnginePicker } from '../models/engine-picker.tsx';
import { NumberSetting, updateSettings, useSavedText } from '../settings/setting-fields.tsx';
import { SCOPE_NAMES, scopeOf, WARNING_SCOPES } from './warning-scope.ts';

const HEADING = 'truncate border-t pt-4 text-sm font-semibold text-muted';
const CHOICE = 'flex w-66 shrink-0 items-center gap-1 max-sm:w-full';

function Toggle({ name }: { name: 'showAutofixSwitch' | 'autofixInNewChats' | 'commitBeforeAutofix' }): ReactNode {
  const { t } = useWords();
  const checked = useSnapshot(({ settings }) => settings[name]);
  return (
    <Field inline label={t(`autofix.settings.${name}.label`)} hint={t(`autofix.settings.${name}.hint`)}>
      <Switch checked={checked} onChange={(value) => updateSettings({ [name]: value })} />
    </Field>
  );
}

function Limit({
  name,
}: {
  name: 'quietSeconds' | 'cardMinutes' | 'taskAttempts' | 'taskMinutes' | 'taskTokens' | 'dailyTokens';
}): ReactNode {
  const { t } = useWords();
  return (
    <NumberSetting name={name} label={t(`autofix.settings.${name}.label`)} hint={t(`autofix.settings.${name}.hint`)} />
  );
}

function CostLimit(): ReactNode {
  const { t, language } = useWords();
  const value = useSnapshot(({ settings }) => settings.taskCost);
  const [invalid, setInvalid] = useState(false);
  const input = useSavedText(value?.toLocaleString(language, { useGrouping: false }) ?? '', (text) => {
    const amount = text.replace(/[\s$]/g, '').replace(',', '.');
    // Three digits after a comma may be thousands, so they are refused and not guessed at.
    const number = /^\d*\.?\d{1,2}$/.test(amount) ? Number(amount) : undefined;
    const { success, data } = autofixSettings.taskCost.safeParse(amount === '' ? null : number);
    setInvalid(!success);
    if (success) updateSettings({ taskCost: data });
    return success;
  });
  return (
    <Field
      inline
      label={t('autofix.settings.taskCost.label')}
      hint={t('autofix.settings.taskCost.hint')}
      error={invalid ? t('autofix.settings.taskCost.invalid') : undefined}
    >
      <div className="w-26 shrink-0">
        <TextInput
          inputMode="decimal"
          placeholder={t('autofix.settings.taskCost.none')}
          {...input}
          className="text-right tabular-nums"
        />
      </div>
    </Field>
  );
}

function CommitTarget(): ReactNode {
  const { t } = useWords();
  const target = useSnapshot(({ settings }) => settings.commitTarget);
  const options = autofixSettings.commitTarget.options.map((value) => ({
    value,
    label: t(`autofix.settings.commitTarget.${value}`),
  }));
  return (
    <Field
      inline
      label={t('autofix.settings.commitTarget.label')}
      hint={t(`autofix.settings.commitTarget.hint.${target}`)}
    >
      <div className={CHOICE}>
        <Select value={target} options={options} onChange={(commitTarget) => updateSettings({ commitTarget })} />
      </div>
    </Field>
  );
}

function Model(): ReactNode {
  const { t } = useWords();
  const model = useSnapshot(({ settings }) => settings.autofixModel);
  const label = t('autofix.settings.model.label');
  const reset = (): void => updateSettings({ autofixModel: null });
  return (
    <Field inline label={label} hint={t('autofix.settings.model.hint')}>
      <div className={CHOICE}>
        <div className="min-w-0 flex-1">
          <EnginePicker
            look="setting"
            label={label}
            onClear={reset}
            emptyLabel={t('autofix.settings.model.lastUsed')}
            value={model ?? undefined}
            onChange={(autofixModel) => updateSettings({ autofixModel })}
          />
        </div>
        <IconButton
          size="md"
          icon={RotateCcw}
          label={t('autofix.settings.model.reset')}
          disabled={!model}
          onClick={reset}
        />
      </div>
    </Field>
  );
}

/** The answers given when autofix was first switched on. */
function ProjectChoices({ project: { id: projectId, name, autofix, git } }: { project: ProjectView }): ReactNode {
  const { t } = useWords();
  const commits = useSnapshot(({ settings }) => settings.commitBeforeAutofix);
  const choose = (change: Partial<AutofixChoices>): void =>
    void request('autofix.set', { projectId, enabled: autofix.enabled, ...change });
  return (
    <>
      <h3 className={HEADING}>{t('autofix.settings.inProject', { name })}</h3>
      <Field inline label={t('autofix.ask.scope')}>
        <div className={CHOICE}>
          <Select
            value={scopeOf(autofix)}
            options={SCOPE_NAMES.map((value) => ({ value, label: t(`autofix.scope.${value}.label`) }))}
            onChange={(scope) => choose(WARNING_SCOPES[scope])}
          />
        </div>
      </Field>
      {commits && git && (
        <Field inline label={t('autofix.ask.push')} hint={t('autofix.settings.pushHint')}>
          <Switch checked={autofix.push ?? false} onChange={(push) => choose({ push })} />
        </Field>
      )}
    </>
  );
}

export function AutofixDialog({ project, onClose }: { project?: ProjectView; onClose: () => void }): ReactNode {
  const { t } = useWords();
  const commits = useSnapshot(({ settings }) => settings.commitBeforeAutofix);
  return (
    <Dialog title={t('autofix.name')} onClose={onClose}>
      <div className="flex flex-col gap-4 overflow-y-auto px-5 pb-5 *:shrink-0">
        <Toggle name="showAutofixSwitch" />
        <Toggle name="autofixInNewChats" />
        <Toggle name="commitBeforeAutofix" />
        {commits && <CommitTarget />}
        <Model />
        {project?.autofix.warnings !== undefined && <ProjectChoices project={project} />}
        <h3 className={HEADING}>{t('autofix.settings.waiting')}</h3>
        <Limit name="quietSeconds" />
        <Limit name="cardMinutes" />
        <h3 className={HEADING}>{t('autofix.settings.budgets')}</h3>
        <Limit name="taskAttempts" />
        <Limit name="taskMinutes" />
        <Limit name="taskTokens" />
        <CostLimit />
        <Limit name="dailyTokens" />
      </div>
    </Dialog>
  );
}
