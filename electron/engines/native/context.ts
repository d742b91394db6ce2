import type { AssistantReply, ChatEvent, Compaction, ToolCall } from '#shared/domain/chat.ts';
import type { ImageRef } from '#shared/domain/images.ts';
import type { ModelChoice } from '#shared/domain/models.ts';
import { digest } from '../../platform/content-hash.ts';
import { isRecord } from '../../platform/json.ts';
import { apiAddress } from '../../settings/model-choice.ts';
import { ADAPTERS } from './providers.ts';
import type { AssistantPart, FilePart, Message, ProviderOptions, ResultPart } from './sdk-types.ts';

/** A piece of a reply, with whatever its provider attached to it, such as a signature. */
export type ReplyPart = ({ type: 'text' | 'reasoning'; text: string } | { type: 'call'; id: string }) & {
  providerOptions?: ProviderOptions;
};

/** A reply's `engineData`: how to send it back to the model that wrote it. */
export interface Replay {
  origin: string;
  parts: ReplyPart[];
}

/** The content of the images that a request carries, by their mention in the log. */
export type ShownImages = ReadonlyMap<ImageRef, Uint8Array>;

type Result = Extract<ChatEvent, { type: 'tool.finished' }>;

const GO_ON = 'Continue.';
const SEE_IMAGES = 'See the attached images.';
const FROM_TOOLS = '[The tool calls above returned the attached images.]';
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

function imageParts(images: ImageRef[], shown: ShownImages): FilePart[] {
  return images.flatMap((image): FilePart[] => {
    const data = shown.get(image);
    return data ? [{ type: 'file', mediaType: image.mediaType, data: { type: 'data', data } }] : [];
  });
}

/** The model has to know that there was an image, or it would describe one from the words around it. */
function withImageNote(text: string, images: ImageRef[], shown: ShownImages): string {
  const hidden = images.filter((image) => !shown.has(image)).length;
  return hidden > 0 ? `${text}\n\n[Images here that you are not shown: ${hidden}.]`.trimStart() : text;
}

function resultPart(call: ToolCall, result: Result | undefined, own: boolean, shown: ShownImages, inline: boolean) {
  const { toolCallId, toolName } = wireCall({ ...call, input: {} }, own);
  const { status = 'interrupted', output = call.malformed ?? NO_RESULT, images = [] } = result ?? {};
  const value = withImageNote(output.trim() ? output.toWellFormed() : `(${status}, no output)`, images, shown);
  const files = imageParts(images, shown);
  const part = { type: 'tool-result', toolCallId, toolName } as const;
  if (inline && status === 'ok' && files.length > 0) {
    const content = [{ type: 'text', text: value } as const, ...files];
    return { part: { ...part, output: { type: 'content', value: content } } satisfies ResultPart, after: [] };
  }
  const type = status === 'ok' ? 'text' : 'error-text';
  return { part: { ...part, output: { type, value } } satisfies ResultPart, after: files };
}

export function latestCompaction(history: readonly ChatEvent[]): Compaction | undefined {
  return history.findLast((event) => event.type === 'context.compacted');
}

/** What an event says to the model from the user's side of the chat. */
export function userSideText(event: ChatEvent): string {
  if (event.type === 'user') return [event.text, event.attached].filter(Boolean).join('\n\n');
  if (event.type === 'undo.done') return undoNote(event);
  if (event.type !== 'writes.forbidden') return '';
  return `[These files changed while changing files was forbidden: ${listPaths(event.paths)}.]`;
}

/** What the model is shown of a chat. It is valid for this model whichever models wrote the log, and however it ends. */
export function buildContext(
  history: readonly ChatEvent[],
  choice: ModelChoice,
  shown: ShownImages = new Map(),
): Message[] {
  const origin = originOf(choice);
  const { imagesInResults } = ADAPTERS[choice.provider];
  const compaction = latestCompaction(history);
  const kept = history.slice(compaction?.keptFrom ?? 0);
  const results = new Map(kept.flatMap((event) => (event.type === 'tool.finished' ? [[event.callId, event]] : [])));
  const messages: Message[] = [];
  // Joined into one message, since some chat templates insist that the roles alternate.
  let said: string[] = compaction ? [compaction.summary] : [];
  let files: FilePart[] = [];

  const closeUserSide = (): void => {
    const text = said
      .filter((piece) => piece.trim())
      .join('\n\n')
      .toWellFormed();
    if (text || files.length > 0 || messages.at(-1)?.role !== 'tool') {
      const words = text || (files.length > 0 ? SEE_IMAGES : GO_ON);
      messages.push({ role: 'user', content: [{ type: 'text', text: words }, ...files] });
    }
    said = [];
    files = [];
  };

  for (const event of kept) {
    if (event.type === 'user') {
      said.push(withImageNote(userSideText(event), event.images ?? [], shown));
      files.push(...imageParts(event.images ?? [], shown));
    } else if (userSideText(event)) said.push(userSideText(event));
    if (event.type !== 'assistant') continue;

    const own = event.model === modelLabel(choice);
    const content = assistantContent(event, origin, own);
    if (content.length === 0) continue;
    const last = messages.at(-1);
    // An external agent logs its words and its calls one by one, with nobody speaking in between.
    if (last?.role === 'assistant' && said.length === 0 && !own) last.content.push(...content);
    else {
      closeUserSide();
      messages.push({ role: 'assistant', content });
    }
    if (event.calls.length === 0) continue;
    const answers = event.calls.map((call) => resultPart(call, results.get(call.id), own, shown, imagesInResults));
    messages.push({ role: 'tool', content: answers.map(({ part }) => part) });
    files = answers.flatMap(({ after }) => after);
    if (files.length > 0) said.push(FROM_TOOLS);
  }
  closeUserSide();
  return messages;
}
