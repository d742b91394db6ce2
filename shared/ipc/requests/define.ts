import { z } from 'zod';
import { JOB_KINDS } from '../../domain/jobs.ts';

export const MAX_MESSAGE_LENGTH = 1_000_000;

export interface Request<Schema extends z.ZodType, Result> {
  params: Schema;
  /** Never set: it only carries the type. */
  result?: () => Result;
}

export function request<Shape extends z.ZodRawShape>(
  shape: Shape,
): { returns: <Result = void>() => Request<z.ZodObject<Shape>, Result> } {
  return {
    returns: () => ({ params: z.object(shape) }),
  };
}

export const text = z.string().min(1);
export const project = { projectId: text };
export const job = { ...project, kind: z.enum(JOB_KINDS), name: text };
export const chat = { ...project, chatId: text };
export const message = z.string().trim().min(1).max(MAX_MESSAGE_LENGTH);
