import { listPresets } from '../../engines/acp/presets.ts';
import type { Handlers } from './handlers.ts';

export const agentHandlers: Handlers<'agent'> = {
  'agent.list': async (_params, app) => listPresets(await app.commandEnvironment()),
};
