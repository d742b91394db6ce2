import type { ReactNode } from 'react';
import type { ProjectView } from '#shared/domain/project.ts';
import { request } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { Field, Switch } from '../../ui/controls.tsx';

export function FlowSwitch({ project }: { project: ProjectView }): ReactNode {
  return (
    <Switch
      checked={project.flow}
      onChange={(flow) => void request('project.setFlow', { projectId: project.id, flow })}
    />
  );
}

export function FlowSetting({ project }: { project: ProjectView }): ReactNode {
  const { t } = useWords();
  return (
    <Field inline label={t('plan.flow.label')} hint={t('plan.flow.hint')}>
      <FlowSwitch project={project} />
    </Field>
  );
}
