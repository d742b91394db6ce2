import { isPending, isRed } from '#shared/domain/jobs.ts';
import type { ProjectView } from '#shared/domain/project.ts';

export type ProjectState = 'untrusted' | 'needsYou' | 'fixing' | 'building' | 'red' | 'green' | 'idle';

/** The one thing most worth knowing about a project that is not in front. */
export function projectState({ trust, autofix: { status }, chats, config, jobs }: ProjectView): ProjectState {
  if (!trust.trusted) return 'untrusted';
  const isAsked = trust.pending.length > 0 || chats.some(({ activity }) => activity.kind === 'waitingForAnswer');
  if (isAsked || status.kind === 'needsYou' || status.kind === 'waitingForAnswer') return 'needsYou';
  if (status.kind === 'preparing' || status.kind === 'fixing' || status.kind === 'checking') return 'fixing';
  const builds = jobs.filter((job) => job.kind === 'build').filter(({ prompt }) => !prompt);
  if (builds.some(isPending)) return 'building';
  if (builds.some(isRed)) return 'red';
  // With the folder gone or build.yml broken, what passed earlier says nothing about the project as it is.
  if (config.failures.length > 0) return 'needsYou';
  // A stopped build is idle again, and may have been failing.
  const due = builds.filter(({ manual, state }) => !manual || state !== 'idle');
  return due.length > 0 && due.every(({ state }) => state !== 'idle') ? 'green' : 'idle';
}
