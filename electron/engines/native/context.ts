import type { AssistantReply, ChatEvent, ToolCall } from '#shared/domain/chat.ts';
import type { ModelChoice } from '#shared/domain/models.ts';
import { digest } from '../../platform/content-hash.ts';
import { apiAddress } from '../../settings/model-choice.ts';
import { isRecord } from './json.ts';
import type { AssistantPart, Message, ProviderOptions } from './sdk-types.ts';

/** A piece of a reply, with whatever its provider attached to it, such as a signature. */
export type ReplyPart = ({ type: 'text' | 'reasoning'; text: string } | { type: 'call'; id: string }) & {
  providerOptions?: ProviderOptions;
};

/** A reply's `engineData`: how to send it back to the model that wrote it. */
export interface Replay {
  origin: string;
  parts: ReplyPart[];
}

type Result = Extract<ChatEvent, { type: 'tool.finished' }>;

const GO_ON = 'Continue.';
const NO_RESULT = 'The call was interrupted, and its result is unknown.';
const MOST_PATHS_NAMED = 20;

export function modelLabel({ provider, name }: ModelChoice): string {
  return `${provider}/${name}`;
}

/** A signature holds only for the same model at the same address. */
export function originOf(choice: ModelChoice): string {
  return digest([modelLabel(choice), apiAddress(choice)]);
}

function listPaths(paths: string[]): string {
  const more = paths.length - MOST_PATHS_NAMED;
  const named = paths
    .slice(0, MOST_PATHS_NAMED)
    .join(', ')
    .replaceAll(/[\r\n]/g, ' ');
  return more > 0 ? `${named} and ${more} more` : named;
}

function undoNote({ changes, conflicts }: Extract<ChatEvent, { type: 'undo.done' }>): string {
  const paths = changes.files.map(({ path }) => path);
  const notes = [
    paths.length > 0 && `Changes to these files were undone, so read them again before editing: ${listPaths(paths)}.`,
    conflicts.length > 0 && `An undo kept the user's own text in: ${listPaths(conflicts)}.`,
  ].filter(Boolean);
  return notes.length > 0 ? `[${notes.join(' ')}]` : '';
}

/** A model may have called anything with anything, and providers refuse a history that shows it. */
function wireCall(
  { id, name, input, malformed }: ToolCall,
  own: boolean,
): Extract<AssistantPart, { type: 'tool-call' }> {
  const wellFormed = (_key: string, value: unknown): unknown =>
    typeof value === 'string' ? value.toWellFormed() : value;
  return {
    type: 'tool-call',
    toolCallId: own || /^[\w-]{1,40}$/.test(id) ? id : digest(id),
    toolName: name.replaceAll(/[^\w-]/g, '_').slice(0, 64) || 'unknown',
    input: isRecord(input) && !malformed ? (JSON.parse(JSON.stringify(input, wellFormed)) as unknown) : {},
  };
}

function partsOf({ text, calls, engineData }: AssistantReply, origin: string): ReplyPart[] {
  if (isRecord(engineData) && engineData.origin === origin) return engineData.parts as ReplyPart[];
  return [{ type: 'text', text }, ...calls.map(({ id }) => ({ type: 'call', id }) as const)];
}

function assistantContent(reply: AssistantReply, origin: string, own: boolean): AssistantPart[] {
  const content = partsOf(reply, origin).flatMap((part): AssistantPart[] => {
    const { providerOptions } = part;
    if (part.type === 'call') {
      return reply.calls
        .filter(({ id }) => id === part.id)
        .map((call) => ({ ...wireCall(call, own), providerOptions }));
    }
    if (part.type === 'reasoning') return [{ type: 'reasoning', text: part.text, providerOptions }];
    return part.text.trim() ? [{ type: 'text', text: part.text.toWellFormed(), providerOptions }] : [];
  });
  // Reasoning that led to nothing is refused.
  return content.slice(0, content.findLastIndex(({ type }) => type !== 'reasoning') + 1);
}

function resultsMessage(calls: ToolCall[], results: Map<string, Result>, own: boolean): Message {
  const content = calls.map((call) => {
    const { toolCallId, toolName } = wireCall({ ...call, input: {} }, own);
    const { status, output } = results.get(call.id) ?? { status: 'interrupted', output: call.malformed ?? NO_RESULT };
    const value = output.trim() ? output.toWellFormed() : `(${status}, no output)`;
    const type = status === 'ok' ? 'text' : 'error-text';
    return { type: 'tool-result', toolCallId, toolName, output: { type, value } } as const;
  });
  return { role: 'tool', content };
}

/** What the model is shown of a chat. It is valid for this model whichever models wrote the log, and however it ends. */
export function buildContext(history: readonly ChatEvent[], choice: ModelChoice): Message[] {
  const origin = originOf(choice);
  const results = new Map(history.flatMap((event) => (event.type === 'tool.finished' ? [[event.callId, event]] : [])));
  const messages: Message[] = [];
  // Joined into one message, since some chat templates insist that the roles alternate.
  let said: string[] = [];

  const closeUserSide = (): void => {
    const text = said
      .filter((piece) => piece.trim())
      .join('\n\n')
      .toWellFormed();
    said = [];
    if (text || messages.at(-1)?.role !== 'tool') {
      messages.push({ role: 'user', content: [{ type: 'text', text: text || GO_ON }] });
    }
  };

  for (const event of history) {
    if (event.type === 'user') said.push(event.text);
    if (event.type === 'undo.done') said.push(undoNote(event));
    if (event.type !== 'assistant') continue;
    const own = event.model === modelLabel(choice);
    const content = assistantContent(event, origin, own);
    if (content.length === 0) continue;
    closeUserSide();
    messages.push({ role: 'assistant', content });
    if (event.calls.length > 0) messages.push(resultsMessage(event.calls, results, own));
  }
  closeUserSide();
  return messages;
}
