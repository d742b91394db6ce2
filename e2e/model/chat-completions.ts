import {
  type ApiError,
  bearerKey,
  type Content,
  imagesOf,
  pieces,
  Rejection,
  requireObject,
  textOf,
  type WireFormat,
  type WireMessage,
} from './wire-format.ts';

interface Message {
  role: 'system' | 'user' | 'assistant' | 'tool';
  content: Content;
  tool_call_id?: string;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
}

interface Body {
  messages: Message[];
  tools?: { function: { name: string; parameters: unknown } }[];
}

function readMessage({ role, content, tool_call_id, tool_calls = [] }: Message): WireMessage[] {
  if (role === 'system') return [];
  for (const call of tool_calls) {
    if (call.id.length > 40) throw new Rejection(`The tool call id "${call.id}" is longer than 40 characters.`);
    if (!/^[\w-]{1,64}$/.test(call.function.name)) throw new Rejection(`Invalid tool name "${call.function.name}".`);
    requireObject(JSON.parse(call.function.arguments), 'function.arguments');
  }
  const images = imagesOf(content);
  if (images.length > 0 && role !== 'user') throw new Rejection('Images are allowed only in messages of the user.');
  return [{ role, text: textOf(content), images, callIds: tool_calls.map(({ id }) => id), resultFor: tool_call_id }];
}

export function openAiError({ status, message, code }: ApiError): { error: Record<string, unknown> } {
  const type = status >= 500 ? 'server_error' : 'invalid_request_error';
  return { error: { message, type, param: null, code: code ?? (status === 429 ? 'rate_limit_exceeded' : null) } };
}

/** One event of the stream. Tests use it to play a server with quirks of its own. */
export function completionChunk(delta: object, finishReason: string | null = null): object {
  return {
    id: 'chatcmpl-scripted',
    object: 'chat.completion.chunk',
    created: 1,
    model: 'scripted',
    choices: [{ index: 0, delta, finish_reason: finishReason }],
  };
}

export const chatCompletions: WireFormat<Body> = {
  provider: 'openai-compatible',
  path: /^\/v1\/chat\/completions$/,
  namedEvents: false,
  key: bearerKey,
  keyRefusal: { status: 401, message: 'Incorrect API key provided.', code: 'invalid_api_key' },

  read: ({ messages, tools = [] }) => ({
    system: messages.flatMap(({ role, content }) => (role === 'system' ? textOf(content) : [])).join('\n\n'),
    messages: messages.flatMap(readMessage),
    tools: tools.map((tool) => tool.function.name),
    schemas: tools.map((tool) => tool.function.parameters),
  }),

  stream({ text, reasoning, calls, usage, cutOff }) {
    const counts = usage && {
      prompt_tokens: usage.inputTokens,
      completion_tokens: usage.outputTokens,
      total_tokens: usage.inputTokens + usage.outputTokens,
      prompt_tokens_details: { cached_tokens: usage.cachedTokens },
    };
    const natural = calls.length > 0 ? 'tool_calls' : 'stop';
    return {
      opening: [
        completionChunk({ role: 'assistant', content: '' }),
        ...pieces(reasoning).map((piece) => completionChunk({ reasoning_content: piece })),
        ...pieces(text).map((piece) => completionChunk({ content: piece })),
      ],
      closing: [
        ...calls.flatMap(({ id, name, arguments: input }, index) => [
          completionChunk({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] }),
          ...pieces(input).map((piece) => completionChunk({ tool_calls: [{ index, function: { arguments: piece } }] })),
        ]),
        completionChunk({}, cutOff ? 'length' : natural),
        ...(counts ? [{ ...completionChunk({}), choices: [], usage: counts }] : []),
        '[DONE]',
      ],
    };
  },

  error: openAiError,
  streamError: (error) => openAiError({ code: String(error.status), ...error }),
};
