import { ChevronRight } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import type { ProjectView } from '#shared/domain/project.ts';
import { useEngine, useSnapshot } from '../../connection/engine.ts';
import { request } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { useOverlays } from '../../layout/overlays.ts';
import { Field, Switch } from '../../ui/controls.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { useProject } from '../projects/project-context.tsx';
import { SCOPE_NAMES, WARNING_SCOPES, type WarningScope } from './warning-scope.ts';

function lacksPushAnswer({ git, autofix }: ProjectView): boolean {
  const commits = useEngine.getState().snapshot?.settings.commitBeforeAutofix ?? false;
  return commits && git !== null && autofix.push === undefined;
}

/** Every way to flip autofix goes through here, so that none skips the first questions. */
export function switchAutofix(project: ProjectView, enabled: boolean): void {
  if (enabled && (project.autofix.warnings === undefined || lacksPushAnswer(project)))
    useOverlays.setState({ autofixQuestionsFor: project.id });
  else void request('autofix.set', { projectId: project.id, enabled });
}

function onClose(): void {
  useOverlays.setState({ autofixQuestionsFor: null });
}

/** Asked once for a project. Choosing what to fix is what switches autofix on. */
export function AutofixQuestions({ project }: { project: ProjectView }): ReactNode {
  const { t } = useWords();
  const projectId = project.id;
  const [asksPush] = useState(() => lacksPushAnswer(project));
  const target = useSnapshot(({ settings }) => settings.commitTarget);
  const [push, setPush] = useState(false);
  const id = useId();

  async function enable(scope: WarningScope): Promise<void> {
    await request('autofix.set', { projectId, enabled: true, ...WARNING_SCOPES[scope], ...(asksPush && { push }) });
    onClose();
  }

  return (
    <Dialog title={t('autofix.ask.title')} description={t('autofix.ask.text')} onClose={onClose}>
      <div className="flex flex-col gap-2 overflow-y-auto px-5 pb-5">
        {asksPush && (
          <div className="mb-2 border-y py-3">
            <Field inline label={t('autofix.ask.push')} hint={t(`autofix.ask.pushHint.${target}`)}>
              <Switch checked={push} onChange={setPush} />
            </Field>
          </div>
        )}
        <p className="font-medium">{t('autofix.ask.scope')}</p>
        {SCOPE_NAMES.map((scope) => (
          <div
            key={scope}
            className="relative flex items-center gap-3 rounded-lg border border-line-strong px-3 py-2 shadow-card hover:bg-hover"
          >
            <div className="flex-1">
              <button
                type="button"
                aria-describedby={id + scope}
                onClick={() => void enable(scope)}
                className="text-left font-medium outline-none after:absolute after:-inset-px after:rounded-lg after:outline-accent-ink focus-visible:after:outline-2 focus-visible:after:outline-solid"
              >
                {t(`autofix.scope.${scope}.label`)}
              </button>
              <p id={id + scope} className="text-sm text-muted">
                {t(`autofix.scope.${scope}.hint`)}
              </p>
            </div>
            <ChevronRight className="text-faint" />
          </div>
        ))}
      </div>
    </Dialog>
  );
}

export function AutofixSwitch(): ReactNode {
  const { t } = useWords();
  const project = useProject();
  return (
    <label className="flex h-6 shrink-0 items-center gap-1.5 px-1.5 text-sm font-medium text-muted select-none has-data-checked:text-ink">
      <Switch checked={project.autofix.enabled} onChange={(enabled) => switchAutofix(project, enabled)} />
      {t('autofix.name')}
    </label>
  );
}
