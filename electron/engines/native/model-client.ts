import type { ResolvedModel } from '../../settings/models.ts';
import { apiFetch } from './api-fetch.ts';
import { ADAPTERS, loadModel } from './providers.ts';
import { PATIENCE_MS } from './repetition.ts';
import { explainStreamError, RequestError, requestError } from './request-error.ts';
import type { FunctionTool, LanguageModel, Message } from './sdk-types.ts';
import { StreamedReply } from './streamed-reply.ts';

export interface ModelRequest {
  prompt: Message[];
  tools?: FunctionTool[];
  outputCap: number;
  /** The request fails once the server has sent nothing for this long. */
  silenceMs: number;
  signal?: AbortSignal;
  onText?(part: 'text' | 'reasoning', text: string): void;
}

/** Makes single requests to one model. */
export class ModelClient {
  readonly #model: ResolvedModel;
  readonly #fetch: typeof fetch;
  #loaded: Promise<LanguageModel> | undefined;
  #sendsOutputCap = true;

  constructor(model: ResolvedModel, send: typeof fetch = fetch) {
    this.#model = model;
    this.#fetch = apiFetch(model, send);
  }

  /** Answers with the whole reply or, as soon as the signal aborts, with what has come. Throws a `FailureError`. */
  async request(request: ModelRequest): Promise<StreamedReply> {
    try {
      return await this.#stream(request);
    } catch (error) {
      if (!(error instanceof RequestError && error.mindsOutputCap && this.#sendsOutputCap)) throw error;
      // The model's own limit is lower than ours, or the server has another name for it.
      this.#sendsOutputCap = false;
      return this.#stream(request);
    }
  }

  async #stream(request: ModelRequest): Promise<StreamedReply> {
    const languageModel = await (this.#loaded ??= loadModel(this.#model, this.#fetch));
    const reply = new StreamedReply();
    if (request.signal?.aborted) return reply;

    // Settled from outside too, so that neither a stop nor the time limit depends on the transport giving way.
    const outcome = Promise.withResolvers<void>();
    const stop = (): void => outcome.resolve();
    const seconds = Math.round(request.silenceMs / 1000);
    const silence = setTimeout(
      () => outcome.reject(requestError(this.#model, 'modelStalled', { seconds })),
      request.silenceMs,
    );
    let repeatsSince: number | undefined;
    const connection = new AbortController();
    request.signal?.addEventListener('abort', stop);

    const read = async (): Promise<void> => {
      const { stream } = await languageModel.doStream({
        ...ADAPTERS[this.#model.choice.provider].prepare(request.prompt),
        tools: request.tools,
        maxOutputTokens: this.#sendsOutputCap ? request.outputCap : undefined,
        includeRawChunks: true,
        abortSignal: connection.signal,
      });
      for await (const part of stream.values({ preventCancel: true })) {
        if (connection.signal.aborted || request.signal?.aborted) return;
        silence.refresh();
        if (part.type === 'error') throw explainStreamError(this.#model, part.error);
        reply.add(part);
        if (part.type === 'text-delta' && part.delta) request.onText?.('text', part.delta);
        if (part.type === 'reasoning-delta' && part.delta) request.onText?.('reasoning', part.delta);
        if ('delta' in part) repeatsSince = reply.repeatsItself ? (repeatsSince ?? Date.now()) : undefined;
        reply.looped = repeatsSince !== undefined && Date.now() - repeatsSince > PATIENCE_MS;
        if (reply.overflowed || reply.looped) return;
      }
      const reason = reply.finish?.finishReason.unified ?? 'interrupted';
      if (reason === 'interrupted' || (reason === 'error' && !reply.lostCall)) {
        throw requestError(this.#model, 'modelBrokeOff');
      }
    };

    read().then(outcome.resolve, (error: unknown) => outcome.reject(explainStreamError(this.#model, error)));
    try {
      await outcome.promise;
      return reply;
    } finally {
      clearTimeout(silence);
      request.signal?.removeEventListener('abort', stop);
      connection.abort();
    }
  }
}
