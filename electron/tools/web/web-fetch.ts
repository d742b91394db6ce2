import { z } from 'zod';
import { imageTypeOf } from '#shared/domain/image-type.ts';
import { MAX_IMAGE_BYTES } from '#shared/domain/images.ts';
import type { Environment } from '../../platform/paths.ts';
import { MAX_OUTPUT_LENGTH } from '../files.ts';
import { inWorker } from '../in-worker.ts';
import { optional } from '../parameters.ts';
import { type Tool, type ToolContext, ToolError, type ToolResult } from '../tool.ts';
import { hostAction, parseAddress, shortAddress } from './address.ts';
import { bodyText } from './body-text.ts';
import { GuardedBrowser } from './guarded-browser.ts';
import type { Fetched } from './guarded-get.ts';

/** More takes seconds to convert, and far less already fills a result. */
const MAX_HTML_LENGTH = 3_000_000;

const input = z.object({ url: z.string(), render: optional(z.boolean()) });

interface Content {
  url: URL;
  status: number;
  text: string;
  isHtml: boolean;
  notes: string[];
}

export function webFetch(env: Environment): Tool<z.infer<typeof input>> {
  return {
    name: 'web_fetch',
    description: 'GET a URL. HTML comes back as Markdown. render: true runs the page’s scripts first.',
    input,
    action: async ({ url }) => hostAction(parseAddress(url)),

    async run({ url, render }, context) {
      if (render) return present(await rendered(parseAddress(url), env, context), context.signal);
      const { guardedGet } = await import('./guarded-get.ts');
      const fetched = await guardedGet(parseAddress(url), context);
      return imageTypeOf(fetched.body) ? picture(fetched) : present(await textOf(fetched), context.signal);
    },
  };
}

async function textOf(fetched: Fetched): Promise<Content> {
  const { url, status, contentType, cut } = fetched;
  const text = await bodyText(fetched);
  if (text === undefined) {
    const type = contentType.slice(0, 100) || 'no type given';
    throw new ToolError(`${shortAddress(url)} is binary (HTTP ${status}, ${type}). Only text and images can be read.`);
  }
  const isHtml = contentType ? /html/i.test(contentType) : /^\s*<(!doctype html|html)/i.test(text);
  return { url, status, text, isHtml, notes: cut ? [`The download was cut short: ${cut}.`] : [] };
}

function picture({ url, status, body, cut }: Fetched): ToolResult {
  const address = shortAddress(url);
  if (body.length > MAX_IMAGE_BYTES) throw new ToolError(`The image ${address} is over ${MAX_IMAGE_BYTES / 1e6} MB.`);
  if (cut) throw new ToolError(`The image ${address} did not arrive whole: ${cut}.`);
  const failed = status >= 400;
  const output = `${failed ? `HTTP ${status}\n` : ''}${address} is an image (${imageTypeOf(body)}, ${body.length} bytes).`;
  return { output, failed, images: [body], card: { kind: 'page', url: address } };
}

async function rendered(url: URL, env: Environment, context: ToolContext): Promise<Content> {
  const browser = new GuardedBrowser({ env });
  try {
    return await browser.within(context.signal, async () => {
      await browser.open(url, context);
      const { page, status } = browser;
      // The browser wraps JSON and plain text in a page of its own.
      const isHtml = /html/.test(await page.evaluate<string>('document.contentType'));
      const source = isHtml
        ? 'document.documentElement.outerHTML'
        : "(document.querySelector('pre') ?? document.documentElement).textContent";
      const text = await page.evaluate<string>(`${source}.slice(0, ${MAX_HTML_LENGTH + 1})`);
      const { refusal, notes } = browser.takeNews();
      return { url: new URL(page.url()), status, text, isHtml, notes: refusal ? [refusal, ...notes] : notes };
    });
  } finally {
    await browser.close();
  }
}

async function present({ url, status, text, isHtml, notes }: Content, signal: AbortSignal): Promise<ToolResult> {
  const address = shortAddress(url);
  const page = isHtml
    ? await inWorker('markdown', { html: text.slice(0, MAX_HTML_LENGTH), url: url.href }, signal)
    : undefined;
  const content = page?.markdown ?? text;
  const failed = status >= 400;
  const remarks = [
    failed && `HTTP ${status}`,
    page?.title && `Title: ${page.title}`,
    ...notes,
    page?.refresh && `The page refreshes to ${page.refresh} which was not followed. Call again with that URL.`,
    page && text.length > MAX_HTML_LENGTH && `The HTML was cut after ${MAX_HTML_LENGTH} characters.`,
  ];
  const empty = page ? '[The page has no text. If scripts build it, call with render: true.]' : '[The body is empty.]';
  const parts = [
    [`URL: ${address}`, ...remarks].filter(Boolean).join('\n'),
    content.slice(0, MAX_OUTPUT_LENGTH).toWellFormed() || empty,
    content.length > MAX_OUTPUT_LENGTH && `[Cut after ${MAX_OUTPUT_LENGTH} of ${content.length} characters.]`,
  ];
  return {
    output: parts.filter(Boolean).join('\n\n'),
    failed,
    card: { kind: 'page', url: address, title: page?.title },
  };
}
