import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';

/**
 * A site can point a name of its own at 127.0.0.1, but cannot change the name that the browser sends. The port is
 * free, since an SSH tunnel has its own.
 */
export function isLocalHost(host: string | undefined): boolean {
  return /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/i.test(host ?? '');
}

/** Browsers always name the page that opens a socket. Other clients name none, and need only the token. */
export function isOwnOrigin({ origin, host }: IncomingHttpHeaders): boolean {
  return origin === undefined || origin.toLowerCase() === `http://${host}`.toLowerCase();
}

export function isToken(given: string | null, token: string): boolean {
  // Hashes have equal lengths, which the comparison needs.
  const hash = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(hash(given ?? ''), hash(token));
}
