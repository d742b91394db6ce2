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

export async function equip(chat: ChatScope, services: ChatServices): Promise<Equipment> {
  const extensions = services.extensions();
  const tools = async (): Promise<Tool[]> => {
    const added = await Promise.all(extensions.map(async (extension) => (await extension.tools?.(chat)) ?? []));
    const planning = isPlanning(chat);
    const standard = standardTools.map((tool) =>
      planning && EDIT_TOOLS.has(tool.name) ? { ...tool, unlisted: true } : tool,
    );
    return [...standard, ...added.flat()];
  };
  const instructions = async (): Promise<string> => {
    const added = await Promise.all(extensions.map(async (extension) => extension.instructions?.(chat)));
    return services.mask([basicInstructions(services.workspace.root), ...added].filter(Boolean).join('\n\n'));
  };
  const { supervisor } = chat;
  return {
    tools: supervisor?.tools ?? (await tools()),
    instructions: supervisor?.instructions ?? (await instructions()),
  };
}

/** Why no file may change in this chat now. A subtask is under its parent's bans. */
export function writeBanOf(chat: ChatScope, services: ChatServices): string | undefined {
  const bans = [chat.supervisor?.writeBan, ...services.extensions().map((extension) => extension.writeBan?.(chat))];
  return bans.find(Boolean) ?? (chat.parent && writeBanOf(chat.parent, services));
}
