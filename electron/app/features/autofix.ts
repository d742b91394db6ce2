import type { DatabaseSync } from 'node:sqlite';
import type { TaskReport } from '#shared/domain/autofix.ts';
import type { JobView } from '#shared/domain/jobs.ts';
import { Autofix } from '../../autofix/autofix.ts';
import { TaskStore } from '../../autofix/task-store.ts';
import type { Project } from '../project.ts';

export function createAutofix(project: Project, db: DatabaseSync): Autofix {
  const { app, chatServices, jobs, chats, trust, git, setup } = project;
  return new Autofix({
    ...chatServices,
    global: app.global,
    builds: jobs.builds,
    chats,
    tasks: new TaskStore(db),
    sync: () => project.sync(),
    isConfirmed: (build) => trust.isConfirmed('build', build),
    git: () => git.view,
    refreshGit: () => git.refresh(),
    configFailure: () => setup.configFailures[0],
  });
}

/** Resolves to the tasks that the last holder left unfinished, now rolled back. */
export async function openAutofix({ app, autofix, trust }: Project): Promise<TaskReport[]> {
  const recovered = await autofix.recover();
  const { autofix: enabled, warnings } = trust.preferences;
  if (app.host.attended) autofix.set({ enabled, warnings });
  return recovered;
}

export function jobViews({ jobs }: Project): JobView[] {
  return jobs.views;
}
