import { isWebAddress } from '#shared/domain/mcp.ts';
import { splitWords } from '../../platform/words.ts';
import { parseEntry } from '../../tools/mcp/entry.ts';
import type { Handlers } from './handlers.ts';

export const mcpHandlers: Handlers<'mcp'> = {
  'mcp.confirm': ({ projectId, ids }, { projects }) => projects.get(projectId).mcp.confirm(ids),
  'mcp.restart': ({ projectId, id }, { projects }) => projects.get(projectId).mcp.restart(id),
  'mcp.add': ({ projectId, name, target, values }, { projects }) => {
    const [command, ...args] = splitWords(target);
    const written = isWebAddress(target) ? { url: target, headers: values } : { command, args, env: values };
    return projects.get(projectId).mcp.change(name, parseEntry(name, written));
  },
  'mcp.remove': ({ projectId, name }, { projects }) => projects.get(projectId).mcp.change(name, undefined),
};
