import type { GitArea } from '#shared/domain/git.ts';
import type { Params } from '#shared/ipc/requests.ts';
import { createBranch, listBranches, switchBranch } from '../../git/branches.ts';
import { readChanges, selectEntries } from '../../git/changes.ts';
import { abortOperation, commitStaged, continueOperation } from '../../git/commit.ts';
import { planDiscard, planHunkDiscard } from '../../git/discard.ts';
import { readFileDiff } from '../../git/file-diff.ts';
import { readCommitDetails, readCommitDiff, readHistory } from '../../git/history.ts';
import { fetchRemotes, pullBranch, pushBranch } from '../../git/remote.ts';
import type { Repository } from '../../git/repository.ts';
import { stageFiles, stageHunk, unstageFiles, unstageHunk } from '../../git/stage.ts';
import type { StatusEntry } from '../../git/status.ts';
import { discard, readDiscards, undoDiscard } from '../features/git/discards.ts';
import { filesOfSource, listSources } from '../features/git/sources.ts';
import type { GitFeature } from '../features/git.ts';
import type { Project } from '../project.ts';
import type { HandlerContext, Handlers } from './handlers.ts';

type Selection = Params<'git.stage'>;

function panel({ projectId }: { projectId: string }, { projects }: HandlerContext): GitFeature {
  return projects.get(projectId).gitPanel;
}

function namesIn(project: Project, { paths, sourceId }: Selection): Set<string> | undefined {
  if (paths) return new Set(paths);
  return sourceId ? filesOfSource(project, sourceId) : undefined;
}

/** A repository inside this one is staged only by name: "all" must not make a submodule of it. */
async function select(
  project: Project,
  repository: Repository,
  area: GitArea,
  selection: Selection,
): Promise<StatusEntry[]> {
  const entries = await selectEntries(repository, area, namesIn(project, selection));
  return entries.filter(({ isRepository, unstaged }) => selection.paths ?? !(isRepository && unstaged === 'untracked'));
}

export const gitHandlers: Handlers<'git'> = {
  'git.init': (params, app) => panel(params, app).init(),
  'git.changes': async (params, { projects }) => {
    const project = projects.get(params.projectId);
    const changes = await project.gitPanel.read((repository) => readChanges(repository, namesIn(project, params)));
    return { ...changes, lastDiscard: (await readDiscards(project)).at(-1) };
  },
  'git.sources': ({ projectId }, { projects }) => listSources(projects.get(projectId)),
  'git.diff': (params, app) =>
    panel(params, app).read((repository) => readFileDiff(repository, params.path, params.area)),

  'git.stage': (params, { projects }) => {
    const project = projects.get(params.projectId);
    return project.gitPanel.changeIndex(async (repository) =>
      stageFiles(repository, await select(project, repository, 'unstaged', params)),
    );
  },
  'git.unstage': (params, { projects }) => {
    const project = projects.get(params.projectId);
    return project.gitPanel.changeIndex(async (repository) =>
      unstageFiles(repository, await select(project, repository, 'staged', params)),
    );
  },
  'git.discard': (params, { projects }) => {
    const project = projects.get(params.projectId);
    return project.gitPanel.changeFiles(async (repository) => {
      const entries = await select(project, repository, 'unstaged', params);
      return discard(project, repository, await planDiscard(repository, entries));
    });
  },
  'git.stageHunk': (params, app) => panel(params, app).changeIndex((repository) => stageHunk(repository, params)),
  'git.unstageHunk': (params, app) => panel(params, app).changeIndex((repository) => unstageHunk(repository, params)),
  'git.discardHunk': (params, { projects }) => {
    const project = projects.get(params.projectId);
    return project.gitPanel.changeFiles(async (repository) =>
      discard(project, repository, await planHunkDiscard(repository, params)),
    );
  },
  'git.undoDiscard': ({ projectId, changeSet }, { projects }) => {
    const project = projects.get(projectId);
    return project.gitPanel.changeFiles(() => undoDiscard(project, changeSet));
  },

  'git.commit': (params, app) =>
    panel(params, app).run('commit', async (repository) => ({
      hash: await commitStaged(repository, params.message, params.withOutside ?? false),
    })),
  'git.draftMessage': async (params, app) => ({ message: await panel(params, app).draftMessage() }),
  'git.continue': (params, app) => panel(params, app).run('continue', continueOperation),
  'git.abort': (params, app) => panel(params, app).run('abort', abortOperation),

  'git.fetch': (params, app) => panel(params, app).run('fetch', fetchRemotes),
  'git.pull': (params, app) => panel(params, app).run('pull', pullBranch),
  'git.push': (params, app) => panel(params, app).run('push', pushBranch),
  'git.stop': (params, app) => panel(params, app).stop(params.what),

  'git.branches': (params, app) => panel(params, app).read(listBranches),
  'git.switch': (params, app) =>
    panel(params, app).run('switch', (repository) => switchBranch(repository, params.name, params.isRemote ?? false)),
  'git.createBranch': (params, app) =>
    panel(params, app).run('switch', (repository) => createBranch(repository, params.name)),

  'git.history': (params, app) => panel(params, app).read((repository) => readHistory(repository, params)),
  'git.commitDetails': (params, app) =>
    panel(params, app).read((repository) => readCommitDetails(repository, params.hash)),
  'git.commitDiff': (params, app) =>
    panel(params, app).read((repository) => readCommitDiff(repository, params.hash, params.path)),
};
