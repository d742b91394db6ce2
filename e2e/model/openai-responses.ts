import { openAiError } from './chat-completions.ts';
import {
  bearerKey,
  type Content,
  imagesOf,
  pieces,
  Rejection,
  requireObject,
  signature,
  textOf,
  type WireFormat,
  type WireMessage,
} from './wire-format.ts';

type Item =
  | { type?: 'message'; role: 'system' | 'developer' | 'user' | 'assistant'; content: Content }
  | { type: 'reasoning'; summary: Content; encrypted_content?: string }
  | { type: 'function_call'; call_id: string; name: string; arguments: string }
  | { type: 'function_call_output'; call_id: string; output: Content }
  | { type: 'item_reference'; id: string };

interface Body {
  instructions?: string;
  input: Item[];
  tools?: { name: string; parameters: unknown }[];
}

export const openAiResponses: WireFormat<Body> = {
  provider: 'openai',
  path: /^\/v1\/responses$/,
  namedEvents: true,
  key: bearerKey,
  keyRefusal: { status: 401, message: 'Incorrect API key provided.', code: 'invalid_api_key' },

  read({ instructions, input, tools = [] }) {
    const system = instructions ? [instructions] : [];
    const messages: WireMessage[] = [];
    for (const [index, item] of input.entries()) {
      if (item.type === 'item_reference') throw new Rejection(`Item with id "${item.id}" not found.`, 404);
      if (item.type === 'reasoning') {
        if (item.encrypted_content !== signature('openai', textOf(item.summary))) {
          throw new Rejection('Invalid signature: the encrypted content could not be verified.');
        }
        const next = input[index + 1];
        if (next?.type !== 'function_call' && !(next && 'role' in next && next.role === 'assistant')) {
          throw new Rejection('A reasoning item was provided without its required following item.');
        }
      } else if (item.type === 'function_call') {
        if (!/^[\w-]{1,64}$/.test(item.name)) throw new Rejection(`Invalid tool name "${item.name}".`);
        if (item.call_id.length > 64) throw new Rejection('call_id is longer than 64 characters.');
        requireObject(JSON.parse(item.arguments), 'arguments');
        if (messages.at(-1)?.role !== 'assistant') messages.push({ role: 'assistant', text: '', callIds: [] });
        messages.at(-1)?.callIds?.push(item.call_id);
      } else if (item.type === 'function_call_output') {
        messages.push({
          role: 'tool',
          text: textOf(item.output),
          images: imagesOf(item.output),
          resultFor: item.call_id,
        });
      } else if (item.role === 'system' || item.role === 'developer') {
        system.push(textOf(item.content));
      } else {
        messages.push({ role: item.role, text: textOf(item.content), images: imagesOf(item.content), callIds: [] });
      }
    }
    const schemas = tools.map(({ parameters }) => parameters);
    return { schemas, system: system.join('\n\n'), messages, tools: tools.map(({ name }) => name) };
  },

  stream({ text, reasoning, calls, usage, cutOff }) {
    let items = 0;
    const output = (type: string, id: string, start: object, steps: object[], end: object): object[] => {
      const output_index = items++;
      const item = { type, id, ...start };
      return [
        { type: 'response.output_item.added', output_index, item },
        ...steps.map((step) => ({ ...step, item_id: id, output_index })),
        { type: 'response.output_item.done', output_index, item: { ...item, status: 'completed', ...end } },
      ];
    };
    const idOf = (kind: string, content: string): string =>
      `${kind}_${signature('openai', content).replace(/\W/g, '')}`;
    const summary = [
      { type: 'response.reasoning_summary_part.added' },
      ...pieces(reasoning).map((delta) => ({ type: 'response.reasoning_summary_text.delta', delta })),
      { type: 'response.reasoning_summary_part.done' },
    ].map((step) => ({ ...step, summary_index: 0 }));
    const thought = {
      summary: [{ type: 'summary_text', text: reasoning }],
      encrypted_content: signature('openai', reasoning),
    };
    const words = pieces(text).map((delta) => ({ type: 'response.output_text.delta', content_index: 0, delta }));
    const said = { content: [{ type: 'output_text', text, annotations: [] }] };
    const response = { id: 'resp_scripted', object: 'response', created_at: 1, model: 'scripted' };
    const { inputTokens = 0, outputTokens = 0, cachedTokens = 0 } = usage ?? {};
    return {
      opening: [
        { type: 'response.created', response: { ...response, status: 'in_progress' } },
        ...(reasoning ? output('reasoning', idOf('rs', reasoning), { summary: [] }, summary, thought) : []),
        ...(text ? output('message', idOf('msg', text), { role: 'assistant', content: [] }, words, said) : []),
      ],
      closing: [
        ...calls.flatMap(({ id, name, arguments: input }) =>
          output(
            'function_call',
            `fc_${id}`,
            { call_id: id, name, arguments: '' },
            pieces(input).map((delta) => ({ type: 'response.function_call_arguments.delta', delta })),
            { arguments: input, status: cutOff ? 'incomplete' : 'completed' },
          ),
        ),
        {
          type: cutOff ? 'response.incomplete' : 'response.completed',
          response: {
            ...response,
            incomplete_details: cutOff ? { reason: 'max_output_tokens' } : null,
            usage: {
              input_tokens: inputTokens,
              input_tokens_details: { cached_tokens: cachedTokens },
              output_tokens: outputTokens,
              total_tokens: inputTokens + outputTokens,
              output_tokens_details: { reasoning_tokens: 0 },
            },
          },
        },
      ],
    };
  },

  error: openAiError,
  streamError(error) {
    const body = openAiError(error).error;
    return { type: 'error', sequence_number: 0, error: { ...body, code: body.code ?? body.type } };
  },
};
