import type { Chats } from '../chats.ts';
import { isPlanning } from '../plan-log.ts';
import type { ChatExtension } from '../services.ts';
import { askFollowupQuestion } from './ask-followup-question.ts';
import { switchMode } from './switch-mode.ts';
import { describeSteps, updateSteps } from './update-steps.ts';

/** The tools by which the agent steers its own chat. A supervised turn has one job, and gets none of them. */
export function steering(chats: Chats): ChatExtension {
  return {
    tools: (chat) => {
      if (chat.supervisor) return [];
      const unlisted = isPlanning(chat);
      return [
        askFollowupQuestion,
        { ...updateSteps(chat.log), unlisted },
        { ...switchMode(chats.get(chat.id)), unlisted },
      ];
    },
    essentials: ({ log }) => describeSteps(log.record.plan?.steps ?? []),
  };
}
