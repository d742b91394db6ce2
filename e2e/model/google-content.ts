import {
  type ApiError,
  addUserImages,
  pieces,
  Rejection,
  readImage,
  requireObject,
  signature,
  textOf,
  type WireFormat,
  type WireMessage,
} from './wire-format.ts';

interface Part {
  text?: string;
  inlineData?: { mimeType: string; data: string };
  thought?: boolean;
  thoughtSignature?: string;
  functionCall?: { id?: string; name: string; args: unknown };
  functionResponse?: { id?: string; name: string; response: { content?: unknown; error?: unknown } };
}

interface Body {
  systemInstruction?: { parts: Part[] };
  contents: { role: 'user' | 'model'; parts: Part[] }[];
  tools?: { functionDeclarations?: { name: string; parametersJsonSchema: unknown }[] }[];
}

/** What Google accepts in place of a signature, on a call that another model made. */
const UNSIGNED = 'skip_thought_signature_validator';

const STATUSES: Record<number, string> = {
  400: 'INVALID_ARGUMENT',
  401: 'UNAUTHENTICATED',
  403: 'PERMISSION_DENIED',
  404: 'NOT_FOUND',
  429: 'RESOURCE_EXHAUSTED',
  503: 'UNAVAILABLE',
};

function checkPart({ text, functionCall, thoughtSignature }: Part): void {
  if (text === '') throw new Rejection('A text part has empty content.');
  if (functionCall) requireObject(functionCall.args, 'functionCall.args');
  if (![undefined, UNSIGNED, signature('google', functionCall?.name ?? '')].includes(thoughtSignature)) {
    throw new Rejection('Invalid signature: the thought signature is corrupted.');
  }
}

/** Ids are optional here: without them, results answer the calls of the message before them in order. */
function readContent({ role, parts }: Body['contents'][number], index: number): WireMessage[] {
  parts.forEach(checkPart);
  if (role === 'model') {
    const calls = parts.flatMap(({ functionCall }) => functionCall ?? []);
    const text = textOf(parts.filter(({ thought }) => !thought));
    return [{ role: 'assistant', text, callIds: calls.map(({ id, name }, at) => id ?? `${name}@${index}.${at}`) }];
  }
  if (parts.length === 0) return [{ role, text: '' }];
  const images = parts.flatMap(({ inlineData: image }) => (image ? readImage(image.mimeType, image.data) : []));
  if (images.some(({ mediaType }) => mediaType === 'image/gif'))
    throw new Rejection('Unsupported MIME type: image/gif');
  const messages = parts
    .filter(({ inlineData }) => !inlineData)
    .map(({ text = '', functionResponse }, at): WireMessage => {
      if (!functionResponse) return { role, text };
      const { id, name, response } = functionResponse;
      const result = response.content ?? response.error ?? response;
      const resultFor = id ?? `${name}@${index - 1}.${at}`;
      return { role: 'tool', text: typeof result === 'string' ? result : JSON.stringify(result), resultFor };
    });
  return addUserImages(messages, images);
}

function error({ status, message, code }: ApiError): unknown {
  return { error: { code: status, message, status: code ?? STATUSES[status] ?? 'INTERNAL' } };
}

function chunk(parts: Part[], finishReason?: string): object {
  return { candidates: [{ index: 0, content: { role: 'model', parts }, finishReason }], modelVersion: 'scripted' };
}

/** Google sends arguments as JSON values, so a call whose arguments are no JSON never arrives: only its failure does. */
function parseCalls(calls: { name: string; arguments: string }[]): Part[] | undefined {
  try {
    return calls.map(({ name, arguments: input }, index) => ({
      functionCall: { name, args: JSON.parse(input) as unknown },
      thoughtSignature: index === 0 ? signature('google', name) : undefined,
    }));
  } catch {
    return undefined;
  }
}

export const googleContent: WireFormat<Body> = {
  provider: 'google',
  path: /^\/v1(beta)?\/models\/[^/]+:streamGenerateContent$/,
  namedEvents: false,
  key: (headers) => headers['x-goog-api-key'],
  keyRefusal: { status: 400, message: 'API key not valid. Please pass a valid API key.' },

  read: ({ systemInstruction, contents, tools = [] }) => ({
    system: textOf(systemInstruction?.parts),
    messages: contents.flatMap(readContent),
    tools: tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations.map(({ name }) => name)),
    schemas: tools.flatMap(({ functionDeclarations = [] }) =>
      functionDeclarations.map((tool) => tool.parametersJsonSchema),
    ),
  }),

  stream({ text, reasoning, calls, usage, cutOff }) {
    const parts = parseCalls(calls);
    const natural = parts ? 'STOP' : 'MALFORMED_FUNCTION_CALL';
    const usageMetadata = usage && {
      promptTokenCount: usage.inputTokens,
      cachedContentTokenCount: usage.cachedTokens,
      candidatesTokenCount: usage.outputTokens,
      totalTokenCount: usage.inputTokens + usage.outputTokens,
    };
    return {
      opening: [
        ...pieces(reasoning).map((piece) => chunk([{ text: piece, thought: true }])),
        ...pieces(text).map((piece) => chunk([{ text: piece }])),
      ],
      closing: [{ ...chunk(parts?.length ? parts : [{ text: '' }], cutOff ? 'MAX_TOKENS' : natural), usageMetadata }],
    };
  },

  error,
  streamError: error,
};
