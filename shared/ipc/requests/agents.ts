import type { AgentPreset } from '../../domain/agents.ts';
import { request } from './define.ts';

export const agentRequests = {
  'agent.list': request({}).returns<AgentPreset[]>(),
};
