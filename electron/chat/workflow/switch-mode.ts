import { z } from 'zod';
import { isFreer, MODES } from '#shared/domain/approval.ts';
import { type Tool, ToolError } from '../../tools/tool.ts';
import type { Chat } from '../chat.ts';
import { isPlanning } from '../plan-log.ts';

const input = z.object({ mode: z.enum(MODES), reason: z.string() });

export function switchMode(chat: Chat): Tool<z.infer<typeof input>> {
  return {
    name: 'switch_mode',
    description:
      "Change this chat's mode. manual: all asks. auto: edits are free, commands ask. full: commands and the web are free too. plan: agree on a plan before any change. The user must approve a freer mode.",
    input,
    async action({ mode }) {
      const limit = chat.parent?.mode;
      if (limit && isFreer(mode, limit))
        throw new ToolError(`A subtask cannot be freer than its parent, which is in ${limit} mode.`);
      if (chat.mode !== 'plan' && isPlanning(chat)) throw new ToolError('This subtask is read-only, and stays so.');
      return { kind: 'mode', mode };
    },
    async run({ mode }) {
      chat.setMode(mode);
      return { output: `The mode is now ${mode}.` };
    },
  };
}
