import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import type { BrowserContext, Page, Request } from 'playwright-core';
import { FailureError, messageOf } from '#shared/domain/failure.ts';
import { unlessAborted } from '../../platform/abortable.ts';
import { launchBrowser } from '../../platform/browser.ts';
import type { Environment } from '../../platform/paths.ts';
import { type ToolContext, ToolError } from '../tool.ts';
import { isWeb, type Locate } from './address.ts';
import { BrowserGuard } from './browser-guard.ts';
import { causeOf } from './connection-failure.ts';

const CALL_LIMIT_MS = 60_000;
const NAVIGATION_LIMIT_MS = 20_000;
const STEP_LIMIT_MS = 10_000;
/** A page counts as ready once it has asked for nothing for this long, or when the wait has reached its limit. */
const QUIET_MS = 400;
const SETTLE_LIMIT_MS = 5000;
const MAX_MESSAGES = 20;

export interface BrowserOptions {
  env: Environment;
  locate?: Locate;
  callLimitMs?: number;
}

/** What happened around the page since the last look, worded for the model. */
export interface PageNews {
  /** Why a navigation did not take place. */
  refusal?: string;
  notes: string[];
  errors: string[];
}

/** A browser of its own with one page, which reaches only what `Reach` allows. It starts on the first `open`. */
export class GuardedBrowser {
  /** Of the latest document. */
  status = 0;
  readonly #options: BrowserOptions;
  readonly #guard: BrowserGuard;
  readonly #pending = new Set<Request>();
  #context?: Promise<BrowserContext>;
  #closed?: Promise<void>;
  #page?: Page;
  #errors: string[] = [];
  #notes: string[] = [];

  constructor(options: BrowserOptions) {
    this.#options = options;
    this.#guard = new BrowserGuard(options.locate);
  }

  get closed(): boolean {
    return this.#closed !== undefined;
  }

  /** Undefined unless a web page is showing. */
  get url(): URL | undefined {
    const url = this.closed || this.#page?.isClosed() ? null : URL.parse(this.#page?.url() ?? '');
    return url && isWeb(url) ? url : undefined;
  }

  get page(): Page {
    if (!this.#page || !this.url) throw noPage();
    return this.#page;
  }

  /** Runs the work of one call. A stop, or a page that hangs, closes the browser: nothing else would end its script. */
  async within<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    const { callLimitMs = CALL_LIMIT_MS } = this.#options;
    const ended = AbortSignal.any([signal, AbortSignal.timeout(callLimitMs)]);
    signal.throwIfAborted();
    try {
      return await unlessAborted(work(), ended);
    } catch (error) {
      if (ended.aborted) await this.close();
      signal.throwIfAborted();
      if (ended.aborted)
        throw new ToolError(`The page did not respond in ${callLimitMs / 1000} seconds, and was closed.`);
      if (error instanceof ToolError) throw error;
      throw new ToolError(error instanceof FailureError ? error.message : this.#explain(error));
    }
  }

  /** `url` has passed the gate. Cookies stay from one page to the next. */
  async open(url: URL, gate: Pick<ToolContext, 'allows'>): Promise<void> {
    this.#context ??= this.#launch();
    const context = await this.#context.catch(async (error: unknown) => {
      await this.close();
      throw error;
    });
    this.#page = undefined;
    await Promise.all(context.pages().map((page) => page.close()));
    this.#guard.start(url, (action) => gate.allows(action));
    this.#errors = [];
    this.#notes = [];
    this.#pending.clear();
    const page = await context.newPage();
    this.#page = page;
    try {
      // A page whose script tries to leave at once never reports that it has loaded.
      await page.goto(url.href, { waitUntil: 'commit', timeout: NAVIGATION_LIMIT_MS });
    } catch (error) {
      if (!this.url) throw new ToolError(this.#guard.takeWithheld().navigation ?? this.#explain(error));
    }
    await this.settle();
  }

  /** Waits for what an action has set off. */
  async settle(): Promise<void> {
    const start = performance.now();
    for (let busyAt = start; performance.now() - busyAt < QUIET_MS; await sleep(50)) {
      const navigating = await this.#isNavigating();
      if (this.closed || performance.now() - start > (navigating ? NAVIGATION_LIMIT_MS : SETTLE_LIMIT_MS)) break;
      busyAt = navigating || this.#pending.size > 0 ? performance.now() : Math.max(busyAt, this.#guard.lastRequestAt);
    }
    // What is still under way is a stream or a long poll, which the next action need not wait for.
    this.#pending.clear();
    const { url } = this;
    if (!url)
      throw new ToolError(this.#guard.takeWithheld().navigation ?? 'The page closed or failed to load. Open a URL.');
    // A page that was fetched ahead, as a resource, can be shown with no further request.
    await this.#guard.reach.page(url).catch(async (error: unknown) => {
      await this.#page?.close();
      throw error;
    });
  }

  takeNews(): PageNews {
    const { navigation, leftOut } = this.#guard.takeWithheld();
    const notes = this.#notes.splice(0);
    if (leftOut.size > 0)
      notes.push(`Frames or resources from these hosts were not allowed: ${[...leftOut].join(', ')}`);
    return { refusal: navigation, notes, errors: this.#errors.splice(0) };
  }

  close(): Promise<void> {
    this.#closed ??= (async () => {
      const context = await this.#context?.catch(() => undefined);
      this.#guard.proxy.close();
      await context?.browser()?.close();
    })();
    return this.#closed;
  }

  async #isNavigating(): Promise<boolean> {
    if ([...this.#pending].some((request) => request.isNavigationRequest())) return true;
    return (await this.#page?.evaluate('document.readyState').catch(() => undefined)) === 'loading';
  }

  async #launch(): Promise<BrowserContext> {
    const browser = await launchBrowser(this.#options.env);
    browser.on('disconnected', () => void this.close());
    try {
      const context = await this.#guard.createContext(browser);
      context.setDefaultTimeout(STEP_LIMIT_MS);
      this.#follow(context);
      return context;
    } catch (error) {
      await browser.close();
      throw error;
    }
  }

  #follow(context: BrowserContext): void {
    const add = (list: string[], text: string): void => {
      const line = text.slice(0, 400);
      if (list.length < MAX_MESSAGES && !list.includes(line)) list.push(line);
    };
    context.on(
      'request',
      (request) => /^(eventsource|media)$/.test(request.resourceType()) || this.#pending.add(request),
    );
    context.on('requestfinished', (request) => this.#pending.delete(request));
    context.on('requestfailed', (request) => this.#pending.delete(request));
    context.on('weberror', (failure) => add(this.#errors, `Uncaught ${String(failure.error())}`));
    context.on('console', (message) => {
      const { url } = message.location();
      if (message.type() !== 'error' || url.endsWith('/favicon.ico')) return;
      add(this.#errors, url ? `${message.text()} (${url})` : message.text());
    });
    context.on('dialog', (dialog) => {
      add(this.#notes, `A dialog (${dialog.type()}) was dismissed: ${dialog.message()}`);
      void (dialog.type() === 'beforeunload' ? dialog.accept() : dialog.dismiss()).catch(() => undefined);
    });
    context.on('page', (page) => {
      page.on('download', (download) => add(this.#notes, `A download was not saved: ${download.url()}`));
      page.on('response', (response) => {
        if (response.request().isNavigationRequest() && response.frame() === page.mainFrame())
          this.status = response.status();
      });
      if (this.#page) this.#adopt(page, this.#page);
    });
  }

  /** There is one page, so a popup takes its opener's place. An empty one may yet be sent somewhere. */
  #adopt(popup: Page, opener: Page): void {
    if (!/^https?:/.test(popup.url())) {
      popup.once('framenavigated', () => this.#page === opener && this.#adopt(popup, opener));
      return;
    }
    this.#page = popup;
    this.status = 0;
    this.#pending.clear();
    void opener.close().catch(() => undefined);
  }

  #explain(error: unknown): string {
    const [first = '', ...log] = stripVTControlCharacters(messageOf(error)).split('\n');
    const { lastError } = this.#guard.proxy;
    if (/ERR_SOCKS/.test(first) && lastError) return `Cannot open the page: ${causeOf(lastError)}.`;
    if (/Download is starting/.test(first)) return 'That URL is a download, not a page. Try web_fetch without render.';
    const obstacle = log.findLast((line) => /intercepts pointer|is not (visible|enabled|editable|stable)/.test(line));
    return [first.replace(/^\w+\.\w+: /, ''), obstacle?.trim()].filter(Boolean).join(' ').slice(0, 600);
  }
}

export function noPage(): ToolError {
  return new ToolError('No page is open; an idle one is closed. Call browser_action with action "open" and a url.');
}
