import type { DatabaseSync } from 'node:sqlite';
import type { AutofixChoices, TaskReport } from '#shared/domain/autofix.ts';
import type { JobView } from '#shared/domain/jobs.ts';
import { type EngineChoice, isAgent } from '#shared/domain/models.ts';
import { Autofix } from '../../autofix/autofix.ts';
import type { SafetyGit } from '../../autofix/safety-commits.ts';
import { TaskStore } from '../../autofix/task-store.ts';
import type { AppServices } from '../app-services.ts';
import type { Project } from '../project.ts';

/** What a call from a terminal names outranks the setting. */
async function autofixEngine(app: AppServices): Promise<EngineChoice | undefined> {
  const { autofixModel, agent } = app.global.settings;
  if (!autofixModel || app.host.attended) return autofixModel ?? undefined;
  const named = app.agent() !== agent || (await app.models.status()).source === 'environment';
  return named ? undefined : autofixModel;
}

function safetyGitOf({ root, env, trust }: Project): SafetyGit {
  const load = () => import('../../git/safety-commit.ts');
  return {
    commit: async (target, signal) => (await load()).commitBeforeAutofix(root, env, { target }, signal),
    push: async (commit, signal) => (await load()).pushSafetyCommit(root, env, commit, signal),
    mayPush: () => trust.preferences.push === true,
  };
}

export function createAutofix(project: Project, db: DatabaseSync): Autofix {
  const { app, chatServices, jobs, chats, trust, git, setup } = project;
  const autofix = new Autofix({
    ...chatServices,
    engine: (choice) => project.namedByFix?.engine() ?? chatServices.engine(choice),
    global: app.global,
    builds: jobs.builds,
    chats,
    tasks: new TaskStore(db),
    sync: () => project.sync(),
    isWatched: () => project.watch !== undefined,
    engineChoice: () => autofixEngine(app),
    isAgent: (named) => {
      const choice = named ?? app.agent();
      return project.namedByFix?.isAgent ?? (choice !== null && isAgent(choice));
    },
    safetyGit: safetyGitOf(project),
    isConfirmed: (build) => trust.isConfirmed('build', build),
    git: () => git.view,
    refreshGit: () => git.refresh(),
    configFailure: () => setup.configFailures[0],
  });
  // The command line skips prompt builds.
  if (app.host.attended) setup.configChanged.on(() => autofix.promptBuilds.configure(setup.config.promptBuilds ?? []));
  return autofix;
}

export function autofixChoices({ trust }: Project): AutofixChoices {
  const { autofix: enabled, warnings, newWarnings, push } = trust.preferences;
  return { enabled, warnings, newWarnings, push };
}

/** Resolves to the tasks that the last holder left unfinished, now rolled back. */
export async function openAutofix(project: Project): Promise<TaskReport[]> {
  const recovered = await project.autofix.recover();
  if (project.app.host.attended) project.autofix.set(autofixChoices(project));
  return recovered;
}

export function jobViews({ jobs, autofix }: Project): JobView[] {
  const prompts = autofix.promptBuilds.all.map(({ view }) => view);
  return [...jobs.builds.views, ...prompts, ...jobs.deploys.views, ...jobs.scripts.views];
}
