import type { z } from 'zod';
import { agentRequests } from './requests/agents.ts';
import { appRequests } from './requests/app.ts';
import { autofixRequests } from './requests/autofix.ts';
import { chatRequests } from './requests/chat.ts';
import { gitRequests } from './requests/git.ts';
import { jobRequests } from './requests/jobs.ts';
import { mcpRequests } from './requests/mcp.ts';
import { modelRequests } from './requests/models.ts';
import { rigorRequests } from './requests/rigor.ts';
import { skillRequests } from './requests/skills.ts';

/**
 * Every request that a front can make. Where a result has a `seq`, it already holds the effect of all events up to
 * that number, and the caller applies only later ones.
 */
export const requests = {
  ...agentRequests,
  ...appRequests,
  ...autofixRequests,
  ...chatRequests,
  ...gitRequests,
  ...jobRequests,
  ...mcpRequests,
  ...modelRequests,
  ...rigorRequests,
  ...skillRequests,
} as const;

export type Method = keyof typeof requests;
export type Params<M extends Method> = z.infer<(typeof requests)[M]['params']>;
export type Result<M extends Method> = ReturnType<NonNullable<(typeof requests)[M]['result']>>;

export function isMethod(name: unknown): name is Method {
  return typeof name === 'string' && Object.hasOwn(requests, name);
}
