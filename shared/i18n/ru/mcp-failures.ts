import type { Russian } from '../catalogue.ts';
import type { mcpFailures as english } from '../en/mcp-failures.ts';

export const mcpFailures: Russian<typeof english> = {};
