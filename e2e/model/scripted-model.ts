import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import type { Provider } from '#shared/domain/models.ts';
import { anthropicMessages } from './anthropic-messages.ts';
import { chatCompletions } from './chat-completions.ts';
import { checkConversation } from './check-conversation.ts';
import { checkSchema } from './check-schema.ts';
import { googleContent } from './google-content.ts';
import { openAiResponses } from './openai-responses.ts';
import { type ApiError, Rejection, type WireFormat, type WireImage, type WireReply } from './wire-format.ts';

export interface ScriptedReply {
  text?: string;
  reasoning?: string;
  /** `rawInput` is sent in place of `input`, as it is, and need not be JSON. */
  calls?: { name: string; input?: unknown; rawInput?: string; id?: string }[];
  /** By default a token for every four bytes. Null: the server counts nothing. */
  usage?: { inputTokens?: number; outputTokens?: number; cachedTokens?: number } | null;
  /** Pauses after the text, until it settles. */
  hold?: Promise<void>;
  /** An HTTP error in the provider's format, in place of a reply. */
  error?: ApiError & { headers?: Record<string, string> };
  /** An error event inside the stream, after the text. */
  streamError?: ApiError;
  /** After the text the connection is cut, or with `cleanly` the response just ends. */
  breakOff?: boolean | 'cleanly';
  /** The reply ends because it reached the output limit. */
  cutOff?: boolean;
  /** Exactly these events, in place of a reply. */
  events?: unknown[];
  /** Exactly this response, such as a proxy's HTML page. */
  raw?: { status?: number; headers?: Record<string, string>; body: string };
}

/** The same for every provider. */
export interface ModelRequest {
  provider: Provider;
  system: string;
  /** `images` is absent where there are none. A tool's come in its result, or in a user message right after it. */
  messages: { role: 'user' | 'assistant' | 'tool'; text: string; images?: WireImage[] }[];
  /** Those of all the messages, in order. */
  images: WireImage[];
  tools: string[];
  /** Each tool's parameters, by its name. */
  schemas: Record<string, unknown>;
  bytes: number;
  body: unknown;
}

export type Script = ScriptedReply[] | ((request: ModelRequest) => ScriptedReply | Promise<ScriptedReply>);

export interface ServerOptions {
  /** Takes requests with no key, as a local server does. */
  keyless?: boolean;
  /** The entries of its list of models. By default one, `scripted`. */
  models?: unknown[];
  /** False for other programs' requests: the check is stricter than any one provider. */
  checkSchemas?: boolean;
}

export interface ScriptedModel {
  baseUrl: string;
  apiKey: string;
  /** The variables that point Greenloop at this server. */
  env(provider?: Provider): Record<string, string>;
  /** The well-formed requests, in order. */
  requests: ModelRequest[];
  /** Why each of the others was turned down. They use up no reply. */
  rejections: string[];
  /** Queues replies. Where the script is a function, they come before it. */
  push(...replies: ScriptedReply[]): void;
  close(): Promise<void>;
}

const FORMATS: WireFormat[] = [chatCompletions, anthropicMessages, openAiResponses, googleContent];
const API_KEY = 'scripted-key-5f3a9c1e7b2d4086';

function readRequest(format: WireFormat, content: Buffer, { checkSchemas = true }: ServerOptions): ModelRequest {
  const body: unknown = JSON.parse(content.toString());
  const { system, messages, tools, schemas } = format.read(body as never);
  checkConversation(messages);
  if (checkSchemas) for (const schema of schemas) checkSchema(schema, format.provider);
  const plain = messages.map(({ role, text, images = [] }) => ({ role, text, ...(images.length > 0 && { images }) }));
  return {
    provider: format.provider,
    system,
    messages: plain,
    images: plain.flatMap(({ images = [] }) => images),
    tools,
    schemas: Object.fromEntries(tools.map((name, at) => [name, schemas[at]])),
    bytes: content.length,
    body,
  };
}

function withDefaults(reply: ScriptedReply, request: ModelRequest, serial: number): WireReply {
  const { text = '', reasoning = '', cutOff = false } = reply;
  const calls = (reply.calls ?? []).map(({ id, name, input = {}, rawInput }, index) => ({
    id: id ?? `call_${serial}_${index}`,
    name,
    arguments: rawInput ?? JSON.stringify(input),
  }));
  const written = text + reasoning + calls.map((call) => call.name + call.arguments).join('');
  const counted = {
    inputTokens: Math.ceil(request.bytes / 4),
    outputTokens: Math.ceil(Buffer.byteLength(written) / 4),
  };
  const usage = reply.usage === null ? null : { ...counted, cachedTokens: 0, ...reply.usage };
  return { text, reasoning, calls, usage, cutOff };
}

function sendError(response: ServerResponse, format: WireFormat, error: NonNullable<ScriptedReply['error']>): void {
  response.writeHead(error.status, { 'content-type': 'application/json', ...error.headers });
  response.end(JSON.stringify(format.error(error)));
}

function encode(format: WireFormat, events: unknown[]): string {
  return events
    .map((event) => {
      if (typeof event === 'string') return `data: ${event}\n\n`;
      const name = format.namedEvents ? `event: ${(event as { type: string }).type}\n` : '';
      return `${name}data: ${JSON.stringify(event)}\n\n`;
    })
    .join('');
}

async function send(
  response: ServerResponse,
  format: WireFormat,
  reply: ScriptedReply,
  filled: WireReply,
): Promise<void> {
  if (reply.error) return sendError(response, format, reply.error);
  if (reply.raw) return void response.writeHead(reply.raw.status ?? 200, reply.raw.headers).end(reply.raw.body);

  const { opening, closing } = reply.events ? { opening: reply.events, closing: [] } : format.stream(filled);
  response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-cache' }).flushHeaders();
  await new Promise((resolve) => response.write(encode(format, opening), resolve));
  await reply.hold;
  if (reply.breakOff === 'cleanly') response.end();
  else if (reply.breakOff) response.destroy();
  else response.end(encode(format, reply.streamError ? [format.streamError(reply.streamError)] : closing));
}

/** A model server on loopback that speaks every provider's protocol, and answers from a script. */
export async function startScriptedModel(script: Script, options: ServerOptions = {}): Promise<ScriptedModel> {
  const queue = Array.isArray(script) ? [...script] : [];
  const requests: ModelRequest[] = [];
  const rejections: string[] = [];

  function nextReply(request: ModelRequest): ScriptedReply | Promise<ScriptedReply> {
    const reply = queue.shift() ?? (Array.isArray(script) ? undefined : script(request));
    if (reply) return reply;
    const last = request.messages.at(-1)?.text.slice(0, 300);
    throw new Rejection(`The script has no reply left for request ${requests.length}, which ends with: ${last}`);
  }

  function list({ headers }: IncomingMessage, response: ServerResponse): void {
    const format = FORMATS.find((candidate) => candidate.key(headers)) ?? chatCompletions;
    if (!options.keyless && format.key(headers) !== API_KEY) return sendError(response, format, format.keyRefusal);
    const body =
      format === googleContent
        ? { models: options.models ?? [{ name: 'models/scripted' }] }
        : { data: options.models ?? [{ id: 'scripted' }] };
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  }

  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = (incoming.url ?? '').replace(/\?.*/, '');
    if (incoming.method === 'GET' && /^\/v1(beta)?\/models$/.test(path)) return list(incoming, response);
    const format = FORMATS.find((candidate) => candidate.path.test(path));
    const reject = (error: ApiError): void => {
      rejections.push(error.message);
      if (response.headersSent) response.destroy();
      else sendError(response, format ?? chatCompletions, error);
    };
    try {
      const content = await buffer(incoming);
      if (!format) return reject({ status: 404, message: `Invalid URL (${incoming.method} ${path})` });
      if (!options.keyless && format.key(incoming.headers) !== API_KEY) return reject(format.keyRefusal);
      const request = readRequest(format, content, options);
      const serial = requests.push(request);
      const reply = await nextReply(request);
      await send(response, format, reply, withDefaults(reply, request, serial));
    } catch (error) {
      // A 400 for a script that throws, too: the client then shows the cause, and does not retry.
      reject(
        error instanceof Rejection
          ? { status: error.status, message: error.message }
          : { status: 400, message: String(error) },
      );
    }
  }

  const server = createServer((incoming, response) => void answer(incoming, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;

  return {
    baseUrl,
    apiKey: API_KEY,
    env: (provider = 'openai-compatible') => ({
      GREENLOOP_MODEL: `${provider}/scripted`,
      GREENLOOP_BASE_URL: baseUrl,
      GREENLOOP_API_KEY: API_KEY,
    }),
    requests,
    rejections,
    push: (...replies) => void queue.push(...replies),
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
