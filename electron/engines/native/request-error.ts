import { type FailureCode, FailureError, messageOf } from '#shared/domain/failure.ts';
import { isRecord, parseJson } from '../../platform/json.ts';
import { shownAddress } from '../../settings/model-choice.ts';
import type { ResolvedModel } from '../../settings/models.ts';

export class RequestError extends FailureError {
  /** How long the server asked to be left alone. */
  retryAfterMs: number | undefined;
  /** The server may take the same request without our output cap. */
  mindsOutputCap = false;
  /** The size of the context, where a refusal names it. */
  window: number | undefined;
}

export interface Refusal {
  status: number;
  body: string;
  headers?: Headers;
}

const LONGEST_DETAIL = 500;

const BROKEN_STREAM = /^(AbortError|AI_(APICall|JSONParse|InvalidResponseData|EmptyResponseBody)Error)$/;
const BAD_KEY = /API[ _]key[ _](not valid|invalid|expired)|(invalid|incorrect)[ _](x-)?api[ _-]key/i;
const SPENT =
  /insufficient[ _](quota|credit|balance|funds)|credit balance|billing_(error|hard_limit|not_active)|API usage limit|PerDay/i;
const TOO_LONG =
  /context[ _](length|window|size|limit)|(prompt|input) is too long|input token count|maximum (prompt length|number of tokens)/i;
/** Four digits at least: a smaller number is no window. */
const NAMED_WINDOW =
  /(?:tokens (?:>|\\u003e) |context length (?:is|of only) |(?:tokens allowed|context size) \(|"n_ctx":\s*)(\d{4,8})\b/i;
const NO_SUCH_MODEL =
  /model_not_found|(unknown|invalid|not a valid|no such) model|model\b.{0,100}\bnot (found|exist)|unexpected endpoint/i;

/** A failure about this model. What the server said becomes one short, plain line that never holds the key. */
export function requestError(
  { choice, apiKey }: ResolvedModel,
  code: FailureCode,
  { detail, ...params }: { detail?: string } & Record<string, string | number> = {},
): RequestError {
  const about = { ...params, address: shownAddress(choice), model: choice.name };
  if (detail === undefined) return new RequestError(code, about);
  const masked = apiKey && apiKey.length > 2 ? detail.replaceAll(apiKey, '[API key]') : detail;
  const line = masked
    .replaceAll(/\n\s+at .*/g, '')
    .replaceAll(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  const short = line.length > LONGEST_DETAIL ? `${line.slice(0, LONGEST_DETAIL).toWellFormed()}…` : line;
  return new RequestError(code, { ...about, detail: short || '—' });
}

/** Servers nest their message in many ways. */
function messageIn(value: unknown): string | undefined {
  if (typeof value === 'string') return value;
  if (Array.isArray(value)) return messageIn(value[0]);
  return isRecord(value) ? (messageIn(value.error) ?? messageIn(value.message ?? value.detail)) : undefined;
}

function retryAfterMs({ headers, body }: Refusal): number | undefined {
  const header = headers?.get('retry-after') ?? '';
  const asked = [
    Number.parseFloat(headers?.get('retry-after-ms') ?? ''),
    /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now(),
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1]) * 1000,
  ].find(Number.isFinite);
  return asked === undefined ? undefined : Math.max(0, asked);
}

function causeOf({ status, body }: Refusal, asksToWait: boolean): FailureCode {
  // Google words its per-minute limit as a quota too, but then says how long to wait.
  if (status === 402 || SPENT.test(body) || (/exceeded your current quota/i.test(body) && !asksToWait))
    return 'modelQuota';
  if (status === 401 || status === 403 || BAD_KEY.test(body)) return 'modelKeyRefused';
  if (status === 429) return 'modelRateLimit';
  if (status === 413 || TOO_LONG.test(body)) return 'modelContextTooLong';
  if (status === 404 || status === 405 || NO_SUCH_MODEL.test(body)) return 'modelNotFound';
  return status >= 500 || status === 408 ? 'modelServerError' : 'modelRejected';
}

/** Names the cause of an error that the server answered with. */
export function explainRefusal(model: ResolvedModel, refusal: Refusal): RequestError {
  const { status, body } = refusal;
  const wait = retryAfterMs(refusal);
  const code = causeOf(refusal, wait !== undefined);
  if (code === 'modelKeyRefused' && !model.apiKey && status !== 403) return requestError(model, 'modelKeyNeeded');
  const error = requestError(model, code, { status, detail: messageIn(parseJson(body)) ?? body });
  error.retryAfterMs = wait;
  error.window = Number(NAMED_WINDOW.exec(body)?.[1]) || undefined;
  error.mindsOutputCap = (status === 400 || status === 422) && /max_?(output_?|completion_|new_)?tokens/i.test(body);
  return error;
}

/** An error inside a stream comes with no HTTP status, so it gets the one that it stands for. */
function statusOf(error: Record<string, unknown>): number {
  const given = [error.statusCode, error.code, error.status].map(Number).find((code) => code >= 400 && code < 600);
  const words = JSON.stringify([error.type, error.code, error.message]);
  if (/rate[ _]limit|too many requests/i.test(words)) return 429;
  return given ?? (words.includes('invalid_request') ? 400 : 500);
}

/** Names the cause of whatever the SDK throws, or reports inside a stream. */
export function explainStreamError(model: ResolvedModel, error: unknown): FailureError {
  if (error instanceof FailureError) return error;
  if (!isRecord(error)) return explainRefusal(model, { status: 500, body: messageOf(error) });
  if (error.name === 'AI_TypeValidationError') {
    const reported = isRecord(error.value) ? error.value.error : undefined;
    if (reported) return explainStreamError(model, reported);
    return requestError(model, 'modelNotApi', { status: 200, detail: JSON.stringify(error.value) });
  }
  if (error instanceof Error && !(Number(error.statusCode) >= 400)) {
    if (BROKEN_STREAM.test(error.name)) return requestError(model, 'modelBrokeOff');
    return requestError(model, 'unexpected', { detail: error.message });
  }
  const { message, type, code, data, responseBody } = error;
  const body = JSON.stringify({ message, type, code, data: data ?? responseBody });
  return explainRefusal(model, { status: statusOf(error), body });
}
