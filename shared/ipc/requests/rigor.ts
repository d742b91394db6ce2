import { z } from 'zod';
import type { RigorStatus, TaskView } from '../../domain/rigor.ts';
import { chat, project, request } from './define.ts';

export const rigorRequests = {
  /** Null before the chat's first task. */
  'rigor.status': request(chat).returns<RigorStatus | null>(),
  'rigor.journal': request(chat).returns<TaskView[]>(),
  /** A file as a review saw it. The text is absent when the file is binary or was too large to keep. */
  'rigor.source': request({ ...project, hash: z.string().regex(/^[\da-f]{40}$/) }).returns<{ text?: string }>(),
  /** Saves a task's learned rules as a skill of the project. */
  'rigor.keepRules': request({ ...chat, task: z.int().min(0) }).returns<{ path: string }>(),
  /** Closes an unfinished task, so that the next message starts a new one. The files stay as they are. */
  'rigor.drop': request(chat).returns(),
};
