import type { ReactNode } from 'react';
import type { ProjectView } from '#shared/domain/project.ts';

export function McpPage(_props: { project: ProjectView }): ReactNode {
  return null;
}
