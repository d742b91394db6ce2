import { isPending, isRed } from '#shared/domain/jobs.ts';
import type { ProjectView } from '#shared/domain/project.ts';
import { decidingBuilds } from '../jobs/job-state.tsx';

export type ProjectState = 'untrusted' | 'needsYou' | 'fixing' | 'building' | 'red' | 'green' | 'idle';

/** The one thing most worth knowing about a project that is not in front. */
export function projectState(project: ProjectView): ProjectState {
  const {
    trust,
    autofix: { status },
    chats,
    config,
  } = project;
  if (!trust.trusted) return 'untrusted';
  const isAsked = trust.pending.length > 0 || chats.some(({ activity }) => activity.kind === 'waitingForAnswer');
  if (isAsked || status.kind === 'needsYou' || status.kind === 'waitingForAnswer') return 'needsYou';
  if (status.kind === 'preparing' || status.kind === 'fixing' || status.kind === 'checking') return 'fixing';
  const builds = decidingBuilds(project);
  if (builds.some(isPending)) return 'building';
  if (builds.some(isRed)) return 'red';
  // With the folder gone or build.yml broken, what passed earlier says nothing about the project as it is.
  if (config.failures.length > 0) return 'needsYou';
  // A stopped build is idle again, and may have been failing.
  return builds.length > 0 && builds.every(({ state }) => state !== 'idle') ? 'green' : 'idle';
}
