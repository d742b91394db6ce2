import { Rejection, type WireMessage } from './wire-format.ts';

/** The rules that the providers share, each at its strictest. */
export function checkConversation(messages: WireMessage[]): void {
  if (messages[0]?.role !== 'user') throw new Rejection('The conversation must begin with a user message.');
  const used = new Set<string>();
  const open = new Set<string>();
  const requireResults = (): void => {
    if (open.size > 0)
      throw new Rejection(`These tool calls have no result right after them: ${[...open].join(', ')}.`);
  };

  for (const [index, { role, text, callIds = [], resultFor = '' }] of messages.entries()) {
    if (role !== 'tool') requireResults();
    else if (!open.delete(resultFor)) throw new Rejection(`The tool result "${resultFor}" answers no open call.`);
    if (!text.trim() && callIds.length === 0) throw new Rejection(`Message ${index} (${role}) has empty content.`);
    if (!text.isWellFormed()) throw new Rejection(`Message ${index} (${role}) holds half of a surrogate pair.`);
    for (const id of callIds) {
      if (!id || used.has(id)) throw new Rejection(`The tool call id "${id}" is not unique.`);
      used.add(id);
      open.add(id);
    }
  }

  requireResults();
  if (messages.at(-1)?.role === 'assistant') throw new Rejection('The conversation must not end on the assistant.');
}
