import { type ChatDraft, type ChatEntry, EMPTY_DRAFT } from '#shared/domain/chat.ts';
import type { AppEvent } from '#shared/ipc/events.ts';

const OUTPUT_KEPT = 500_000;

export interface ChatLog {
  entries: ChatEntry[];
  draft: ChatDraft;
  /** How much of the start of `draft.output` has been let go. */
  outputDropped: number;
}

/** Gives the same log back for an event that is not about this chat's content. */
export function applyChatEvent(log: ChatLog, event: AppEvent, chat: { projectId: string; chatId: string }): ChatLog {
  if (!('chatId' in event) || event.chatId !== chat.chatId || event.projectId !== chat.projectId) return log;
  switch (event.type) {
    case 'chat.appended':
      return { entries: [...log.entries, event.entry], draft: EMPTY_DRAFT, outputDropped: 0 };
    case 'chat.draftDropped':
      return { ...log, draft: EMPTY_DRAFT, outputDropped: 0 };
    case 'chat.streamed': {
      const text = log.draft[event.part] + event.text;
      const excess = event.part === 'output' ? Math.max(0, text.length - OUTPUT_KEPT) : 0;
      return {
        ...log,
        draft: { ...log.draft, [event.part]: text.slice(excess) },
        outputDropped: log.outputDropped + excess,
      };
    }
  }
}
