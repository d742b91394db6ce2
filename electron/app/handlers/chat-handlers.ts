import type { Chat } from '../../chat/chat.ts';
import type { HandlerContext, Handlers } from './handlers.ts';

interface ChatRef {
  projectId: string;
  chatId: string;
}

function chatOf({ projectId, chatId }: ChatRef, { projects }: HandlerContext): Chat {
  return projects.get(projectId).chats.get(chatId);
}

/** For requests that set the agent to work. */
function trustedChatOf(ref: ChatRef, app: HandlerContext): Chat {
  app.projects.get(ref.projectId).requireTrust();
  return chatOf(ref, app);
}

export const chatHandlers: Handlers<'chat'> = {
  'chat.create': ({ projectId, mode }, { projects }) => ({ chatId: projects.get(projectId).chats.create({ mode }).id }),
  'chat.load': (params, app) => {
    const { entries, draft } = chatOf(params, app).log;
    return { seq: app.seq(), entries: [...entries], draft };
  },
  'chat.search': ({ projectId, query }, { projects }) => projects.get(projectId).chats.search(query),
  'chat.send': (params, app) => trustedChatOf(params, app).send({ text: params.text }),
  'chat.unqueue': (params, app) => chatOf(params, app).unqueue(params.messageId),
  'chat.stop': (params, app) => chatOf(params, app).stop(),
  'chat.retry': (params, app) => trustedChatOf(params, app).send({ text: '' }),
  'chat.setMode': (params, app) => chatOf(params, app).setMode(params.mode),
  'chat.answer': (params, app) => trustedChatOf(params, app).answer(params.callId, params.answer, params.reason),
  'chat.input': (params, app) => chatOf(params, app).type(params.data),
  'chat.undo': (params, app) => chatOf(params, app).undo(params.changeSet),
  'chat.answerUndo': (params, app) => chatOf(params, app).answerUndo(params.requestId, params.undo),
};
