import type { Russian } from '../catalogue.ts';
import type { agentFailures as english } from '../en/agent-failures.ts';

export const agentFailures: Russian<typeof english> = {};
