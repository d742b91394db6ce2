import type { ChatEvent } from '#shared/domain/chat.ts';
import type { ImageRef } from '#shared/domain/images.ts';
import type { ModelChoice } from '#shared/domain/models.ts';
import type { Turn } from '../engine.ts';
import { latestCompaction, type ShownImages } from './context.ts';
import { IMAGE_TOKENS } from './prompt-size.ts';
import type { RequestError } from './request-error.ts';

/** Beside those of the user's latest message that has any. */
const MOST_RESENT = 3;
/** In base64 it stays under the smallest limit on a request, Google's 20 MB. */
const MOST_BYTES = 12_000_000;

const imagesOf = (event: ChatEvent): ImageRef[] => ('images' in event && event.images) || [];

/** Reads the images that the next request carries. Those that this model has refused are not tried again. */
export async function imagesToShow(turn: Turn, { provider, name }: ModelChoice, space: number): Promise<ShownImages> {
  const history = turn.history();
  const refusal = history.findLastIndex(
    (event) => event.type === 'note' && event.failure.code === 'modelBlind' && event.failure.params?.model === name,
  );
  const events = history.slice(Math.max(refusal + 1, latestCompaction(history)?.keptFrom ?? 0));
  const message = events.findLast((event) => event.type === 'user' && imagesOf(event).length > 0);
  const others = events.flatMap((event) => (event === message ? [] : imagesOf(event)));

  const shown = new Map<ImageRef, Uint8Array>();
  let bytes = 0;
  for (const image of [...(message ? imagesOf(message) : []), ...others.slice(-MOST_RESENT).toReversed()]) {
    if ((shown.size + 1) * IMAGE_TOKENS > space / 2) break;
    if (provider === 'google' && image.mediaType === 'image/gif') continue;
    const data = await turn.readImage(image).catch(() => undefined);
    if (!data || bytes + data.length > MOST_BYTES) continue;
    bytes += data.length;
    shown.set(image, data);
  }
  return shown;
}

/** Servers refuse images in any words and with almost any status, so only a request without them settles it. */
export function mayMindImages({ failure: { code, params } }: RequestError): boolean {
  if (code === 'modelRejected' || (code === 'modelContextTooLong' && params?.status === 413)) return true;
  const named = /image|vision|multi-?modal|mmproj/i.test(String(params?.detail));
  return named && (code === 'modelNotFound' || code === 'modelServerError');
}
