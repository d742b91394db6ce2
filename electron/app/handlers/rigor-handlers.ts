import { FailureError } from '#shared/domain/failure.ts';
import { cutMiddle } from '../../chat/cut-middle.ts';
import { openTurn } from '../../chat/log-queries.ts';
import { Journal, levelOf } from '../../rigor/journal/journal.ts';
import { statusOf, viewTasks } from '../../rigor/journal/views.ts';
import { keepRules } from '../../rigor/keep-rules.ts';
import type { Handlers } from './handlers.ts';

const LONGEST_SOURCE = 200_000;

export const rigorHandlers: Handlers<'rigor'> = {
  'rigor.status': ({ projectId, chatId }, { projects }) => {
    const chat = projects.get(projectId).chats.get(chatId);
    return statusOf(chat.log.events, levelOf(chat));
  },
  'rigor.journal': ({ projectId, chatId }, { projects }) =>
    viewTasks(projects.get(projectId).chats.get(chatId).log.entries),
  'rigor.source': async ({ projectId, hash }, { projects }) => {
    const text = await projects.get(projectId).rigor.versions.text(hash);
    return { text: text && cutMiddle(text, LONGEST_SOURCE) };
  },
  'rigor.keepRules': async ({ projectId, chatId, task }, { projects }) => {
    const project = projects.get(projectId);
    project.requireTrust();
    return { path: await keepRules(project.workspace, new Journal(project.chats.get(chatId)), task) };
  },
  'rigor.drop': async ({ projectId, chatId }, { projects }) => {
    const { chats, rigor } = projects.get(projectId);
    const chat = chats.get(chatId);
    if (chat.working || openTurn(chat.log.events)) throw new FailureError('rigorChatBusy');
    if (new Journal(chat).task.journal.length > 0) await rigor.close(chat, 'dropped');
  },
};
