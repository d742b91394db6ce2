import { z } from 'zod';
import { ANSWERS, MODES, ruleSchema } from '../domain/approval.ts';
import type { FileDiff } from '../domain/changes.ts';
import type { ChatDraft, ChatEntry } from '../domain/chat.ts';
import type { Diagnostic } from '../domain/diagnostics.ts';
import { JOB_KINDS } from '../domain/jobs.ts';
import { modelChoiceSchema, settingsSchema } from '../domain/settings.ts';
import type { Snapshot } from './snapshot.ts';

export const MAX_MESSAGE_LENGTH = 1_000_000;

export interface FolderListing {
  path: string;
  parent?: string;
  folders: { name: string; path: string }[];
}

interface Request<Schema extends z.ZodType, Result> {
  params: Schema;
  /** Never set: it only carries the type. */
  result?: () => Result;
}

function request<Shape extends z.ZodRawShape>(shape: Shape) {
  return {
    returns: <Result = void>(): Request<z.ZodObject<Shape>, Result> => ({ params: z.object(shape) }),
  };
}

const text = z.string().min(1);
const project = { projectId: text };
const job = { ...project, kind: z.enum(JOB_KINDS), name: text };
const chat = { ...project, chatId: text };
const message = z.string().trim().min(1).max(MAX_MESSAGE_LENGTH);
const position = { line: z.int().min(1).optional(), column: z.int().min(0).optional() };

/**
 * Every request that a front can make. Where a result has a `seq`, it already holds the effect of all events up to
 * that number, and the caller applies only later ones.
 */
export const requests = {
  'app.snapshot': request({}).returns<Snapshot>(),
  'app.openLink': request({ url: z.url({ protocol: /^https?$/ }) }).returns(),

  'folder.pick': request({}).returns<{ path: string | null }>(),
  /** Lists the home folder when no path is given. */
  'folder.list': request({ path: text.optional() }).returns<FolderListing>(),

  'settings.update': request(settingsSchema.partial().shape).returns(),
  /** An empty key removes the stored one. */
  'model.setKey': request({ choice: modelChoiceSchema, key: z.string().trim().max(4096) }).returns(),
  /** Makes one small request, with `key` or else the key in force for that choice. Fails with the cause. */
  'model.test': request({ choice: modelChoiceSchema, key: z.string().trim().max(4096).optional() }).returns(),

  /** Also emits `reveal`. */
  'project.open': request({ path: text }).returns<{ projectId: string }>(),
  'project.close': request(project).returns(),
  /** Trusts the folder, and just the commands that the user was shown. */
  'project.trust': request({ ...project, commandIds: z.array(text) }).returns(),
  /** Writes what was detected to `.greenloop/build.yml`. */
  'project.customize': request(project).returns<{ path: string }>(),
  'rule.remove': request({ ...project, rule: ruleSchema }).returns(),

  'builds.runAll': request(project).returns(),
  'job.run': request(job).returns(),
  'job.stop': request(job).returns(),
  'job.input': request({ ...job, data: z.string().max(65_536) }).returns(),
  /** The end of the latest run's terminal output. */
  'job.output': request(job).returns<{ seq: number; runId: string | null; data: string }>(),
  'job.problems': request(job).returns<Diagnostic[]>(),
  /** Posts a `build.log` message, to a new chat unless one is named. `indexes` point into `job.problems`. */
  'job.sendProblems': request({
    ...job,
    chatId: text.optional(),
    severity: z.enum(['error', 'warning']),
    indexes: z.array(z.int().min(0)).optional(),
  }).returns<{ chatId: string }>(),
  /** Asks the model for a parser rule that recognises `selection`. */
  'job.fixParser': request({ ...job, chatId: text.optional(), selection: message }).returns<{ chatId: string }>(),

  'autofix.set': request({ ...project, enabled: z.boolean(), warnings: z.boolean().optional() }).returns(),
  'autofix.retry': request({ ...project, build: text }).returns(),
  /** Skips what is left of the quiet time. */
  'autofix.startNow': request(project).returns(),

  'chat.create': request({ ...project, mode: z.enum(MODES).optional() }).returns<{ chatId: string }>(),
  'chat.load': request(chat).returns<{ seq: number; entries: ChatEntry[]; draft: ChatDraft }>(),
  /** The ids of the chats whose title or text holds every word of `query`. */
  'chat.search': request({ ...project, query: z.string().max(500) }).returns<string[]>(),
  /** Starts a turn, or joins the queue while one is open. */
  'chat.send': request({ ...chat, text: message }).returns(),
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
  /** Types into the command that the chat is running. */
  'chat.input': request({ ...chat, data: z.string().max(65_536) }).returns(),
  /** Undoing the change set of an undo applies the discarded edits again. */
  'chat.undo': request({ ...chat, changeSet: text }).returns(),
  'chat.answerUndo': request({ ...chat, requestId: text, undo: z.boolean() }).returns(),

  /** The net effect of these change sets. */
  'changes.diff': request({ ...project, changeSets: z.array(text).min(1) }).returns<FileDiff[]>(),
  'file.read': request({ ...project, path: text }).returns<{ text: string }>(),
  'file.openInEditor': request({ ...project, path: text, ...position }).returns(),
} as const;

export type Method = keyof typeof requests;
export type Params<M extends Method> = z.infer<(typeof requests)[M]['params']>;
export type Result<M extends Method> = ReturnType<NonNullable<(typeof requests)[M]['result']>>;

export function isMethod(name: unknown): name is Method {
  return typeof name === 'string' && Object.hasOwn(requests, name);
}
