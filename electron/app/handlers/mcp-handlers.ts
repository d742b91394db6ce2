import type { Handlers } from './handlers.ts';

export const mcpHandlers: Handlers<'mcp'> = {};
