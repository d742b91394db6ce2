import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { PACKAGE_ROOT } from '../platform/installation.ts';
import { relativeInside } from '../platform/paths.ts';

export const UI_FOLDER: string = path.join(PACKAGE_ROOT, 'out', 'renderer');

/** The page shows text from models and builds, so it may load nothing from elsewhere. Monaco needs inline styles. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const SECURITY_HEADERS = {
  'content-security-policy': CONTENT_SECURITY_POLICY,
  // The page's address holds the token.
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
};

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.ico': 'image/x-icon',
  '.ttf': 'font/ttf',
  '.woff': 'font/woff',
  '.woff2': 'font/woff2',
};

export interface UiResponse {
  status: number;
  headers: Record<string, string>;
  body: Uint8Array<ArrayBuffer> | null;
}

export function refusal(status: number): UiResponse {
  return { status, headers: SECURITY_HEADERS, body: null };
}

/** Answers a request for the built UI, for the window and the browser alike. `pathname` is still percent-encoded. */
export async function readUiFile(folder: string, pathname: string): Promise<UiResponse> {
  try {
    const file = path.join(folder, pathname === '/' ? 'index.html' : decodeURIComponent(pathname));
    const name = relativeInside(folder, file);
    if (name === undefined) return refusal(404);
    const headers = {
      ...SECURITY_HEADERS,
      'content-type': CONTENT_TYPES[path.extname(file)] ?? 'application/octet-stream',
      // An asset's name holds the hash of its content.
      'cache-control': name.startsWith('assets/') ? 'max-age=31536000, immutable' : 'no-store',
    };
    return { status: 200, headers, body: await readFile(file) };
  } catch {
    return refusal(404);
  }
}
