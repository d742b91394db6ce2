import { createContext, type ReactNode, use } from 'react';
import type { ProjectView } from '#shared/domain/project.ts';

const ProjectContext = createContext<ProjectView | null>(null);
/** Apart from the view, so that what needs only the id is not drawn again on every change. */
const IdContext = createContext('');

export function ProjectProvider({ project, children }: { project: ProjectView; children: ReactNode }): ReactNode {
  return (
    <IdContext value={project.id}>
      <ProjectContext value={project}>{children}</ProjectContext>
    </IdContext>
  );
}

export function useProject(): ProjectView {
  const project = use(ProjectContext);
  if (!project) throw new Error('No project is shown.');
  return project;
}

export function useProjectId(): string {
  return use(IdContext);
}
