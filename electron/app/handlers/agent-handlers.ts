import type { Handlers } from './handlers.ts';

export const agentHandlers: Handlers<'agent'> = {
  'agent.list': () => [],
};
