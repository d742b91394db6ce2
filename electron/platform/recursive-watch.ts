import type { AsyncSubscription, BackendType, Event } from '@parcel/watcher';
import { relativeInside } from './paths.ts';
import { PACKAGES_FOLDER, UNWATCHED_FOLDERS } from './skipped-names.ts';
import { RETRY_MS, type TreeWatchOptions, type Watch } from './tree-watch.ts';

/** Named, because by default the library first runs `watchman` to see whether it is there. */
const BACKENDS: Partial<Record<NodeJS.Platform, BackendType>> = {
  darwin: 'fs-events',
  win32: 'windows',
  linux: 'inotify',
};

/** Drops the bulk of the noise before it reaches JavaScript. */
const NOISE = new RegExp(
  String.raw`(^|[\\/])(${[...UNWATCHED_FOLDERS].join('|').replaceAll('.', '\\.')}|${PACKAGES_FOLDER}[\\/][^\\/]+|\.git[\\/]objects)[\\/]`,
);

/** macOS and Windows, where the system watches a whole tree at once. */
export async function watchRecursively(options: TreeWatchOptions): Promise<Watch> {
  const { subscribe } = (await import('@parcel/watcher')).default;
  let subscription: AsyncSubscription | undefined;
  let retry: NodeJS.Timeout | undefined;
  let isDisposed = false;

  function onEvents(error: Error | null, events: Event[]): void {
    if (error) {
      options.onChange('');
      // Some errors end the subscription, and nothing says which.
      subscribeLater();
    }
    for (const event of events) {
      const relative = relativeInside(options.folder, event.path);
      if (relative === '' && event.type === 'delete') subscribeLater();
      // A change in the top folder's own time says nothing that its entries' events do not.
      if (relative === undefined || (relative === '' && event.type === 'update')) continue;
      if (!liesInSkippedFolder(relative)) options.onChange(relative);
    }
  }

  function liesInSkippedFolder(relative: string): boolean {
    return relative.matchAll(/\//g).some(({ index }) => options.skips(relative.slice(0, index)));
  }

  async function subscribeAnew(): Promise<void> {
    await subscription?.unsubscribe().catch(() => undefined);
    const settings = { backend: BACKENDS[process.platform], ignore: [NOISE] };
    subscription = await subscribe(options.folder, onEvents, settings).catch(() => undefined);
    if (!subscription) subscribeLater();
  }

  function subscribeLater(): void {
    if (isDisposed) return;
    retry ??= setTimeout(() => {
      retry = undefined;
      // The report covers the time in which nothing was subscribed.
      subscribing = subscribing.then(subscribeAnew).then(() => options.onChange(''));
    }, RETRY_MS);
  }

  let subscribing = subscribeAnew();
  await subscribing;
  return {
    async dispose() {
      isDisposed = true;
      clearTimeout(retry);
      await subscribing;
      await subscription?.unsubscribe().catch(() => undefined);
    },
  };
}
