import {
  type ApiError,
  addUserImages,
  type Content,
  pieces,
  Rejection,
  readImage,
  requireObject,
  signature,
  textOf,
  type WireFormat,
  type WireImage,
  type WireMessage,
} from './wire-format.ts';

type Block =
  | { type: 'text'; text: string }
  | { type: 'thinking'; thinking: string; signature: string }
  | { type: 'tool_use'; id: string; name: string; input: unknown }
  | { type: 'tool_result'; tool_use_id: string; content: string | Block[] }
  | { type: 'image'; source: { media_type: string; data: string } };

interface Body {
  max_tokens?: number;
  system?: Content;
  messages: { role: 'user' | 'assistant'; content: string | Block[] }[];
  tools?: { name: string; input_schema: unknown }[];
}

const ERROR_TYPES: Record<number, string> = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  402: 'billing_error',
  403: 'permission_error',
  404: 'not_found_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

function checkBlock(block: Block): void {
  if (block.type === 'text' && !block.text.trim()) throw new Rejection('A text block has empty content.');
  if (block.type === 'thinking' && block.signature !== signature('anthropic', block.thinking)) {
    throw new Rejection('Invalid signature in a thinking block.');
  }
  if (block.type !== 'tool_use') return;
  if (!/^[\w-]+$/.test(block.id)) throw new Rejection(`Invalid tool_use id "${block.id}".`);
  if (!/^[\w-]{1,64}$/.test(block.name)) throw new Rejection(`Invalid tool name "${block.name}".`);
  requireObject(block.input, 'tool_use.input');
}

function imagesIn(content: string | Block[]): WireImage[] {
  if (typeof content === 'string') return [];
  return content.flatMap((block) =>
    block.type === 'image' ? readImage(block.source.media_type, block.source.data) : [],
  );
}

function readMessage({ role, content }: Body['messages'][number]): WireMessage[] {
  if (typeof content === 'string' || content.length === 0) return [{ role, text: textOf(content as Content) }];
  content.forEach(checkBlock);
  if (role === 'user') {
    const messages = content.flatMap((block): WireMessage[] => {
      if (block.type === 'image') return [];
      if (block.type !== 'tool_result') return [{ role, text: block.type === 'text' ? block.text : '' }];
      const { content: result, tool_use_id: resultFor } = block;
      return [{ role: 'tool', text: textOf(result as Content), images: imagesIn(result), resultFor }];
    });
    return addUserImages(messages, imagesIn(content));
  }
  const text = textOf(content.filter((block) => block.type === 'text'));
  return [{ role, text, callIds: content.flatMap((block) => (block.type === 'tool_use' ? block.id : [])) }];
}

function error({ status, message, code }: ApiError): unknown {
  return { type: 'error', error: { type: code ?? ERROR_TYPES[status] ?? 'api_error', message } };
}

export const anthropicMessages: WireFormat<Body> = {
  provider: 'anthropic',
  path: /^\/v1\/messages$/,
  namedEvents: true,
  key: (headers) => headers['x-api-key'],
  keyRefusal: { status: 401, message: 'invalid x-api-key' },

  read(body) {
    if (!body.max_tokens) throw new Rejection('max_tokens: Field required');
    if (JSON.stringify(body).split('"cache_control":').length > 5) {
      throw new Rejection('At most 4 blocks may have cache_control.');
    }
    return {
      system: textOf(body.system),
      messages: body.messages.flatMap(readMessage),
      tools: (body.tools ?? []).map(({ name }) => name),
      schemas: (body.tools ?? []).map((tool) => tool.input_schema),
    };
  },

  stream({ text, reasoning, calls, usage, cutOff }) {
    let blocks = 0;
    const block = (start: object, deltas: object[]): object[] => {
      const index = blocks++;
      return [
        { type: 'content_block_start', index, content_block: start },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
        { type: 'content_block_stop', index },
      ];
    };
    const { inputTokens = 0, outputTokens = 0, cachedTokens = 0 } = usage ?? {};
    const counts = { input_tokens: inputTokens - cachedTokens, cache_read_input_tokens: cachedTokens };
    const message = { id: 'msg_scripted', type: 'message', role: 'assistant', model: 'scripted', content: [] };
    const thinking = [
      ...pieces(reasoning).map((piece) => ({ type: 'thinking_delta', thinking: piece })),
      { type: 'signature_delta', signature: signature('anthropic', reasoning) },
    ];
    const words = pieces(text).map((piece) => ({ type: 'text_delta', text: piece }));
    const natural = calls.length > 0 ? 'tool_use' : 'end_turn';
    return {
      opening: [
        { type: 'message_start', message: { ...message, stop_reason: null, usage: { ...counts, output_tokens: 1 } } },
        { type: 'ping' },
        ...(reasoning ? block({ type: 'thinking', thinking: '' }, thinking) : []),
        ...(text ? block({ type: 'text', text: '' }, words) : []),
      ],
      closing: [
        ...calls.flatMap(({ id, name, arguments: input }) =>
          block(
            { type: 'tool_use', id, name, input: {} },
            pieces(input).map((piece) => ({ type: 'input_json_delta', partial_json: piece })),
          ),
        ),
        {
          type: 'message_delta',
          delta: { stop_reason: cutOff ? 'max_tokens' : natural, stop_sequence: null },
          usage: { output_tokens: outputTokens },
        },
        { type: 'message_stop' },
      ],
    };
  },

  error,
  streamError: error,
};
