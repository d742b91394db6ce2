import { setTimeout as sleep } from 'node:timers/promises';
import type { AssistantReply, TurnEnding, Usage } from '#shared/domain/chat.ts';
import { FailureError, toFailure } from '#shared/domain/failure.ts';
import type { ModelChoice } from '#shared/domain/models.ts';
import type { ResolvedModel } from '../../settings/models.ts';
import type { Engine, Turn, TurnStop } from '../engine.ts';
import { buildContext, modelLabel, originOf, type Replay, type ShownImages } from './context.ts';
import { ModelClient, type ModelRequest } from './model-client.ts';
import { estimateTokens, wasTruncated } from './prompt-size.ts';
import { ADAPTERS } from './providers.ts';
import { RequestError } from './request-error.ts';
import { retryPause } from './retries.ts';
import { imagesToShow, mayMindImages } from './shown-images.ts';
import type { StreamedReply } from './streamed-reply.ts';
import { describeTool } from './tool-schemas.ts';

/** A local model can read a long prompt for minutes before its first word. Node itself hangs up after five. */
const SILENCE_MS = 280_000;

function prepareRequest(turn: Turn, choice: ModelChoice, images: ShownImages): ModelRequest {
  const system = turn.instructions.trim()
    ? [{ role: 'system', content: turn.instructions.toWellFormed() } as const]
    : [];
  return {
    prompt: [...system, ...buildContext(turn.history(), choice, images)],
    tools: turn.tools.map((tool) => describeTool(tool, choice.provider)),
    outputCap: ADAPTERS[choice.provider].outputCap,
    silenceMs: SILENCE_MS,
    signal: turn.signal,
    onText: (part, text) => turn.stream(part, text),
  };
}

/** Estimated where the server counted nothing, or the budgets would never be reached. */
function usageOf({ prompt, tools }: ModelRequest, reply: StreamedReply): Usage {
  const inputTokens = reply.finish?.usage.inputTokens.total ?? 0;
  const outputTokens = reply.finish?.usage.outputTokens.total ?? 0;
  if (inputTokens + outputTokens > 0) return { inputTokens, outputTokens, requests: 1 };
  return { inputTokens: estimateTokens([prompt, tools]), outputTokens: Math.ceil(reply.characters / 4), requests: 1 };
}

/** Only Ollama is judged by its count: other servers report small or made-up ones for prompts that they read whole. */
function checkWindow({ prompt, tools }: ModelRequest, reply: StreamedReply): void {
  const counted = reply.finish?.usage.inputTokens.total ?? 0;
  if (!reply.fromOllama || !wasTruncated(prompt, counted)) return;
  const sent = estimateTokens([prompt, tools]);
  const suggested = Math.max(32_768, 2 ** Math.ceil(Math.log2(sent * 1.5)));
  throw new FailureError('modelContextDropped', { counted, sent, suggested });
}

/** A reply with no calls ends the turn. One with no words either has a reason, which the user should hear. */
function endingOf(reply: StreamedReply): TurnEnding {
  if (reply.text.trim()) return { kind: 'replied' };
  if (reply.cutOff) return { kind: 'failed', failure: { code: 'modelOutputSpent' } };
  const { unified, raw } = reply.finish?.finishReason ?? {};
  if (unified !== 'content-filter') return { kind: 'replied' };
  return { kind: 'failed', failure: { code: 'modelDeclined', params: { detail: raw ?? unified } } };
}

function recordReply(
  turn: Turn,
  choice: ModelChoice,
  request: ModelRequest,
  reply: StreamedReply,
): TurnEnding | undefined {
  const { text, reasoning } = reply;
  const usage = usageOf(request, reply);
  const event: AssistantReply = { type: 'assistant', text, reasoning, calls: [], model: modelLabel(choice), usage };
  if (turn.signal.aborted) {
    if (text || reasoning) turn.record(event);
    return { kind: 'stopped' };
  }

  checkWindow(request, reply);
  const usedIds = turn.history().flatMap((past) => (past.type === 'assistant' ? past.calls.map(({ id }) => id) : []));
  const { calls, parts } = reply.assemble(new Set(usedIds));
  const replay: Replay | undefined = parts && { origin: originOf(choice), parts };
  turn.record({ ...event, calls, ...(replay && { engineData: replay }) });
  return calls.length > 0 ? undefined : endingOf(reply);
}

/** Asks until there is a reply, and records it. Answers with an ending unless there are calls to run. */
async function askModel(turn: Turn, choice: ModelChoice, client: ModelClient): Promise<TurnEnding | undefined> {
  let images = await imagesToShow(turn, choice);
  let refusal: RequestError | undefined;
  for (let retries = 0; ; retries++) {
    turn.signal.throwIfAborted();
    const limit = turn.limitReached();
    if (limit) return { kind: 'limit', failure: limit };
    const request = prepareRequest(turn, choice, images);
    try {
      const reply = await client.request(request);
      if (refusal) turn.record({ type: 'note', failure: { ...refusal.failure, code: 'modelBlind' } });
      return recordReply(turn, choice, request, reply);
    } catch (error) {
      if (error instanceof RequestError && images.size > 0 && mayMindImages(error)) {
        refusal = error;
        images = new Map();
        continue;
      }
      const pause = error instanceof RequestError ? retryPause(error, retries) : undefined;
      if (pause === undefined) throw error;
      turn.retrying(toFailure(error), Date.now() + pause);
      await sleep(pause, undefined, { signal: turn.signal });
    }
  }
}

/** Takes turns with a model behind a provider's API. */
export function createNativeEngine(model: ResolvedModel, options: { fetch?: typeof fetch }): Engine {
  const client = new ModelClient(model, options.fetch);
  return {
    async takeTurn(turn): Promise<TurnStop> {
      try {
        for (;;) {
          const stop = (await turn.runOpenCalls()) ?? (await askModel(turn, model.choice, client));
          if (stop) return stop;
        }
      } catch (error) {
        return turn.signal.aborted ? { kind: 'stopped' } : { kind: 'failed', failure: toFailure(error) };
      }
    },
  };
}
