import type { Locator, Page } from 'playwright-core';
import { z } from 'zod';
import { MAX_IMAGE_BYTES } from '#shared/domain/images.ts';
import { optional } from '../parameters.ts';
import { type Tool, type ToolContext, ToolError, type ToolResult } from '../tool.ts';
import { hostAction, parseAddress, shortAddress } from './address.ts';
import type { ChatBrowsers } from './chat-browsers.ts';
import { type GuardedBrowser, noPage } from './guarded-browser.ts';
import { outlineOf } from './outline.ts';

const SCROLL_PIXELS = 700;

const input = z.object({
  action: z.enum(['open', 'click', 'type', 'scroll', 'screenshot', 'close']),
  url: optional(z.string()),
  selector: optional(z.string()),
  // An empty text clears the field.
  text: z.string().nullish(),
  submit: optional(z.boolean()),
  direction: optional(z.enum(['down', 'up'])),
});
type Input = z.infer<typeof input>;

export function browserAction(browsers: ChatBrowsers, chatId: string): Tool<Input> {
  const addressOf = ({ action, url }: Input): URL => {
    if (action === 'open') return parseAddress(required(url, 'open needs a url.'));
    const current = browsers.urlOf(chatId);
    if (!current) throw noPage();
    return current;
  };
  return {
    name: 'browser_action',
    description:
      'Use a page in a headless browser; returns its outline and console errors. open: url. click: selector (a ref from the outline, like e5, or CSS). type: selector, text, submit to press Enter. scroll: direction.',
    input,
    action: async (call) => (call.action === 'close' ? { kind: 'none' } : hostAction(addressOf(call))),

    async run(call, context) {
      if (call.action === 'close') {
        await browsers.close(chatId);
        return { output: 'The browser is closed.' };
      }
      const url = addressOf(call);
      return browsers.use(chatId, (browser) =>
        browser.within(context.signal, () => perform(browser, call, url, context)),
      );
    },
  };
}

async function perform(browser: GuardedBrowser, call: Input, url: URL, context: ToolContext): Promise<ToolResult> {
  if (call.action === 'open') {
    await browser.open(url, context);
  } else {
    await act(browser.page, call);
    await browser.settle();
  }
  const { page, status } = browser;
  const address = shortAddress(new URL(page.url()));
  const title = (await page.title()).slice(0, 200) || undefined;
  const images = call.action === 'screenshot' ? [await screenshot(page)] : undefined;
  const outline = images ? undefined : await outlineOf(page);
  const { refusal, notes, errors } = browser.takeNews();
  const parts = [
    refusal,
    [`URL: ${address}`, title && `Title: ${title}`, status >= 400 && `HTTP ${status}`, ...notes]
      .filter(Boolean)
      .join('\n'),
    outline,
    errors.length > 0 && `Console errors:\n${errors.join('\n')}`,
  ];
  return {
    output: parts.filter(Boolean).join('\n\n'),
    failed: refusal !== undefined || (call.action === 'open' && status >= 400),
    card: { kind: 'page', url: address, title },
    images,
  };
}

async function act(page: Page, { action, selector, text, submit, direction }: Input): Promise<void> {
  if (action === 'click') {
    await (await find(page, required(selector, 'click needs a selector.'))).click({ noWaitAfter: true });
  } else if (action === 'type') {
    const value = required(text ?? undefined, 'type needs a text.');
    const field = selector ? await find(page, selector) : page.locator(':focus');
    if ((await field.count()) === 0) throw new ToolError('type needs a selector, since no field has the focus.');
    if ((await field.locator('xpath=self::select').count()) > 0) await field.selectOption(value);
    else await field.fill(value);
    if (submit) await field.press('Enter', { noWaitAfter: true });
  } else if (action === 'scroll') {
    // The wheel moves whichever pane is under the pointer, which in an app is seldom the document.
    if (selector) await (await find(page, selector)).hover();
    else await page.mouse.move(640, 400);
    await page.mouse.wheel(0, direction === 'up' ? -SCROLL_PIXELS : SCROLL_PIXELS);
  }
}

async function find(page: Page, selector: string): Promise<Locator> {
  const ref = /^\[?(?:ref=)?((?:f\d+)?e\d+)\]?$/.exec(selector.trim())?.[1];
  // Models also give an element's bare text.
  const readings = ref
    ? [page.locator(`aria-ref=${ref}`)]
    : [page.locator(selector), page.getByText(selector, { exact: true })].map((all) => all.filter({ visible: true }));
  for (const reading of readings) {
    const matches = await reading.count().catch(() => 0);
    if (matches === 1) return reading;
    if (matches > 1) throw new ToolError(`${matches} elements match ${selector}. Use a ref from the latest outline.`);
  }
  throw new ToolError(`Nothing visible matches ${selector}. Use a ref from the latest outline.`);
}

async function screenshot(page: Page): Promise<Uint8Array> {
  const png = await page.screenshot();
  return png.length <= MAX_IMAGE_BYTES ? png : page.screenshot({ type: 'jpeg' });
}

function required(value: string | undefined, complaint: string): string {
  if (value === undefined) throw new ToolError(complaint);
  return value;
}
