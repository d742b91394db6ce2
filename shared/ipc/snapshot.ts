import type { Failure } from '../domain/failure.ts';
import type { ModelStatus } from '../domain/models.ts';
import type { ProjectView, RecentProject } from '../domain/project.ts';
import type { Settings } from '../domain/settings.ts';
import type { NumberedEvent } from './events.ts';

/** All that a window needs to draw itself, apart from chat logs and job output, which it loads when shown. */
export interface Snapshot {
  seq: number;
  version: string;
  /** What the front does natively. For the rest, the window falls back on what a browser can do. */
  host: { picksFolders: boolean; opensLinks: boolean; notifies: boolean };
  settings: Settings;
  model: ModelStatus;
  projects: ProjectView[];
  recent: RecentProject[];
  /** The project that was last opened or revealed. */
  revealedProjectId: string | null;
  /** What went wrong before any window was there to see it, such as a missing folder on the command line. */
  startupFailures: Failure[];
}

function withProject(snapshot: Snapshot, id: string, change: (project: ProjectView) => Partial<ProjectView>): Snapshot {
  const projects = snapshot.projects.map((project) =>
    project.id === id ? { ...project, ...change(project) } : project,
  );
  return { ...snapshot, projects };
}

export function applyEvent(previous: Snapshot, event: NumberedEvent): Snapshot {
  const snapshot = { ...previous, seq: event.seq };
  switch (event.type) {
    case 'settings.changed':
      return { ...snapshot, settings: event.settings, model: event.model };
    case 'project.opened':
      return { ...snapshot, projects: [...snapshot.projects, event.project], recent: event.recent };
    case 'project.closed':
      return { ...snapshot, projects: snapshot.projects.filter(({ id }) => id !== event.projectId) };
    case 'project.changed':
      return withProject(snapshot, event.projectId, () => event.patch);
    case 'chat.changed':
      return withProject(snapshot, event.projectId, ({ chats }) => ({
        chats: [event.chat, ...chats.filter(({ id }) => id !== event.chat.id)].sort(
          (a, b) => b.updatedAt - a.updatedAt,
        ),
      }));
    case 'reveal':
      return { ...snapshot, revealedProjectId: event.destination.projectId };
    case 'job.output':
    case 'chat.appended':
    case 'chat.streamed':
    case 'chat.draftDropped':
    case 'notice':
      return snapshot;
  }
}
