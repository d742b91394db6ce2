import type { Russian } from '../../catalogue.ts';
import type { mcp as english } from '../../en/ui/mcp.ts';

export const mcp: Russian<typeof english> = {};
