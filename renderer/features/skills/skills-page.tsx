import type { ReactNode } from 'react';
import type { ProjectView } from '#shared/domain/project.ts';

export function SkillsPage(_props: { project: ProjectView }): ReactNode {
  return null;
}
