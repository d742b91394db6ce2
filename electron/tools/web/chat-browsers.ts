import { type BrowserOptions, GuardedBrowser } from './guarded-browser.ts';

const IDLE_MS = 10 * 60_000;

/** One browser a chat, so that chats share no cookies and no approvals. */
export class ChatBrowsers {
  readonly #options: BrowserOptions;
  readonly #idleMs: number;
  readonly #open = new Map<string, { browser: GuardedBrowser; idle?: NodeJS.Timeout }>();

  constructor(options: BrowserOptions, idleMs: number = IDLE_MS) {
    this.#options = options;
    this.#idleMs = idleMs;
  }

  urlOf(chatId: string): URL | undefined {
    return this.#open.get(chatId)?.browser.url;
  }

  async use<Result>(chatId: string, work: (browser: GuardedBrowser) => Promise<Result>): Promise<Result> {
    const known = this.#open.get(chatId);
    clearTimeout(known?.idle);
    const entry = known && !known.browser.closed ? known : { browser: new GuardedBrowser(this.#options) };
    this.#open.set(chatId, entry);
    try {
      return await work(entry.browser);
    } finally {
      entry.idle = setTimeout(() => void this.close(chatId), this.#idleMs).unref();
    }
  }

  async close(chatId: string): Promise<void> {
    const entry = this.#open.get(chatId);
    clearTimeout(entry?.idle);
    await entry?.browser.close();
    if (this.#open.get(chatId) === entry) this.#open.delete(chatId);
  }

  async dispose(): Promise<void> {
    await Promise.all([...this.#open.keys()].map((chatId) => this.close(chatId)));
  }
}
