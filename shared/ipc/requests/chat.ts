import { z } from 'zod';
import { ANSWERS, MODES } from '../../domain/approval.ts';
import { userAnswerSchema } from '../../domain/cards.ts';
import type { ChatDraft, ChatEntry } from '../../domain/chat.ts';
import { MAX_IMAGE_BYTES, MAX_IMAGES } from '../../domain/images.ts';
import { engineChoiceSchema } from '../../domain/models.ts';
import { MAX_DOCUMENT_LENGTH, PLAN_DOCUMENTS } from '../../domain/plan.ts';
import { RIGOR_LEVELS } from '../../domain/rigor.ts';
import { chat, MAX_MESSAGE_LENGTH, message, project, request, text } from './define.ts';

/** Null takes a choice back. */
const options = {
  rigor: z.enum(RIGOR_LEVELS).optional(),
  skill: text.nullish(),
  engine: engineChoiceSchema.nullish(),
};
const planDocument = { ...chat, document: z.enum(PLAN_DOCUMENTS) };

export const chatRequests = {
  'chat.create': request({ ...project, mode: z.enum(MODES).optional(), ...options }).returns<{ chatId: string }>(),
  'chat.configure': request({ ...chat, ...options }).returns(),
  'chat.rename': request({ ...chat, title: z.string().trim().min(1).max(200) }).returns(),
  /**
   * The whole log, or with `last` a page: at least that many of the entries before the index `before`, from the start
   * of a turn. The latest page holds every open card.
   */
  'chat.load': request({ ...chat, last: z.int().min(1).optional(), before: z.int().min(0).optional() }).returns<{
    seq: number;
    entries: ChatEntry[];
    draft: ChatDraft;
  }>(),
  /** The ids of the chats whose title or text holds every word of `query`. */
  'chat.search': request({ ...project, query: z.string().max(500) }).returns<string[]>(),
  /** Starts a turn, or joins the queue while one is open. `@path` or `@"a path"` attaches a file. Images are base64. */
  'chat.send': request({
    ...chat,
    text: z.string().trim().max(MAX_MESSAGE_LENGTH),
    images: z
      .array(z.base64().max(Math.ceil(MAX_IMAGE_BYTES / 3) * 4))
      .max(MAX_IMAGES)
      .optional(),
  }).returns(),
  'chat.editQueued': request({ ...chat, messageId: text, text: message }).returns(),
  'chat.unqueue': request({ ...chat, messageId: text }).returns(),
  /** In a chat where an autofix task is running, this cancels the task. */
  'chat.stop': request(chat).returns(),
  /** Carries on after a turn that failed or was stopped. */
  'chat.retry': request(chat).returns(),
  'chat.setMode': request({ ...chat, mode: z.enum(MODES) }).returns(),
  'chat.answer': request({
    ...chat,
    callId: text,
    answer: z.enum(ANSWERS),
    reason: z.string().max(10_000).optional(),
  }).returns(),
  'chat.answerCard': request({ ...chat, callId: text, answer: userAnswerSchema }).returns(),
  /** Ends the command that the chat is running. The turn goes on. */
  'chat.stopCommand': request(chat).returns(),
  /** Types into the command that the chat is running. */
  'chat.input': request({ ...chat, data: z.string().max(65_536) }).returns(),
  /** Undoing the change set of an undo applies the discarded edits again. */
  'chat.undo': request({ ...chat, changeSet: text }).returns(),
  'chat.answerUndo': request({ ...chat, requestId: text, undo: z.boolean() }).returns(),

  /** A stored image, as a `data:` URL. */
  'chat.image': request({ ...project, id: text }).returns<{ url: string }>(),

  /** `version` is the document's number in the chat's summary. */
  'plan.read': request(planDocument).returns<{ text: string; version: number }>(),
  /** Refused if the document has been written since `version`. */
  'plan.save': request({ ...planDocument, text: text.max(MAX_DOCUMENT_LENGTH), version: z.int() }).returns<{
    version: number;
  }>(),
};
