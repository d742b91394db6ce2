import { createHash } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import type { Provider } from '#shared/domain/models.ts';

export interface ApiError {
  status: number;
  message: string;
  /** The provider's own name for it, such as `insufficient_quota`. */
  code?: string;
}

/** Thrown while reading a request that the provider would turn down. */
export class Rejection extends Error {
  readonly status: number;

  constructor(message: string, status = 400) {
    super(message);
    this.status = status;
  }
}

export interface WireImage {
  mediaType: string;
  data: Buffer;
}

export interface WireMessage {
  role: 'user' | 'assistant' | 'tool';
  text: string;
  images?: WireImage[];
  /** The calls that an assistant message makes. */
  callIds?: string[];
  /** The call that a tool message answers. */
  resultFor?: string;
}

export interface Conversation {
  system: string;
  messages: WireMessage[];
  tools: string[];
  /** The tools' parameters, in their order. */
  schemas: unknown[];
}

/** A reply with every default filled in. */
export interface WireReply {
  text: string;
  reasoning: string;
  calls: { id: string; name: string; arguments: string }[];
  usage: { inputTokens: number; outputTokens: number; cachedTokens: number } | null;
  cutOff: boolean;
}

/** One provider's protocol. The events are JSON values, or strings to be sent as they are. */
export interface WireFormat<Body = never> {
  provider: Provider;
  path: RegExp;
  /** Whether each event's `type` is also sent as its name. */
  namedEvents: boolean;
  key(headers: IncomingHttpHeaders): unknown;
  keyRefusal: ApiError;
  /** Throws a `Rejection` for what is wrong by this provider's own rules. */
  read(body: Body): Conversation;
  /** The events up to the end of the text, and those after it. */
  stream(reply: WireReply): { opening: unknown[]; closing: unknown[] };
  error(error: ApiError): unknown;
  streamError(error: ApiError): unknown;
}

/** Derived from what it signs, so that the server can check it in any later request. */
export function signature(provider: Provider, signed: string): string {
  return createHash('sha256').update(`${provider}\n${signed}`).digest('base64');
}

/** Cuts a text up as a stream would, into a bounded number of pieces. */
export function pieces(text: string): string[] {
  const characters = Array.from(text);
  const size = Math.max(12, Math.ceil(characters.length / 40));
  return Array.from({ length: Math.ceil(characters.length / size) }, (_, index) =>
    characters.slice(index * size, (index + 1) * size).join(''),
  );
}

export type Content = string | { text?: string; image_url?: string | { url: string } }[] | null | undefined;

export function textOf(content: Content): string {
  if (typeof content === 'string') return content;
  return (content ?? []).flatMap(({ text }) => text ?? []).join('\n\n');
}

const IMAGE_SIGNATURES: Record<string, RegExp> = {
  'image/png': /^\x89PNG/,
  'image/jpeg': /^\xff\xd8\xff/,
  'image/gif': /^GIF8/,
  'image/webp': /^RIFF.{4}WEBP/s,
};

export function readImage(mediaType: string, base64: string): WireImage {
  const data = Buffer.from(base64, 'base64');
  if (data.toString('base64') !== base64) throw new Rejection('The image is not valid base64.');
  if (base64.length > 5 * 1024 * 1024) throw new Rejection('The image exceeds 5 MB.');
  if (!IMAGE_SIGNATURES[mediaType]?.test(data.toString('latin1', 0, 12))) {
    throw new Rejection(`The image does not match its media type ${mediaType}.`);
  }
  return { mediaType, data };
}

/** For the formats in which an image is a block of its own: it belongs to the user's words beside it. */
export function addUserImages(messages: WireMessage[], images: WireImage[]): WireMessage[] {
  if (images.length === 0) return messages;
  const last = messages.at(-1);
  return last?.role === 'user'
    ? messages.with(-1, { ...last, images })
    : [...messages, { role: 'user', text: '', images }];
}

/** The images of a message in either of OpenAI's formats. */
export function imagesOf(content: Content): WireImage[] {
  return (Array.isArray(content) ? content : []).flatMap(({ image_url }) => {
    if (image_url === undefined) return [];
    const [, mediaType = '', base64 = ''] =
      /^data:([^;]+);base64,(.*)$/.exec(typeof image_url === 'string' ? image_url : image_url.url) ?? [];
    return readImage(mediaType, base64);
  });
}

export function bearerKey(headers: IncomingHttpHeaders): string | undefined {
  return headers.authorization?.replace(/^Bearer /, '');
}

export function requireObject(value: unknown, name: string): void {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw new Rejection(`${name} must be a JSON object.`);
  }
}
