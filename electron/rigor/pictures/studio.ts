import type { Browser, Page } from 'playwright-core';
import { z } from 'zod';
import { imageTypeOf } from '#shared/domain/image-type.ts';
import { MAX_IMAGE_BYTES } from '#shared/domain/images.ts';
import type { Picture } from '#shared/domain/rigor.ts';
import type { ChatServices } from '../../chat/services.ts';
import { launchBrowser } from '../../platform/browser.ts';
import { decodeText } from '../../platform/text-file.ts';
import { measure } from './measure.ts';
import { DECODE } from './page-script.ts';

const LIMITS = { longestSide: 1568, sampleSide: 160, mostBytes: MAX_IMAGE_BYTES };
const VIEWPORT = { width: 1280, height: 800 };
const LONGEST_PAGE = 2400;
const RENDER_MS = 60_000;
/** No such host exists: each request for it is answered from the files. */
const ORIGIN = 'http://version.invalid';
const POLICY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; sandbox allow-scripts allow-same-origin";
const TYPES: Record<string, string> = {
  css: 'text/css',
  js: 'text/javascript',
  mjs: 'text/javascript',
  json: 'application/json',
  svg: 'image/svg+xml',
  htm: 'text/html',
  html: 'text/html',
};

const size = { width: z.number().positive(), height: z.number().positive() };
const decoded = z.object({ ...size, copy: z.string(), sample: z.object({ ...size, pixels: z.string() }) });

/** Gives a file of the project by its path, as one version has it. */
export type ReadFile = (path: string) => Promise<Uint8Array | undefined>;

export function isPictureName(name: string): boolean {
  return /\.(svg|html?|png|jpe?g|gif|webp)$/i.test(name);
}

/** As UTF-8, whatever it was saved in, so it must not go on declaring another encoding. */
async function inUtf8(bytes: Uint8Array): Promise<Buffer> {
  const text = (await decodeText(bytes))?.text;
  return Buffer.from(text?.replace(/^(<\?xml[^>]*?)\sencoding=["'][^"']*["']/, '$1') ?? bytes);
}

async function screenshot(page: Page, name: string, read: ReadFile): Promise<Buffer> {
  await page.route(`${ORIGIN}/**`, async (route) => {
    const answer = async (): Promise<void> => {
      const file = decodeURIComponent(new URL(route.request().url()).pathname.slice(1));
      const bytes = await read(file);
      if (!bytes) return route.fulfill({ status: 404, body: '' });
      const type = TYPES[file.split('.').at(-1)?.toLowerCase() ?? ''];
      return route.fulfill({
        body: type ? await inUtf8(bytes) : Buffer.from(bytes),
        contentType: type ? `${type}; charset=utf-8` : 'application/octet-stream',
        headers: { 'content-security-policy': POLICY },
      });
    };
    await answer().catch(() => route.abort().catch(() => undefined));
  });
  await page.goto(`${ORIGIN}/${name.split('/').map(encodeURIComponent).join('/')}`, { timeout: 0 });
  const clip = { x: 0, y: 0, width: VIEWPORT.width, height: LONGEST_PAGE };
  return page.screenshot({ fullPage: true, clip, animations: 'disabled', timeout: 0 });
}

/** Decodes, renders and measures in a browser with no network. It starts at the first picture. */
export class Studio {
  readonly #services: Pick<ChatServices, 'env' | 'images'>;
  readonly #signal: AbortSignal;
  #browser?: Promise<Browser>;

  constructor(services: Pick<ChatServices, 'env' | 'images'>, signal: AbortSignal) {
    this.#services = services;
    this.#signal = signal;
  }

  /** Undefined when the file is no picture, or a broken one. Rejects with a failure when there is no browser. */
  async picture(name: string, read: ReadFile): Promise<Picture | undefined> {
    let bytes = await read(name);
    if (!bytes) return undefined;
    const isSvg = !imageTypeOf(bytes) && /\.svg$/i.test(name);
    if (isSvg) bytes = await inUtf8(bytes);
    else if (/\.html?$/i.test(name)) bytes = await this.#onPage((page) => screenshot(page, name, read));
    if (!bytes) return undefined;

    const input = JSON.stringify({ base64: Buffer.from(bytes).toString('base64'), isSvg, ...LIMITS });
    const result = await this.#onPage(async (page) => decoded.parse(await page.evaluate(`(${DECODE})(${input})`)));
    if (!result) return undefined;
    const { width, height, copy, sample } = result;
    return {
      image: await this.#services.images.save(Buffer.from(copy, 'base64')),
      width: Math.round(width),
      height: Math.round(height),
      ...measure({ ...sample, data: Buffer.from(sample.pixels, 'base64') }),
    };
  }

  async close(): Promise<void> {
    await this.#browser?.then((browser) => browser.close()).catch(() => undefined);
  }

  /** Undefined when the page fails, or hangs. */
  async #onPage<Value>(work: (page: Page) => Promise<Value>): Promise<Value | undefined> {
    this.#browser ??= launchBrowser(this.#services.env);
    const options = { viewport: VIEWPORT, offline: true, serviceWorkers: 'block', acceptDownloads: false } as const;
    const context = await (await this.#browser).newContext(options);
    const close = (): Promise<void> => context.close().catch(() => undefined);
    const giveUp = (): void => void close();
    const timer = setTimeout(giveUp, RENDER_MS);
    this.#signal.addEventListener('abort', giveUp);
    try {
      this.#signal.throwIfAborted();
      await context.route('**', (route) => route.abort());
      return await work(await context.newPage());
    } catch {
      this.#signal.throwIfAborted();
      return undefined;
    } finally {
      clearTimeout(timer);
      this.#signal.removeEventListener('abort', giveUp);
      await close();
    }
  }
}
