import type { ChatEvent } from '#shared/domain/chat.ts';
import type { ImageRef } from '#shared/domain/images.ts';
import type { EventOf, Turn } from '../engine.ts';

const MAX_HANDOVER_LENGTH = 60_000;
const MAX_MESSAGE_LENGTH = 12_000;
const MAX_CALL_LENGTH = 300;
const MOST_PATHS_NAMED = 20;

function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…`.toWellFormed() : text;
}

/** What was done to the files behind the agent's back. */
export function undoNotes(events: readonly ChatEvent[]): string[] {
  return events.flatMap((event) => {
    const paths = event.type === 'undo.done' ? event.changes.files.map(({ path }) => path) : [];
    const named = paths.slice(0, MOST_PATHS_NAMED).join(', ') + (paths.length > MOST_PATHS_NAMED ? ' and more' : '');
    return paths.length > 0 ? `[Changes to these files were undone, so read them again before editing: ${named}.]` : [];
  });
}

function messageText({ text, attached }: EventOf<'user'>): string {
  return [text, attached].filter(Boolean).join('\n\n');
}

function retell(event: ChatEvent): string[] {
  if (event.type === 'user' && event.text) return [`User: ${shorten(messageText(event), MAX_MESSAGE_LENGTH)}`];
  if (event.type === 'tool.finished') return [`Result (${event.status}): ${shorten(event.output, MAX_CALL_LENGTH)}`];
  if (event.type !== 'assistant') return undoNotes([event]);
  const calls = event.calls.map(
    ({ name, input }) => `Call: ${name} ${shorten(JSON.stringify(input) ?? '', MAX_CALL_LENGTH)}`,
  );
  return event.text.trim() ? [`Assistant: ${shorten(event.text, MAX_MESSAGE_LENGTH)}`, ...calls] : calls;
}

/** The first message, which is the task, and as much of the end as fits. */
function handOver(events: readonly ChatEvent[]): string {
  const [first = '', ...rest] = events.flatMap(retell);
  let room = MAX_HANDOVER_LENGTH - first.length;
  const firstLeftOut = rest.findLastIndex(({ length }) => (room -= length + 1) < 0);
  const gap = firstLeftOut < 0 ? [] : ['[A part is left out here.]'];
  return `<earlier_conversation>\n${[first, ...gap, ...rest.slice(firstLeftOut + 1)].join('\n')}\n</earlier_conversation>`;
}

export function quoteInstructions(instructions: string): string {
  return `<greenloop_instructions>\n${instructions}\n</greenloop_instructions>`;
}

export interface Briefing {
  /** Absent when the agent has them already. */
  instructions?: string;
  history: readonly ChatEvent[];
  /** How many of the events the agent knows from its own session. */
  known: number;
}

export function latestMessage(history: readonly ChatEvent[]): EventOf<'user'> | undefined {
  return history.findLast((event) => event.type === 'user');
}

/** The prompt of a turn: the instructions, what the agent has missed, and last the message itself. */
export function writePrompt({ instructions, history, known }: Briefing): string {
  const message = latestMessage(history);
  const missed = history.slice(known, message && history.lastIndexOf(message));
  const spoken = missed.some(({ type }) => type === 'user' || type === 'assistant');
  return [
    ...(instructions ? [quoteInstructions(instructions)] : []),
    ...(spoken ? [handOver(missed)] : undoNotes(missed)),
    (message && messageText(message)) || 'Continue.',
  ]
    .join('\n\n')
    .toWellFormed();
}

/** In the form that both protocols share. One that is no longer stored is left out. */
export async function imageBlocks(
  turn: Turn,
  images: readonly ImageRef[] = [],
): Promise<{ type: 'image'; data: string; mimeType: string }[]> {
  const blocks = images.map(async (image) => {
    const bytes = await turn.readImage(image);
    return bytes
      ? [{ type: 'image' as const, data: Buffer.from(bytes).toString('base64'), mimeType: image.mediaType }]
      : [];
  });
  return (await Promise.all(blocks)).flat();
}
