import { existsSync } from 'node:fs';
import path from 'node:path';
import { FailureError } from '#shared/domain/failure.ts';
import { translator } from '#shared/i18n/translator.ts';
import { type App, createApp } from '../app/app.ts';
import { resolveFolder } from '../app/folders.ts';
import { PACKAGE_ROOT } from '../platform/installation.ts';
import { serveCalls } from '../server/call-server.ts';
import { startServer } from '../server/server.ts';
import { UI_FOLDER } from '../server/ui-files.ts';
import { onStopSignal } from './signals.ts';

/** Other failures are for the page to show, where the user can go on to another folder. */
async function openUnlessHeld(app: App, folder: string): Promise<void> {
  await app.openAtStartup(folder);
  const { startupFailures } = await app.call('app.snapshot', {});
  const held = startupFailures.find(({ code }) => code === 'projectHeld');
  if (held) throw FailureError.from(held);
}

/** Serves the UI until a signal comes. `folder` is already resolved; with none, the page starts at its welcome screen. */
export async function serveUntilStopped(options: {
  folder?: string;
  port?: number;
  model?: string;
  onReady?(url: string): void;
}): Promise<number> {
  if (!existsSync(path.join(UI_FOLDER, 'index.html'))) throw new FailureError('uiNotBuilt', { path: PACKAGE_ROOT });
  const stop = Promise.withResolvers<void>();
  await using cleanup = new AsyncDisposableStack();
  cleanup.defer(onStopSignal(() => stop.resolve()));

  const host = { name: 'greenloop serve', attended: true };
  const app = await createApp({ host, env: process.env, model: options.model });
  cleanup.defer(() => app.dispose());
  cleanup.defer(await serveCalls(app));
  const server = await startServer({ app, uiFolder: UI_FOLDER, port: options.port });
  cleanup.defer(() => server.close());
  if (options.folder) await openUnlessHeld(app, options.folder);

  process.stdout.write(`${server.url}\n`);
  process.stderr.write(`${translator('en')('desktop:serving')}\n`);
  options.onReady?.(server.url);
  await stop.promise;
  return 0;
}

export async function serve({ dir, ...options }: { dir: string; port?: number; model?: string }): Promise<number> {
  return serveUntilStopped({ ...options, folder: await resolveFolder(dir) });
}
