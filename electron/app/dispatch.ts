import { z } from 'zod';
import { FailureError, toFailure } from '#shared/domain/failure.ts';
import { isMethod, requests } from '#shared/ipc/requests.ts';
import type { Reply } from '#shared/ipc/transport.ts';
import { appHandlers } from './handlers/app-handlers.ts';
import { chatHandlers } from './handlers/chat-handlers.ts';
import type { HandlerContext, Handlers } from './handlers/handlers.ts';
import { jobHandlers } from './handlers/job-handlers.ts';
import { projectHandlers } from './handlers/project-handlers.ts';

const handlers: Handlers = { ...appHandlers, ...projectHandlers, ...jobHandlers, ...chatHandlers };

/** Every request of every front comes through here, and is validated here. */
export async function dispatch(app: HandlerContext, method: string, params: unknown): Promise<Reply> {
  try {
    if (!isMethod(method)) throw new FailureError('badRequest', { method, detail: 'there is no such request' });
    const parsed = requests[method].params.safeParse(params);
    if (!parsed.success) throw new FailureError('badRequest', { method, detail: z.prettifyError(parsed.error) });
    const handler = handlers[method] as (params: unknown, app: HandlerContext) => unknown;
    return { ok: true, value: await handler(parsed.data, app) };
  } catch (error) {
    return { ok: false, failure: toFailure(error) };
  }
}
