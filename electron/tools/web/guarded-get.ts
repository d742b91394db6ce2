import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { pipeline, type Readable, type Transform } from 'node:stream';
import zlib from 'node:zlib';
import { unlessAborted } from '../../platform/abortable.ts';
import { type ToolContext, ToolError } from '../tool.ts';
import { type Locate, type Place, pinnedTo, shortAddress } from './address.ts';
import { causeOf } from './connection-failure.ts';
import { Reach } from './reach.ts';

const MAX_BODY_BYTES = 8 * 1024 * 1024;
const TIME_LIMIT_MS = 30_000;
const MAX_REDIRECTS = 10;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const HEADERS = {
  'user-agent': 'Mozilla/5.0 (compatible; Greenloop)',
  accept: 'text/html, application/json;q=0.9, text/*;q=0.9, */*;q=0.8',
  'accept-encoding': 'gzip, br',
};
const DECOMPRESSORS = new Map<string, () => Transform>([
  ['gzip', zlib.createUnzip],
  ['x-gzip', zlib.createUnzip],
  ['deflate', zlib.createUnzip],
  ['br', zlib.createBrotliDecompress],
  ['zstd', zlib.createZstdDecompress],
]);

export interface Fetched {
  /** After any redirects. */
  url: URL;
  status: number;
  contentType: string;
  body: Buffer;
  /** Why the body is not whole, if it is not. */
  cut?: string;
}

export interface GetOptions {
  /** Counted after decompression. */
  maxBytes?: number;
  timeLimitMs?: number;
  locate?: Locate;
}

/**
 * One GET of an address whose host has passed the gate, with no cookies. A redirect is followed only where `Reach` lets
 * it go. Whatever goes wrong is a ToolError, except a stop; an error status is a result.
 */
export async function guardedGet(
  start: URL,
  context: Pick<ToolContext, 'signal' | 'allows'>,
  { maxBytes = MAX_BODY_BYTES, timeLimitMs = TIME_LIMIT_MS, locate }: GetOptions = {},
): Promise<Fetched> {
  const deadline = AbortSignal.timeout(timeLimitMs);
  const signal = AbortSignal.any([context.signal, deadline]);
  const reach = new Reach(locate);
  reach.start(start, (action) => context.allows(action));
  const explain = (error: unknown): string => {
    context.signal.throwIfAborted();
    return deadline.aborted ? `the time limit of ${timeLimitMs / 1000} seconds ran out` : causeOf(error);
  };

  let url = start;
  try {
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const response = await request(url, await unlessAborted(reach.page(url), signal), signal);
      const { statusCode: status = 0, headers } = response;
      try {
        if (!REDIRECTS.has(status) || headers.location === undefined) {
          const content = await readBody(response, maxBytes, explain);
          return { url, status, contentType: headers['content-type'] ?? '', ...content };
        }
        url = redirectTarget(headers.location, url);
      } finally {
        response.destroy();
      }
    }
  } catch (error) {
    if (error instanceof ToolError) throw error;
    throw new ToolError(`Cannot fetch ${shortAddress(url)}: ${explain(error)}.`);
  }
  throw new ToolError(`${start.href} redirects more than ${MAX_REDIRECTS} times. It may need cookies: try render.`);
}

function request(url: URL, place: Place, signal: AbortSignal): Promise<IncomingMessage> {
  const client = url.protocol === 'https:' ? https : http;
  return new Promise((resolve, reject) => {
    // A pooled socket could be one to another address.
    client.get(url, { ...pinnedTo(place), agent: false, headers: HEADERS, signal }, resolve).on('error', reject);
  });
}

function redirectTarget(location: string, from: URL): URL {
  // Node reads headers as Latin-1, and servers send UTF-8.
  const target = URL.parse(Buffer.from(location, 'latin1').toString(), from.href);
  if (!target) throw new Error('it redirects to something that is not a URL');
  target.username = '';
  target.password = '';
  return target;
}

async function readBody(
  response: IncomingMessage,
  maxBytes: number,
  explain: (error: unknown) => string,
): Promise<Pick<Fetched, 'body' | 'cut'>> {
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of decompressed(response) as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      length += chunk.length;
      if (length > maxBytes) return { body: Buffer.concat(chunks, maxBytes), cut: `it is over ${maxBytes} bytes` };
    }
    return { body: Buffer.concat(chunks) };
  } catch (error) {
    if (length === 0) throw error;
    return { body: Buffer.concat(chunks), cut: explain(error) };
  }
}

function decompressed(response: IncomingMessage): Readable {
  const create = DECOMPRESSORS.get(response.headers['content-encoding']?.trim().toLowerCase() ?? '');
  // An error reaches the reader, since the pipeline destroys its last stream with it.
  return create ? pipeline(response, create(), () => undefined) : response;
}
