import type { Browser, BrowserContext, CDPSession } from 'playwright-core';
import { messageOf } from '#shared/domain/failure.ts';
import type { ToolContext } from '../tool.ts';
import type { Locate, Place } from './address.ts';
import { Reach, Refused } from './reach.ts';
import { SocksProxy } from './socks-proxy.ts';

const MAX_LEFT_OUT = 10;
/** A link such as `mailto:` makes no request, and would start another program. */
const STAY_ON_THE_WEB = `globalThis.navigation?.addEventListener('navigate', (event) => {
  if (!/^(https?|about|blob):/.test(event.destination.url)) event.preventDefault();
});`;

interface PausedRequest {
  requestId: string;
  frameId: string;
  resourceType: string;
  request: { url: string };
}

/** What was kept from the page since the last look. */
export interface Withheld {
  /** Why the page, or a popup, did not get where it was going. */
  navigation?: string;
  /** The origins of frames and resources. */
  leftOut: Set<string>;
}

/**
 * Holds every request of one browser until `Reach` has judged it. Playwright's own `route` sees only the first hop of a
 * redirect, and a page's session comes too late for a popup, so this listens to the browser as a whole.
 */
export class BrowserGuard {
  readonly reach: Reach;
  readonly proxy: SocksProxy;
  lastRequestAt = 0;
  /** By `hostname:port`. */
  readonly #admitted = new Map<string, Place>();
  #withheld: Withheld = { leftOut: new Set() };

  constructor(locate?: Locate) {
    this.reach = new Reach(locate);
    this.proxy = new SocksProxy((hostname, port) => {
      const place = this.#admitted.get(`${hostname}:${port}`);
      return place && !this.reach.isBarred(place) ? place : undefined;
    });
  }

  async createContext(browser: Browser): Promise<BrowserContext> {
    const session = await browser.newBrowserCDPSession();
    // It rejects only when the request or the browser is gone.
    session.on('Fetch.requestPaused', (paused) => void this.#answer(session, paused).catch(() => undefined));
    await session.send('Fetch.enable');
    const context = await browser.newContext({
      proxy: { server: await this.proxy.listen(), bypass: '<-loopback>' },
      viewport: { width: 1280, height: 800 },
      acceptDownloads: false,
      serviceWorkers: 'block',
    });
    await context.addInitScript(STAY_ON_THE_WEB);
    return context;
  }

  start(url: URL, allows: ToolContext['allows']): void {
    this.reach.start(url, allows);
    this.#admitted.clear();
    this.takeWithheld();
  }

  takeWithheld(): Withheld {
    const withheld = this.#withheld;
    this.#withheld = { leftOut: new Set() };
    return withheld;
  }

  async #answer(session: CDPSession, { requestId, frameId, resourceType, request }: PausedRequest): Promise<void> {
    this.lastRequestAt = performance.now();
    const kind = resourceType !== 'Document' ? 'resource' : (await isTab(session, frameId)) ? 'page' : 'frame';
    try {
      const url = new URL(request.url);
      const port = url.port || (url.protocol === 'https:' ? 443 : 80);
      this.#admitted.set(`${url.hostname}:${port}`, await this.reach[kind](url));
    } catch (error) {
      const { leftOut } = this.#withheld;
      if (kind === 'page') this.#withheld.navigation = messageOf(error);
      else if (error instanceof Refused && leftOut.size < MAX_LEFT_OUT) leftOut.add(error.url.origin);
      // Any other reason would replace the present page with an error page.
      await session.send('Fetch.failRequest', {
        requestId,
        errorReason: kind === 'resource' ? 'BlockedByClient' : 'Aborted',
      });
      return;
    }
    await session.send('Fetch.continueRequest', { requestId });
  }
}

/** A tab's main frame has the id of the tab. */
async function isTab(session: CDPSession, frameId: string): Promise<boolean> {
  const found = await session.send('Target.getTargetInfo', { targetId: frameId }).catch(() => undefined);
  return found?.targetInfo.type === 'page';
}
