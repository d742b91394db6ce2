import { setTimeout as sleep } from 'node:timers/promises';
import { plainText } from '../diagnostics/plain-text.ts';

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 2000;
const REQUEST_TIMEOUT_MS = 30_000;
/** Of an unfinished line, this much is kept for the next piece of output. */
const MAX_CARRIED = 4096;
const LOCAL_ADDRESS = /https?:\/\/(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\]):\d+[^\s"'<>),]*(?=[\s"'<>),])/;

async function answers(url: string, signal: AbortSignal): Promise<boolean> {
  const { get } = await (url.startsWith('https:') ? import('node:https') : import('node:http'));
  return new Promise((resolve) => {
    // Dev servers sign their own certificates, and nothing is sent or read here but the status.
    const options = { signal, agent: false, timeout: REQUEST_TIMEOUT_MS, rejectUnauthorized: false };
    const request = get(url, options, (response) => {
      resolve((response.statusCode ?? 500) < 500);
      request.destroy();
    });
    request.on('timeout', () => request.destroy());
    request.on('error', () => resolve(false));
  });
}

/** Resolves to true once the address answers without a server error, or to false when aborted. */
export async function waitForUrl(url: string, signal: AbortSignal): Promise<boolean> {
  for (let pause = FIRST_PAUSE_MS; !signal.aborted; pause = Math.min(pause * 1.5, LONGEST_PAUSE_MS)) {
    if (await answers(url, signal)) return true;
    await sleep(pause, undefined, { signal }).catch(() => undefined);
  }
  return false;
}

/** Reads a server's output for its ready pattern, and for the address that it says it listens on. */
export class StartupOutput {
  matched = false;
  url?: string;
  readonly #isReadyLine?: (line: string) => boolean;
  #carried = '';

  private constructor(isReadyLine?: (line: string) => boolean) {
    this.#isReadyLine = isReadyLine;
  }

  static async create(pattern?: string): Promise<StartupOutput> {
    if (pattern === undefined) return new StartupOutput();
    const expression = (await import('re2js')).RE2JS.compile(pattern);
    return new StartupOutput((line) => line.includes(pattern) || expression.matcher(line).find());
  }

  /** Answers whether it learnt something. */
  read(data: string): boolean {
    const { matched, url } = this;
    if (url !== undefined && (matched || !this.#isReadyLine)) return false;
    const raw = this.#carried + data;
    this.#carried = raw.slice(raw.lastIndexOf('\n') + 1).slice(-MAX_CARRIED);
    const text = plainText(raw);
    if (this.#isReadyLine) this.matched ||= text.split('\n').some(this.#isReadyLine);
    this.url ??= LOCAL_ADDRESS.exec(raw.endsWith('\n') ? `${text}\n` : text)?.[0]
      .replace(/0\.0\.0\.0|\[::\]/, 'localhost')
      .replace(/\.+$/, '');
    return this.matched !== matched || this.url !== url;
  }
}
