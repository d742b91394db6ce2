import { isOffer, type NeedsYou, type TaskReport } from '#shared/domain/autofix.ts';
import type { ChatEvent } from '#shared/domain/chat.ts';
import { isModelFailure } from '#shared/domain/failure.ts';
import type { Notice, ProjectView } from '#shared/domain/project.ts';
import type { AppEvent } from '#shared/ipc/events.ts';
import { jobViews } from './features/autofix.ts';
import { isFlowOn } from './features/workflow.ts';
import type { Project } from './project.ts';

/** Chats have events of their own. */
type Parts = Pick<ProjectView, 'trust' | 'config' | 'jobs' | 'autofix' | 'rules' | 'git' | 'mcp' | 'flow'>;

function partsOf(project: Project): Parts {
  const { trust, setup, autofix, git, mcp, watch } = project;
  const config = setup.view;
  return {
    trust: trust.view(setup.config),
    config: watch?.failure ? { ...config, failures: [...config.failures, watch.failure] } : config,
    jobs: jobViews(project),
    autofix: autofix.view,
    rules: trust.rules,
    git: git.view,
    mcp: mcp.view,
    flow: isFlowOn(project),
  };
}

export function viewOf(project: Project): ProjectView {
  const { id, root, name, chats } = project;
  return { id, root, name, chats: chats.summaries, ...partsOf(project) };
}

function newsOf(left: NeedsYou[]): { kind: Notice['kind']; notes: NeedsYou[] } {
  const failed = left.filter((note) => !isOffer(note));
  if (failed.length === 0) return { kind: left.length > 0 ? 'offer' : 'green', notes: left };
  return { kind: failed.every(({ reason }) => isModelFailure(reason)) ? 'needsModel' : 'needsYou', notes: failed };
}

function noticeOf({ id, name, autofix }: Project, reports: TaskReport[]): Notice | undefined {
  const { status } = autofix.view;
  const { kind, notes } = newsOf(status.kind === 'needsYou' ? status.builds : []);
  // Whoever cancelled a task knows it already.
  const told = reports.filter(({ outcome }) => outcome !== 'cancelled' && outcome !== 'flaky');
  const fixed = told.filter(({ outcome }) => outcome === 'fixed');
  const subject =
    kind === 'green' ? fixed.at(-1) : (told.findLast(({ outcome }) => outcome !== 'fixed') ?? told.at(-1));
  if (!subject) return undefined;
  const builds = (kind === 'green' ? fixed : notes).map(({ build }) => build);
  const changeSets = (kind === 'green' ? fixed : [subject]).flatMap(({ kept }) => kept);
  const destination = { projectId: id, chatId: subject.chatId, ...(changeSets.length > 0 && { changeSets }) };
  return { kind, projectName: name, builds: [...new Set(builds)], destination };
}

function asksTheUser(event: ChatEvent): boolean {
  return event.type === 'approval.requested' || (event.type === 'card.opened' && event.card.kind !== 'subtask');
}

/** Turns what happens in a project into the contract's events. Returns the function that ends this. */
export function publishProject(project: Project, emit: (event: AppEvent) => void): () => void {
  const projectId = project.id;
  const sent = new Map<string, string>();
  const isNews = (key: string, value: unknown): boolean => {
    const text = JSON.stringify(value);
    return sent.get(key) !== text && sent.set(key, text) !== undefined;
  };
  let due: NodeJS.Immediate | undefined;
  const sendPatch = (): void => {
    clearImmediate(due);
    due = undefined;
    const changed = Object.entries(partsOf(project)).filter(([key, value]) => isNews(key, value));
    if (changed.length > 0) emit({ type: 'project.changed', projectId, patch: Object.fromEntries(changed) });
  };

  const subscriptions = [
    project.changed.on(() => {
      due ??= setImmediate(sendPatch);
    }),
    project.output.on((output) => emit({ type: 'job.output', projectId, ...output })),
    project.chats.changed.on(({ id, summary }) => {
      if (isNews(id, summary)) emit({ type: 'chat.changed', projectId, chat: summary });
    }),
    project.chats.logged.on(({ chat, event }) => {
      emit({ ...event, projectId, chatId: chat.id });
      if (event.type !== 'chat.appended' || !asksTheUser(event.entry.event)) return;
      const destination = { projectId, chatId: chat.id };
      emit({ type: 'notice', notice: { kind: 'cardWaiting', projectName: project.name, builds: [], destination } });
    }),
    project.autofix.loopEnded.on((reports) => {
      const notice = noticeOf(project, reports);
      sendPatch();
      if (notice) emit({ type: 'notice', notice });
    }),
  ];
  return () => {
    clearImmediate(due);
    for (const unsubscribe of subscriptions) unsubscribe();
  };
}
