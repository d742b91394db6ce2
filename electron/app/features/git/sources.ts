import type { ChatEvent } from '#shared/domain/chat.ts';
import type { GitSource } from '#shared/domain/git.ts';
import type { Project } from '../../project.ts';

/** Each chat's log has to be read, so only the latest are offered. */
const MOST_CHATS = 30;

function changeSetsIn(event: ChatEvent): string[] {
  if (event.type === 'user') return [event.turnId];
  if (event.type === 'attempt.judged') return [event.attempt.changes.id];
  if (event.type === 'task.ended') return event.report.attempts.map(({ changes }) => changes.id);
  return 'changes' in event ? [event.changes.id] : [];
}

/** With those of its subtasks, and with its undoing, so that together they give its net effect. */
function changeSetsOfChat(project: Project, chatId: string): string[] {
  const subtasks = project.chats.all.filter(({ log }) => log.record.parentId === chatId);
  const own = project.chats.get(chatId).log.events.flatMap(changeSetsIn);
  return [...new Set([...own, ...subtasks.flatMap(({ id }) => changeSetsOfChat(project, id))])];
}

function sourcesOfChat(project: Project, chatId: string): GitSource[] {
  const { summary, log } = project.chats.get(chatId);
  const tasks = log.events.flatMap((event, index) =>
    event.type === 'task.ended'
      ? { id: `${chatId}/${index}`, chatId, build: event.report.build, changeSets: event.report.kept }
      : [],
  );
  const isOneTask = summary.origin === 'autofix' && tasks.length === 1;
  return [
    { id: chatId, chatId, changeSets: changeSetsOfChat(project, chatId) },
    ...(isOneTask ? [] : tasks.toReversed()),
  ];
}

function changedFiles({ workspace }: Project, { changeSets }: GitSource): string[] {
  const files = [...workspace.ledger.byPath(changeSets)];
  return files.filter(([, entries]) => entries[0]?.before !== entries.at(-1)?.after).map(([file]) => file);
}

export function listSources(project: Project): GitSource[] {
  return project.chats.summaries
    .filter(({ parentId }) => !parentId)
    .slice(0, MOST_CHATS)
    .flatMap(({ id }) => sourcesOfChat(project, id))
    .filter((source) => changedFiles(project, source).length > 0);
}

/** A source that is gone has changed nothing. */
export function filesOfSource(project: Project, sourceId: string): Set<string> {
  const chat = project.chats.all.find(({ id }) => id === sourceId.split('/')[0]);
  const source = chat && sourcesOfChat(project, chat.id).find(({ id }) => id === sourceId);
  return new Set(source && changedFiles(project, source));
}
