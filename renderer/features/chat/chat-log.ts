import { type ChatDraft, type ChatEntry, EMPTY_DRAFT, keepsDraft } from '#shared/domain/chat.ts';
import type { AppEvent } from '#shared/ipc/events.ts';

const OUTPUT_KEPT = 500_000;

export interface ChatLog {
  /** The end of the log, with no gap in it. */
  entries: ChatEntry[];
  /** The index at which the first page that was loaded starts. */
  openedAt: number;
  draft: ChatDraft;
  /** How much of the start of `draft.output` has been let go. */
  outputDropped: number;
}

/** After a lost connection, the earlier pages that the user has scrolled to stay if this one reaches them. */
export function withLatestPage(
  log: ChatLog | undefined,
  { entries, draft }: Pick<ChatLog, 'entries' | 'draft'>,
): ChatLog {
  const start = entries[0]?.index ?? 0;
  if (!log || nextIndex(log) < start) return { entries, draft, openedAt: start, outputDropped: 0 };
  const earlier = log.entries.filter(({ index }) => index < start);
  return { ...log, entries: [...earlier, ...entries], draft, outputDropped: 0 };
}

/** A page that does not end where the log starts was asked for before a reload, and is dropped. */
export function withEarlierPage(log: ChatLog, page: ChatEntry[]): ChatLog {
  return nextIndex({ entries: page }) === log.entries[0]?.index ? { ...log, entries: [...page, ...log.entries] } : log;
}

export function nextIndex({ entries }: Pick<ChatLog, 'entries'>): number {
  return (entries.at(-1)?.index ?? -1) + 1;
}

/** Gives the same log back for an event that is not about this chat's content. */
export function applyChatEvent(log: ChatLog, event: AppEvent, chat: { projectId: string; chatId: string }): ChatLog {
  if (!('chatId' in event) || event.chatId !== chat.chatId || event.projectId !== chat.projectId) return log;
  switch (event.type) {
    case 'chat.appended': {
      const grown = { ...log, entries: [...log.entries, event.entry] };
      return keepsDraft(event.entry.event) ? grown : { ...grown, draft: EMPTY_DRAFT, outputDropped: 0 };
    }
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
