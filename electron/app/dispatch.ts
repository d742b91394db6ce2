import { z } from 'zod';
import { FailureError, toFailure } from '#shared/domain/failure.ts';
import { isMethod, requests } from '#shared/ipc/requests.ts';
import type { Reply } from '#shared/ipc/transport.ts';
import { agentHandlers } from './handlers/agent-handlers.ts';
import { appHandlers } from './handlers/app-handlers.ts';
import { autofixHandlers } from './handlers/autofix-handlers.ts';
import { chatHandlers } from './handlers/chat-handlers.ts';
import { gitHandlers } from './handlers/git-handlers.ts';
import type { HandlerContext, Handlers } from './handlers/handlers.ts';
import { jobHandlers } from './handlers/job-handlers.ts';
import { mcpHandlers } from './handlers/mcp-handlers.ts';
import { modelHandlers } from './handlers/model-handlers.ts';
import { projectHandlers } from './handlers/project-handlers.ts';
import { rigorHandlers } from './handlers/rigor-handlers.ts';
import { skillHandlers } from './handlers/skill-handlers.ts';

const handlers: Handlers = {
  ...agentHandlers,
  ...appHandlers,
  ...autofixHandlers,
  ...chatHandlers,
  ...gitHandlers,
  ...jobHandlers,
  ...mcpHandlers,
  ...modelHandlers,
  ...projectHandlers,
  ...rigorHandlers,
  ...skillHandlers,
};

/** Every request of every front comes through here, and is validated here. */
export async function dispatch(app: HandlerContext, method: string, params: unknown): Promise<Reply> {
  try {
    if (!isMethod(method)) throw new FailureError('badRequest', { method, detail: 'there is no such request' });
    const parsed = requests[method].params.safeParse(params);
    if (!parsed.success) throw new FailureError('badRequest', { method, detail: z.prettifyError(parsed.error) });
    const handler = handlers[method] as (params: unknown, app: HandlerContext) => unknown;
    return { ok: true, value: await handler(parsed.data, app) };
  } catch (error) {
    if (!(error instanceof FailureError)) app.log.error(method, error);
    return { ok: false, failure: toFailure(error) };
  }
}
