import { once } from 'node:events';
import { createServer, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { chromium, type Page } from '@playwright/test';
import { completionChunk } from '../model/chat-completions.ts';
import { browserLaunchOptions } from '../support/browser.ts';
import { scrubbedEnvironment } from '../support/environment.ts';
import { createTemporaryFolder, removeFolder, writeFiles } from '../support/folders.ts';
import { startServe } from '../support/fronts.ts';
import { AppWindow } from '../ui/support/app-window.ts';
import { conversation, storeChats } from '../ui/support/stored-chats.ts';
import { type Figure, median } from './measure.ts';

const ROUNDS = 5;
const SIZES = { short: 100, long: 10_000 };
/** About 600 tokens a second, which is faster than most models write. */
const PIECE = { length: 48, everyMs: 20 };
const KEY_EVERY_MS = 80;
const LAST_WORDS = 'That is the whole reply.';

function section(number: number): string {
  return `## Step ${number}

The **total** is kept in cents, so \`format(${number})\` divides it only when it is shown. See [the notes](https://example.com/${number}).

- Round once, at the end.
- Keep the tax apart from the price.

\`\`\`ts
export function total${number}(items: Item[]): number {
  // In cents.
  return items.reduce((sum, item) => sum + item.price * item.quantity, ${number});
}
\`\`\`

| Item | Price |
|---|---|
| Tea | ${number}.50 |

`;
}

/** 50,000 characters. */
const REPLY = Array.from({ length: 125 }, (_, number) => section(number)).join('') + LAST_WORDS;

/** The scripted model sends a reply all at once, and this has to come at a model's pace. */
async function streamReply(response: ServerResponse): Promise<void> {
  const send = (event: object) => response.write(`data: ${JSON.stringify(event)}\n\n`);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (let from = 0; from < REPLY.length; from += PIECE.length) {
    send(completionChunk({ content: REPLY.slice(from, from + PIECE.length) }));
    await pause(PIECE.everyMs);
  }
  send(completionChunk({}, 'stop'));
  response.end('data: [DONE]\n\n');
}

/** A summary, which the engine asks for without tools when the context is full, comes at once. */
async function startModel(): Promise<Server> {
  const server = createServer((request, response) => {
    let body = '';
    request.on('data', (data: Buffer) => (body += data.toString()));
    request.on('end', () => {
      if ((JSON.parse(body || '{}') as { tools?: unknown[] }).tools?.length) return void streamReply(response);
      const summary = JSON.stringify(completionChunk({ content: 'Totals are in cents.' }, 'stop'));
      response.writeHead(200, { 'content-type': 'text/event-stream' }).end(`data: ${summary}\n\ndata: [DONE]\n\n`);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

/** From the click in the list to the frame in which the last reply is in sight. */
function timeOpening(app: AppWindow, title: string, messages: number): Promise<number> {
  return app.button(new RegExp(`^${title} `), app.region('Chats')).evaluate(
    async (row: HTMLElement, lastWords) => {
      const startedAt = performance.now();
      row.click();
      for (;;) {
        await new Promise(requestAnimationFrame);
        const last = [...document.querySelectorAll('article')].at(-1);
        if (last?.textContent.includes(lastWords) && last.getBoundingClientRect().bottom < innerHeight)
          return performance.now() - startedAt;
      }
    },
    `End of answer ${messages / 2 - 1}.`,
  );
}

/** For each key, the time from when the browser got it until the page had handled it. */
async function keyWaits(page: Page, until: Promise<unknown>): Promise<number[]> {
  const waits = await page.evaluateHandle(() => {
    const measured: number[] = [];
    let pressedAt = 0;
    addEventListener('keydown', ({ timeStamp }) => (pressedAt = timeStamp), { capture: true });
    addEventListener('input', () => measured.push(performance.now() - pressedAt));
    return measured;
  });
  const streaming = { now: true };
  const ended = until.finally(() => (streaming.now = false));
  while (streaming.now) await page.keyboard.type('and then ', { delay: KEY_EVERY_MS });
  await ended;
  return waits.jsonValue();
}

/** A chat of 10,000 messages beside one of 100, and typing in it while a long reply streams. */
export async function longChat(): Promise<Figure[]> {
  await using cleanup = new AsyncDisposableStack();
  const home = cleanup.adopt(createTemporaryFolder(), removeFolder);
  const dir = path.join(home, 'project');
  writeFiles(dir, { '.greenloop/build.yml': 'scripts:\n  version:\n    command: node --version\n' });
  const model = cleanup.use(await startModel());
  const env = {
    ...scrubbedEnvironment(home),
    GREENLOOP_MODEL: 'openai-compatible/paced',
    GREENLOOP_BASE_URL: `http://127.0.0.1:${(model.address() as AddressInfo).port}/v1`,
  };
  const browser = cleanup.use(await chromium.launch(browserLaunchOptions()));
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 }, locale: 'en-US' });
  const app = new AppWindow(page);

  const first = cleanup.adopt(await startServe({ dir, env }), (server) => server.stop());
  await page.goto(first.url);
  await app.trust();
  await first.stop();
  // A chat for each round, so that none has been read before.
  const answer = (turn: number) => `${section(turn)}End of answer ${turn}.`;
  const chats = Array.from({ length: ROUNDS + 1 }, (_, round) =>
    Object.entries(SIZES).map(([size, messages]) => ({ size, messages, title: `${size} ${round}` })),
  ).flat();
  storeChats(
    home,
    chats.map(({ title, messages }) => ({
      id: title.replace(' ', '-'),
      title,
      events: conversation(messages / 2, answer),
    })),
  );
  await page.goto(cleanup.adopt(await startServe({ dir, env }), (server) => server.stop()).url);

  const times: Record<string, number[]> = { short: [], long: [] };
  for (const { size, title, messages } of chats) {
    await app.button('New chat', app.region('Chats')).click();
    times[size]?.push(await timeOpening(app, title, messages));
    await app.feed.locator('pre span[style*="color"]').last().waitFor();
  }
  // The first round loads the fonts and the highlighter.
  const [short = Number.NaN, long = Number.NaN] = Object.values(times).map((all) => median(all.slice(1)));
  console.error(`  100 messages ${short.toFixed(0)} ms, 10,000 messages ${long.toFixed(0)} ms`);

  await app.send('Explain it all');
  await app.button('Stop').waitFor();
  // Playwright's own waiting would search the page at every frame.
  const whole = page.waitForFunction(
    (words) =>
      [...document.querySelectorAll('article')].at(-1)?.lastElementChild?.previousElementSibling?.lastElementChild
        ?.textContent === words,
    LAST_WORDS,
    { polling: 1000, timeout: 300_000 },
  );
  const waits = await keyWaits(page, whole);
  console.error(`  ${waits.length} keys, median wait ${median(waits).toFixed(1)} ms`);

  return [
    { name: 'Chat of 10,000 messages: time to open over one of 100', value: long / short, unit: '×', limit: 2 },
    {
      name: 'Chat of 10,000 messages: longest wait of a key while a reply streams',
      value: Math.max(...waits),
      unit: 'ms',
      limit: 50,
    },
  ];
}
