import type { ChatDraft, ChatEntry, ChatSummary } from '../domain/chat.ts';
import type { JobRef } from '../domain/jobs.ts';
import type { ModelStatus } from '../domain/models.ts';
import type { Destination, Notice, ProjectView, RecentProject } from '../domain/project.ts';
import type { Settings } from '../domain/settings.ts';

export type AppEvent =
  | { type: 'settings.changed'; settings: Settings; model: ModelStatus }
  | { type: 'project.opened'; project: ProjectView; recent: RecentProject[] }
  | { type: 'project.closed'; projectId: string }
  | { type: 'project.changed'; projectId: string; patch: Partial<ProjectView> }
  /** A new `runId` starts a new screen. When output outruns the window, its middle is left out. */
  | { type: 'job.output'; projectId: string; job: JobRef; runId: string; data: string }
  | { type: 'chat.changed'; projectId: string; chat: ChatSummary }
  | { type: 'chat.appended'; projectId: string; chatId: string; entry: ChatEntry }
  /** Adds `text` to one part of the draft. */
  | { type: 'chat.streamed'; projectId: string; chatId: string; part: keyof ChatDraft; text: string }
  /** The reply broke off and will be asked for again. */
  | { type: 'chat.draftDropped'; projectId: string; chatId: string }
  | { type: 'notice'; notice: Notice }
  | { type: 'reveal'; destination: Destination };

/** Events are numbered from 1 with no gaps, so a client that misses one knows to take a new snapshot. */
export type NumberedEvent = AppEvent & { seq: number };
