import { randomUUID } from 'node:crypto';
import type { Version } from '#shared/domain/rigor.ts';
import { undoInChat } from '../../chat/chat-undo.ts';
import type { Chats } from '../../chat/chats.ts';
import type { ChatScope, ChatServices } from '../../chat/services.ts';
import type { Ledger } from '../../workspace/ledger.ts';
import { changeSetsOf, type Task } from '../journal/task.ts';

const DISCARDED = 'discarded:';

/**
 * Takes back the task's writes since `version`. They are only the end of a turn's change set, so they are listed again
 * as a set of their own, which is then undone like any other. The caller holds the write lease.
 */
export async function restoreVersion(
  chat: ChatScope,
  services: ChatServices,
  task: Task,
  version: Version,
): Promise<void> {
  const { ledger } = services.workspace;
  const changeSets = changeSetsOf(task);
  const changeSet = `${DISCARDED}${changeSets.at(-1)}:${randomUUID()}`;
  const kept = new Map(version.files.map(({ path, writes }) => [path, writes]));
  const later = [...ledger.byPath(changeSets)].flatMap(([path, writes]) => writes.slice(kept.get(path) ?? 0));
  ledger.record(later.map((write) => ({ ...write, changeSet })));
  await undoInChat(chat.log, services, [changeSet]);
}

/** Adds a restore's writes to its turn's, so that the turn's diff and its undo fit the files. One may wait behind a card. */
export function creditRestores(chats: Chats, ledger: Ledger): void {
  chats.logged.on(({ event: logged }) => {
    const event = logged.type === 'chat.appended' ? logged.entry.event : undefined;
    if (event?.type !== 'undo.done' || !event.undone[0]?.startsWith(DISCARDED)) return;
    const [, changeSet] = event.undone[0].split(':');
    ledger.record([...ledger.byPath([event.changes.id]).values()].flat().map((write) => ({ ...write, changeSet })));
  });
}
