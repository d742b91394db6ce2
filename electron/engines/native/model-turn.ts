import { setTimeout as sleep } from 'node:timers/promises';
import type { AssistantReply, ChatEvent, TurnEnding } from '#shared/domain/chat.ts';
import { type Failure, FailureError } from '#shared/domain/failure.ts';
import type { ModelChoice } from '#shared/domain/models.ts';
import type { Turn } from '../engine.ts';
import { type AskAside, compact } from './compaction.ts';
import { buildContext, modelLabel, originOf, type Replay, type ShownImages, userSideText } from './context.ts';
import { ContextRoom } from './context-room.ts';
import type { ModelClient, ModelRequest } from './model-client.ts';
import type { Listing } from './prices.ts';
import { estimateTokens, wasTruncated } from './prompt-size.ts';
import { RequestError } from './request-error.ts';
import { retryPause } from './retries.ts';
import { imagesToShow, mayMindImages } from './shown-images.ts';
import type { StreamedReply } from './streamed-reply.ts';
import { describeTool } from './tool-schemas.ts';
import { usageOf } from './usage.ts';

/** A local model can read a long prompt for minutes before its first word. Node itself hangs up after five. */
const SILENCE_MS = 280_000;
const LIMIT_CHECK_MS = 5000;
/** Each try after "too long" is smaller by two fifths, so these reach a window a hundredth of the chat's size. */
const MOST_REFUSALS = 10;
/** In less than this the instructions leave too little room to work in, so the user has to raise it. */
const SMALLEST_WORKABLE_WINDOW = 8000;

class LimitReached extends FailureError {}

/** Only Ollama is judged by its count: other servers report small or made-up ones for prompts that they read whole. */
function checkWindow({ prompt, tools }: ModelRequest, reply: StreamedReply): void {
  const counted = reply.finish?.usage.inputTokens.total ?? 0;
  if (!reply.fromOllama || !wasTruncated(prompt, counted)) return;
  const sent = estimateTokens([prompt, tools]);
  const suggested = Math.max(32_768, 2 ** Math.ceil(Math.log2(sent * 1.5)));
  const error = new RequestError('modelContextDropped', { counted, sent, suggested });
  if (counted >= SMALLEST_WORKABLE_WINDOW) error.window = counted;
  throw error;
}

/** A reply with no calls ends the turn. One with no words either has a reason, which the user should hear. */
function endingOf(reply: StreamedReply): TurnEnding {
  if (reply.text.trim()) return reply.cutOff ? { kind: 'limit', failure: { code: 'replyCut' } } : { kind: 'replied' };
  if (reply.cutOff) return { kind: 'failed', failure: { code: 'modelOutputSpent' } };
  const { unified, raw } = reply.finish?.finishReason ?? {};
  if (unified !== 'content-filter') return { kind: 'replied' };
  return { kind: 'failed', failure: { code: 'modelDeclined', params: { detail: raw ?? unified } } };
}

/** The requests of one turn. */
export class ModelTurn {
  readonly #turn: Turn;
  readonly #choice: ModelChoice;
  readonly #client: ModelClient;
  readonly #listing: Listing;
  readonly #room: ContextRoom;

  constructor(turn: Turn, choice: ModelChoice, client: ModelClient, listing: Listing) {
    this.#turn = turn;
    this.#choice = choice;
    this.#client = client;
    this.#listing = listing;
    this.#room = new ContextRoom(turn, choice, listing.window);
  }

  /** Asks until there is a reply, and records it. Answers with an ending unless there are calls to run. */
  async ask(): Promise<TurnEnding | undefined> {
    try {
      return await this.#askUntilItFits();
    } catch (error) {
      if (error instanceof LimitReached) return { kind: 'limit', failure: error.failure };
      throw error;
    }
  }

  async #askUntilItFits(): Promise<TurnEnding | undefined> {
    const [turn, room] = [this.#turn, this.#room];
    let blindness: Failure | undefined;
    let refused: { error: RequestError; size: number } | undefined;
    for (let refusals = 0; ; refusals++) {
      const { space, full } = room.fullness();
      const compacted = (full || refused) && (await compact(turn, room, space, this.#askAside));
      const images: ShownImages = blindness ? new Map() : await imagesToShow(turn, this.#choice, space);
      const history = room.fitted(space);
      const request = this.#prepare(history, images);
      const size = estimateTokens(request.prompt);
      if (refused && !compacted && size >= refused.size) throw refused.error;
      try {
        const reply = await this.#send(request, images.size > 0);
        if (blindness && reply.finish) turn.record({ type: 'note', failure: { ...blindness, code: 'modelBlind' } });
        this.#noteCutMessage(history);
        return this.#record(request, reply);
      } catch (error) {
        if (!(error instanceof RequestError) || refusals === MOST_REFUSALS) throw error;
        const dropped = error.failure.code === 'modelContextDropped' && error.window !== undefined;
        if (dropped) turn.record({ type: 'note', failure: error.failure });
        if (images.size > 0 && mayMindImages(error)) blindness = error.failure;
        else if (dropped || error.failure.code === 'modelContextTooLong') {
          refused = { error, size };
          room.refused(room.measure(history), error.window);
        } else throw error;
      }
    }
  }

  readonly #askAside: AskAside = async (asked) => {
    const request = { ...asked, silenceMs: SILENCE_MS, signal: this.#turn.signal };
    const reply = await this.#send(request);
    if (reply.looped) throw new LimitReached('replyLooped');
    return { text: reply.text, usage: usageOf(request, reply, this.#listing) };
  };

  #prepare(history: readonly ChatEvent[], images: ShownImages): ModelRequest {
    const turn = this.#turn;
    const content = turn.instructions.toWellFormed();
    const system = content.trim() ? [{ role: 'system', content } as const] : [];
    const prompt = [...system, ...buildContext(history, this.#choice, images)];
    const tools = turn.tools.map((tool) => describeTool(tool, this.#choice.provider));
    return {
      prompt,
      tools,
      outputCap: this.#room.outputCap([prompt, tools]),
      silenceMs: SILENCE_MS,
      signal: turn.signal,
      onText: (part, text) => turn.stream(part, text),
    };
  }

  async #send(request: ModelRequest, hasImages = false): Promise<StreamedReply> {
    const turn = this.#turn;
    for (let retries = 0; ; retries++) {
      turn.signal.throwIfAborted();
      const limit = turn.limitReached();
      if (limit) throw new LimitReached(limit.code, limit.params);
      try {
        return await this.#requestWithinLimits(request);
      } catch (error) {
        if (!(error instanceof RequestError)) throw error;
        const pause = retryPause(error, retries);
        if (pause === undefined || (hasImages && mayMindImages(error))) throw error;
        turn.retrying(error.failure, Date.now() + pause);
        await sleep(pause, undefined, { signal: turn.signal });
      }
    }
  }

  /** A slow model can write one reply for longer than its whole task may take. */
  async #requestWithinLimits(request: ModelRequest): Promise<StreamedReply> {
    const spent = new AbortController();
    const watch = setInterval(() => {
      const limit = this.#turn.limitReached();
      if (limit) spent.abort(new LimitReached(limit.code, limit.params));
    }, LIMIT_CHECK_MS);
    const signal = AbortSignal.any([this.#turn.signal, spent.signal]);
    const reply = await this.#client.request({ ...request, signal }).finally(() => clearInterval(watch));
    spent.signal.throwIfAborted();
    return reply;
  }

  /** Once for a message: its writer would otherwise take it that the model has read it all. */
  #noteCutMessage(sent: readonly ChatEvent[]): void {
    const history = this.#turn.history();
    const at = sent.findLastIndex((event) => event.type === 'user' && event.text !== '');
    const [whole, cut] = [history[at], sent[at]];
    if (!whole || !cut || userSideText(whole) === userSideText(cut)) return;
    if (history.slice(at).some((event) => event.type === 'note' && event.failure.code === 'modelMessageCut')) return;
    this.#turn.record({ type: 'note', failure: { code: 'modelMessageCut', params: { model: this.#choice.name } } });
  }

  #record(request: ModelRequest, reply: StreamedReply): TurnEnding | undefined {
    const turn = this.#turn;
    const { text, reasoning } = reply;
    const usage = usageOf(request, reply, this.#listing);
    const context = this.#room.use(usage.inputTokens + usage.outputTokens);
    const model = modelLabel(this.#choice);
    const event: AssistantReply = { type: 'assistant', text, reasoning, calls: [], model, usage, context };
    if (turn.signal.aborted) {
      if (text || reasoning) turn.record(event);
      return { kind: 'stopped' };
    }

    if (reply.looped) {
      // Neither its calls nor its words are kept: the calls would run many times, and the words start the loop again.
      turn.record({ ...event, text: '', reasoning: '' });
      return { kind: 'limit', failure: { code: 'replyLooped' } };
    }

    checkWindow(request, reply);
    const usedIds = turn.history().flatMap((past) => (past.type === 'assistant' ? past.calls.map(({ id }) => id) : []));
    const { calls, parts } = reply.assemble(new Set(usedIds));
    const replay: Replay | undefined = parts && { origin: originOf(this.#choice), parts };
    turn.record({ ...event, calls, ...(replay && { engineData: replay }) });
    return calls.length > 0 ? undefined : endingOf(reply);
  }
}
