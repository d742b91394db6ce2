import type { ResolvedModel } from '../../settings/models.ts';
import { ModelClient } from './model-client.ts';
import { requestError } from './request-error.ts';

/** Enough for a local server to load its model. */
const TIME_LIMIT_MS = 60_000;

/** Makes one small request, with no retries. Throws a `FailureError` that says why the model cannot be used. */
export async function testModel(model: ResolvedModel, options: { fetch?: typeof fetch }): Promise<void> {
  const signal = AbortSignal.timeout(TIME_LIMIT_MS);
  const reply = await new ModelClient(model, options.fetch).request({
    prompt: [{ role: 'user', content: [{ type: 'text', text: 'Reply with OK.' }] }],
    // The least that OpenAI takes.
    outputCap: 16,
    silenceMs: TIME_LIMIT_MS,
    signal,
  });
  // A model that is still writing at the time limit works.
  if (signal.aborted && reply.characters === 0) {
    throw requestError(model, 'modelStalled', { seconds: TIME_LIMIT_MS / 1000 });
  }
}
