import type { ToolCall } from '#shared/domain/chat.ts';
import type { ReplyPart } from './context.ts';
import { endsInLikeCalls, endsInLoop, WATCHED_LENGTH } from './repetition.ts';
import type { Finish, ProviderOptions, StreamPart } from './sdk-types.ts';
import { brokenArguments, claimCallId, cutOffArguments, parseArguments } from './tool-calls.ts';

interface Block {
  type: 'text' | 'reasoning' | 'call';
  id: string;
  /** For a call, its arguments. */
  text: string;
  name: string;
  ended: boolean;
  providerOptions?: ProviderOptions;
}

/** What a chat-completions chunk gives away about its server. */
interface RawChunk {
  system_fingerprint?: unknown;
  choices?: { delta?: { reasoning_content?: unknown } | null }[];
}

/** In characters, far above the output cap: they end the reply of a server that ignores it. */
const LONGEST_PROSE = 300_000;
const LONGEST_ARGUMENTS = 4_000_000;

/** Gathers the parts of one stream. */
export class StreamedReply {
  finish: Finish | undefined;
  fromOllama = false;
  /** It was broken off, since it kept repeating itself. */
  looped = false;
  readonly #blocks: Block[] = [];
  /** The last of what the model wrote, of any kind. */
  #ending = '';
  #prose = 0;
  #arguments = 0;
  /** Servers that use this field need it back with their calls. The others refuse it. */
  #usesReasoningContent = false;

  get text(): string {
    return this.#joined('text');
  }

  get reasoning(): string {
    return this.#joined('reasoning');
  }

  get characters(): number {
    return this.#prose + this.#arguments;
  }

  get overflowed(): boolean {
    return this.#prose > LONGEST_PROSE || this.#arguments > LONGEST_ARGUMENTS;
  }

  get repeatsItself(): boolean {
    return endsInLoop(this.#ending) || endsInLikeCalls(this.#earlierCalls);
  }

  get cutOff(): boolean {
    return this.overflowed || this.finish?.finishReason.unified === 'length';
  }

  /** Google parses calls itself, and of a broken one sends only this. */
  get lostCall(): boolean {
    return this.finish?.finishReason.raw === 'MALFORMED_FUNCTION_CALL';
  }

  add(part: StreamPart): void {
    if ('delta' in part) this.#ending = (this.#ending + part.delta).slice(-WATCHED_LENGTH);
    switch (part.type) {
      case 'text-start':
      case 'reasoning-start':
        this.#block(part.type === 'text-start' ? 'text' : 'reasoning', part);
        break;
      case 'text-delta':
      case 'reasoning-delta':
        this.#block(part.type === 'text-delta' ? 'text' : 'reasoning', part).text += part.delta;
        this.#prose += part.delta.length;
        break;
      case 'text-end':
      case 'reasoning-end':
        this.#block(part.type === 'text-end' ? 'text' : 'reasoning', part).ended = true;
        break;
      case 'tool-input-start':
        this.#block('call', part).name = part.toolName;
        break;
      case 'tool-input-delta':
        this.#block('call', part).text += part.delta;
        this.#arguments += part.delta.length;
        break;
      case 'tool-call': {
        const block = this.#block('call', { id: part.toolCallId, providerMetadata: part.providerMetadata });
        Object.assign(block, { name: part.toolName, text: part.input, ended: true });
        break;
      }
      case 'raw': {
        const chunk = part.rawValue as RawChunk | null | undefined;
        this.fromOllama ||= chunk?.system_fingerprint === 'fp_ollama';
        this.#usesReasoningContent ||= Boolean(chunk?.choices?.[0]?.delta?.reasoning_content);
        break;
      }
      case 'finish':
        this.finish = part;
        break;
      default:
    }
  }

  /** The calls, with ids that are not in `usedIds`, and the parts to replay if the text and calls alone will not do. */
  assemble(usedIds: Set<string>): { calls: ToolCall[]; parts?: ReplyPart[] } {
    const calls: ToolCall[] = [];
    const lastCall = this.#blocks.findLast(({ type }) => type === 'call');
    const replaysReasoning = this.#usesReasoningContent && lastCall !== undefined;
    const parts = this.#blocks.flatMap((block): ReplyPart[] => {
      const { type, text, name, providerOptions } = block;
      if (type === 'reasoning' && !providerOptions && !replaysReasoning) return [];
      if (type !== 'call') return [{ type, text, providerOptions }];
      // Even if it parses: some servers close the JSON of a call that they cut short.
      const cut = this.cutOff && (block === lastCall || !block.ended);
      const id = claimCallId(block.id, usedIds);
      calls.push({ id, name, ...(cut ? cutOffArguments(text) : parseArguments(text)) });
      return [{ type, id, providerOptions }];
    });
    if (this.lostCall) {
      const id = claimCallId('', usedIds);
      calls.push({ id, name: 'unknown', ...brokenArguments('', 'the provider could not parse them') });
      parts.push({ type: 'call', id });
    }
    return parts.some((part) => part.providerOptions ?? part.type === 'reasoning') ? { calls, parts } : { calls };
  }

  /** Without the one that is still being written. */
  get #earlierCalls(): Block[] {
    return this.#blocks.filter(({ type }) => type === 'call').slice(0, -1);
  }

  #joined(type: Block['type']): string {
    return this.#blocks.flatMap((block) => (block.type === type ? block.text : [])).join('');
  }

  /** The open block that a part belongs to, which takes on the part's metadata. */
  #block(
    type: Block['type'],
    { id, providerMetadata = {} }: { id: string; providerMetadata?: ProviderOptions },
  ): Block {
    let block = this.#blocks.findLast((open) => open.type === type && open.id === id && !open.ended);
    if (!block) {
      block = { type, id, text: '', name: '', ended: false };
      this.#blocks.push(block);
    }
    for (const [provider, values] of Object.entries(providerMetadata)) {
      block.providerOptions = {
        ...block.providerOptions,
        [provider]: { ...block.providerOptions?.[provider], ...values },
      };
    }
    return block;
  }
}
