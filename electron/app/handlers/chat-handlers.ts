import { FailureError } from '#shared/domain/failure.ts';
import { imageTypeOf } from '#shared/domain/image-type.ts';
import type { Params } from '#shared/ipc/requests.ts';
import type { Chat, ChatOptions } from '../../chat/chat.ts';
import { latestDocument } from '../../chat/plan-log.ts';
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

/** A choice that is absent stays as it is, and null takes it back. */
function optionsOf({ rigor, skill, engine }: Omit<Params<'chat.configure'>, keyof ChatRef>): ChatOptions {
  return {
    ...(rigor !== undefined && { rigor }),
    ...(skill !== undefined && { skill: skill ?? undefined }),
    ...(engine !== undefined && { engine: engine ?? undefined }),
  };
}

export const chatHandlers: Handlers<'chat' | 'plan'> = {
  'chat.create': (params, { projects }) => ({
    chatId: projects.get(params.projectId).chats.create({ mode: params.mode, ...optionsOf(params) }).id,
  }),
  'chat.configure': (params, app) => chatOf(params, app).configure(optionsOf(params)),
  'chat.rename': (params, app) => chatOf(params, app).configure({ title: params.title }),
  'chat.load': (params, app) => {
    const { log } = chatOf(params, app);
    const entries = params.last ? log.page(params.last, params.before) : [...log.entries];
    return { seq: app.seq(), entries, draft: log.draft };
  },
  'chat.search': ({ projectId, query }, { projects }) => projects.get(projectId).chats.search(query),
  'chat.send': async (params, app) => {
    const { text, images = [] } = params;
    const chat = trustedChatOf(params, app);
    if (images.length === 0 && text === '') throw new FailureError('messageEmpty');
    if (images.length === 0) return chat.send({ text });
    const store = app.projects.get(params.projectId).chatServices.images;
    chat.send({ text, images: await Promise.all(images.map((data) => store.save(Buffer.from(data, 'base64')))) });
  },
  'chat.editQueued': (params, app) => chatOf(params, app).queue.edit(params.messageId, params.text),
  'chat.unqueue': (params, app) => chatOf(params, app).queue.remove(params.messageId),
  'chat.stop': (params, app) => chatOf(params, app).stop(),
  'chat.retry': (params, app) => trustedChatOf(params, app).send({ text: '' }),
  'chat.setMode': (params, app) => chatOf(params, app).setMode(params.mode),
  'chat.answer': (params, app) => trustedChatOf(params, app).answer(params.callId, params.answer, params.reason),
  'chat.answerCard': (params, app) => trustedChatOf(params, app).answerCard(params.callId, params.answer),
  'chat.stopCommand': (params, app) => chatOf(params, app).stopCommand(),
  'chat.input': (params, app) => chatOf(params, app).type(params.data),
  'chat.undo': (params, app) => chatOf(params, app).undo(params.changeSet),
  'chat.answerUndo': (params, app) => chatOf(params, app).answerUndo(params.requestId, params.undo),
  'chat.image': async ({ projectId, id }, { projects }) => {
    const bytes = await projects.get(projectId).chatServices.images.read(id);
    const type = bytes && imageTypeOf(bytes);
    if (!type) throw new FailureError('notFound', { name: id });
    return { url: `data:${type};base64,${bytes.toString('base64')}` };
  },

  'plan.read': (params, app) => {
    const { log } = chatOf(params, app);
    const written = latestDocument(log.events, params.document);
    if (!written) throw new FailureError('notFound', { name: params.document });
    return { text: written.text, version: log.events.lastIndexOf(written) };
  },
  'plan.save': (params, app) => {
    const { document, text, version } = params;
    const { log } = chatOf(params, app);
    if (log.record.plan?.documents[document] !== version) throw new FailureError('documentChanged');
    log.append({ type: 'plan.written', document, text, by: 'user' });
    return { version: log.events.length - 1 };
  },
};
