import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import type { ShellProcess } from './shell-process.ts';
import type { PageCommand } from './stand-in/browser-window.ts';
import { hostPreload, type PageGlobals } from './stand-in/preload-host.ts';

/** Chromium takes no scheme of ours, so the page has this address. Every request to it is answered by the app. */
const PAGE_ORIGIN = 'http://window.localhost';

/** Makes `page` the app's window. Resolves once the app has loaded its UI there. */
export function attachPage(shell: ShellProcess, page: Page): Promise<void> {
  const loaded = Promise.withResolvers<void>();
  void shell.exited.then(() => loaded.reject(new Error(`The app quit before it had a window. ${shell.stderr}`)));

  async function prepare(url: URL, preload: string): Promise<void> {
    const inApp = (address: string): string => address.replace(PAGE_ORIGIN, `${url.protocol}//${url.host}`);
    await page.route(`${PAGE_ORIGIN}/**`, (route) =>
      shell.call('fetch', inApp(route.request().url())).then(
        (response) => route.fulfill(response),
        () => route.abort(),
      ),
    );
    await page.exposeBinding('standInInvoke', ({ frame }, channel: string, args: unknown[]) =>
      shell.call('invoke', { main: frame === page.mainFrame(), url: inApp(frame.url()) }, channel, args),
    );
    await page.addInitScript(`(${hostPreload.toString()})((require) => {${readFileSync(preload, 'utf8')}\n})`);
  }

  async function carryOut(command: PageCommand): Promise<void> {
    if ('channel' in command) {
      const delivery = page.evaluate(
        ({ channel, args }) => (window as unknown as PageGlobals).standInDeliver(channel, args),
        command,
      );
      // As in Electron, what is sent to a page that is loading or gone is lost.
      return delivery.catch(() => {});
    }
    const url = new URL(command.load);
    if (command.preload) await prepare(url, command.preload);
    await page.goto(PAGE_ORIGIN + url.pathname);
    loaded.resolve();
  }

  let queue = Promise.resolve();
  shell.onPageCommand = (command) => {
    queue = queue.then(() => carryOut(command)).catch(loaded.reject);
  };
  return loaded.promise;
}

/** Drags a file or folder in from the system and drops it, with Chromium's own drag events. */
export async function dropOnPage(page: Page, file: string): Promise<void> {
  const paths = { [path.basename(file)]: file };
  await page.evaluate((known) => Object.assign((window as unknown as PageGlobals).standInPaths, known), paths);
  const devTools = await page.context().newCDPSession(page);
  const data = { items: [], files: [file], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await devTools.send('Input.dispatchDragEvent', { type, x: 600, y: 400, data });
  }
  await devTools.detach();
}
