import { STATUS_CODES } from 'node:http';
import { messageOf } from '#shared/domain/failure.ts';
import { isRecord, parseJson } from '../../platform/json.ts';
import { errorCode } from '../../platform/paths.ts';
import type { ResolvedModel } from '../../settings/models.ts';
import { explainRefusal, requestError } from './request-error.ts';

const LONGEST_BODY = 4_000_000;

/** Reads until `enough` characters have come, since what is not the API may never end. */
async function readStart(response: Response, enough: number): Promise<string> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let text = '';
  while (reader && text.length < enough) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (value === undefined) break;
    text += value;
  }
  reader?.cancel().catch(() => {});
  return text;
}

function explainConnection(model: ResolvedModel, error: unknown): Error {
  const cause = error instanceof Error && error.cause ? error.cause : error;
  const code = errorCode(cause);
  if (code === 'UND_ERR_SOCKET' || code === 'ECONNRESET') return requestError(model, 'modelBrokeOff');
  return requestError(model, 'modelUnreachable', { detail: code ?? messageOf(cause) });
}

/** Some compatible servers answer in one piece although a stream was asked for. */
function asStream(completion: Record<string, unknown>, choices: unknown[]): Response {
  const deltas = choices.filter(isRecord).map(({ message, finish_reason }) => ({
    delta: message,
    finish_reason: finish_reason ?? 'stop',
  }));
  const headers = { 'content-type': 'text/event-stream' };
  return new Response(`data: ${JSON.stringify({ ...completion, choices: deltas })}\n\n`, { headers });
}

async function checkResponse(model: ResolvedModel, response: Response): Promise<Response> {
  const { status, headers, ok } = response;
  const type = headers.get('content-type')?.split(';')[0] ?? '';
  if (ok && type === 'text/event-stream') return response;
  if (ok && /^\s*(data|event)?:/.test(await readStart(response.clone(), 8))) return response;

  const body = await readStart(response, LONGEST_BODY);
  const location = headers.get('location');
  if (status >= 300 && status < 400 && location) {
    throw requestError(model, 'modelRedirected', { location: location.replace(/\?.*/, '') });
  }
  const json = parseJson(body);
  if (ok && isRecord(json)) {
    if (json.error) throw explainRefusal(model, { status: 400, body, headers });
    if (Array.isArray(json.choices) && model.choice.provider === 'openai-compatible')
      return asStream(json, json.choices);
  }
  const isPage = /^\s*</.test(body);
  // A gateway in front of the real API reports these as pages too.
  const fromGateway = status >= 500 ? status !== 501 : [401, 408, 413, 429].includes(status);
  if (ok || (isPage && !fromGateway)) {
    throw requestError(model, 'modelNotApi', { status, detail: isPage ? 'HTML' : type });
  }
  throw explainRefusal(model, { status, headers, body: isPage || !body.trim() ? (STATUS_CODES[status] ?? '') : body });
}

/** A `fetch` that answers only with a stream of events, and otherwise throws a `RequestError` that names the cause. */
export function apiFetch(model: ResolvedModel, send: typeof fetch): typeof fetch {
  return async (input, init) => {
    // A followed redirect would carry the key's header to another host.
    const response = await send(input, { ...init, redirect: 'manual' }).catch((error: unknown) => {
      throw explainConnection(model, error);
    });
    return checkResponse(model, response);
  };
}
