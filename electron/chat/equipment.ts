import { standardTools } from '../tools/standard-tools.ts';
import type { Tool } from '../tools/tool.ts';
import { basicInstructions } from './instructions.ts';
import { isPlanning } from './plan-log.ts';
import type { ChatScope, ChatServices } from './services.ts';

const EDIT_TOOLS = new Set(['apply_diff', 'write_to_file']);

/** What a chat's model works with. */
export interface Equipment {
  instructions: string;
  tools: readonly Tool[];
}

export async function toolsOf(chat: ChatScope, services: ChatServices): Promise<readonly Tool[]> {
  if (chat.supervisor?.tools) return chat.supervisor.tools;
  const added = await Promise.all(
    services.extensions().map(async (extension) => (await extension.tools?.(chat)) ?? []),
  );
  const planning = isPlanning(chat);
  const standard = standardTools.map((tool) =>
    planning && EDIT_TOOLS.has(tool.name) ? { ...tool, unlisted: true } : tool,
  );
  return [...standard, ...added.flat()];
}

async function instructionsOf(chat: ChatScope, services: ChatServices): Promise<string> {
  const added = await Promise.all(services.extensions().map(async (extension) => extension.instructions?.(chat)));
  return services.mask([basicInstructions(), ...added].filter(Boolean).join('\n\n'));
}

export async function equip(chat: ChatScope, services: ChatServices): Promise<Equipment> {
  return {
    tools: await toolsOf(chat, services),
    instructions: chat.supervisor?.instructions ?? (await instructionsOf(chat, services)),
  };
}

/** Why no file may change in this chat now. A subtask is under its parent's bans. */
export function writeBanOf(chat: ChatScope, services: ChatServices): string | undefined {
  const bans = [chat.supervisor?.writeBan, ...services.extensions().map((extension) => extension.writeBan?.(chat))];
  return bans.find(Boolean) ?? (chat.parent && writeBanOf(chat.parent, services));
}
