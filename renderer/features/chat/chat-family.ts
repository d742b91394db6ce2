import type { ChatSummary } from '#shared/domain/chat.ts';

export interface ChatRow {
  chat: ChatSummary;
  /** 0, or how many parents stand above it. */
  depth: number;
  /** When the topmost of them, or any chat under that, last changed. */
  activeAt: number;
}

/** Each chat with its subtasks under it, the latest family first. A critic's chat is reached from its review. */
export function arrangeChats(all: readonly ChatSummary[]): ChatRow[] {
  const chats = all.filter(({ origin }) => origin !== 'critic');
  const ids = new Set(chats.map(({ id }) => id));
  const children = Map.groupBy(chats, ({ parentId }) => (parentId && ids.has(parentId) ? parentId : undefined));
  const familyOf = (chat: ChatSummary, depth: number): Omit<ChatRow, 'activeAt'>[] => [
    { chat, depth },
    ...(children.get(chat.id) ?? []).flatMap((child) => familyOf(child, depth + 1)),
  ];
  return (children.get(undefined) ?? [])
    .flatMap((root) => {
      const family = familyOf(root, 0);
      const activeAt = Math.max(...family.map(({ chat }) => chat.updatedAt));
      return family.map((row) => ({ ...row, activeAt }));
    })
    .toSorted((a, b) => b.activeAt - a.activeAt);
}

/** The subtask, however deep, whose open card holds this chat up. */
export function askingSubtask({ activity }: ChatSummary, chats: readonly ChatSummary[]): ChatSummary | undefined {
  const child = activity.kind === 'waitingForSubtask' ? chats.find(({ id }) => id === activity.chatId) : undefined;
  return child && (child.activity.kind === 'waitingForAnswer' ? child : askingSubtask(child, chats));
}
