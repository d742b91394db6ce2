import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { isFreer, MODES } from '#shared/domain/approval.ts';
import type { TurnEnding } from '#shared/domain/chat.ts';
import { describeFailure } from '#shared/domain/failure.ts';
import { type Tool, ToolError } from '../../tools/tool.ts';
import type { Chat } from '../chat.ts';
import type { Chats } from '../chats.ts';
import { awaitedSubtask, finalWords, openCard } from '../log-queries.ts';
import type { ChatExtension, ChatScope } from '../services.ts';

const input = z.object({ mode: z.enum(MODES), message: z.string() });

function newTask(chats: Chats, parent: ChatScope): Tool<z.infer<typeof input>> {
  return {
    name: 'new_task',
    description:
      'Hand a self-contained part of the work to a subtask with a fresh context, and wait for its result. It sees only the message, so say all that it needs. Its mode is never freer than yours; plan makes it read-only.',
    input,
    action: () => Promise.resolve({ kind: 'none' }),
    async ask({ mode: wanted, message }) {
      if (message.trim() === '') throw new ToolError('The message is empty.');
      const { engine, skill } = parent.log.record;
      const mode = wanted !== 'plan' && isFreer(wanted, parent.mode) ? parent.mode : wanted;
      return {
        kind: 'subtask',
        message,
        chatId: chats.create({ origin: 'subtask', parentId: parent.id, mode, engine, skill }).id,
      };
    },
    async run(_input, _context, answer) {
      if (answer?.kind !== 'subtaskEnded') throw new ToolError('The subtask gave no result.');
      return { output: answer.result, failed: !answer.succeeded };
    },
  };
}

function resultOf(child: Chat, ending: TurnEnding): string {
  if (ending.kind === 'completed') return ending.result;
  if (ending.kind === 'replied') return finalWords(child.log.events, ending) || 'The subtask said nothing.';
  if (ending.kind === 'blocked') return `The subtask gave up: ${ending.result}`;
  return ending.kind === 'stopped'
    ? 'The user stopped the subtask.'
    : `The subtask failed: ${describeFailure(ending.failure)}`;
}

function reportToParent(child: Chat, ending: TurnEnding): void {
  const { parent, log } = child;
  const card = parent?.answerable && awaitedSubtask(parent.log.events) === child.id && openCard(parent.log.events);
  if (!card) return;
  const succeeded = ending.kind === 'completed' || ending.kind === 'replied';
  parent.answerCard(
    card.callId,
    { kind: 'subtaskEnded', succeeded, result: resultOf(child, ending) },
    log.record.usage,
  );
}

/** The parent's turn pauses on a card, and the subtask's ending answers it. So both come back after a restart. */
export function subtasks(chats: Chats): ChatExtension {
  chats.logged.on(({ chat, event: logged }) => {
    const event = logged.type === 'chat.appended' ? logged.entry.event : undefined;
    if (event?.type === 'card.opened' && event.card.kind === 'subtask') {
      chats.get(event.card.chatId).begin({ text: event.card.message }, 'agent', randomUUID());
    }
    if (event?.type === 'turn.ended') reportToParent(chat, event.ending);
  });
  // Two levels are enough to divide any task, and a model that delegates for ever gets no third.
  return { tools: (chat) => (chat.supervisor || chat.parent?.parent ? [] : [newTask(chats, chat)]) };
}
