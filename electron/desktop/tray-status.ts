import type { AutofixStatus } from '#shared/domain/autofix.ts';
import { type BuildView, isPending, isRed } from '#shared/domain/jobs.ts';
import type { ProjectView } from '#shared/domain/project.ts';
import type { Translate } from '#shared/i18n/translator.ts';

/** The most urgent first. */
export const TRAY_STATES = ['needsYou', 'fixing', 'building', 'green'] as const;
export type TrayState = (typeof TRAY_STATES)[number];

type Kinds = AutofixStatus['kind'][];
const ASKS: Kinds = ['needsYou', 'waitingForAnswer'];
const WORKS: Kinds = ['preparing', 'fixing', 'checking'];
/** Autofix will start with nothing more from the user. */
const IS_ABOUT_TO: Kinds = ['waitingForBuilds', 'waitingForQuiet', 'waitingForChat'];

function buildsOf(project: ProjectView): BuildView[] {
  return project.jobs.filter((job) => job.kind === 'build');
}

function stateOf(project: ProjectView): TrayState {
  const autofix = project.autofix.status.kind;
  const asks =
    ASKS.includes(autofix) ||
    project.trust.pending.length > 0 ||
    project.config.failures.length > 0 ||
    project.chats.some(({ activity }) => activity.kind === 'waitingForAnswer');
  if (asks) return 'needsYou';
  if (WORKS.includes(autofix)) return 'fixing';
  if (buildsOf(project).some(isPending)) return 'building';
  if (buildsOf(project).some(isRed)) return IS_ABOUT_TO.includes(autofix) ? 'fixing' : 'needsYou';
  // A build that was stopped may have been failing.
  return buildsOf(project).some(({ state, manual, prompt, run }) => state === 'idle' && !manual && !prompt && run)
    ? 'needsYou'
    : 'green';
}

/** One icon and one line for all open projects. */
export function trayStatus(projects: ProjectView[], t: Translate): { state: TrayState; label: string } {
  const states = projects.map(stateOf);
  const state = TRAY_STATES.find((candidate) => states.includes(candidate)) ?? 'green';
  const names = projects.filter((_, index) => states[index] === state).map(({ name }) => name);
  const nothingRan = state === 'green' && projects.flatMap(buildsOf).every((build) => build.state === 'idle');
  return { state, label: t(`desktop:tray.${nothingRan ? 'empty' : state}`, { projects: names.join(', ') }) };
}
