import { expect, onTestFinished, test, vi } from 'vitest';
import type { ResolvedModel } from '../../settings/models.ts';
import { explainRefusal, requestError } from './request-error.ts';
import { retryPause } from './retries.ts';

const model: ResolvedModel = { choice: { provider: 'anthropic', name: 'any' }, apiKey: 'some-key' };

test.each<[Record<string, string>, string, number | undefined]>([
  [{}, '', 2000],
  [{ 'retry-after': '17' }, '', 17_000],
  [{ 'retry-after': '1', 'retry-after-ms': '250' }, '', 250],
  [{ 'retry-after': 'Thu, 01 Jan 2026 00:00:42 GMT' }, '', 42_000],
  [{ 'retry-after': 'Wed, 31 Dec 2025 23:00:00 GMT' }, '', 0],
  [{ 'retry-after': 'soon' }, '', 2000],
  [{ 'retry-after': '3600' }, '', undefined],
  [{}, '{"error": {"details": [{"retryDelay": "7.5s"}]}}', 7500],
])('a 429 with %j and %j pauses for %s ms', (headers, body, pause) => {
  vi.setSystemTime('2026-01-01T00:00:00Z');
  onTestFinished(() => void vi.useRealTimers());
  expect(retryPause(explainRefusal(model, { status: 429, headers: new Headers(headers), body }), 0)).toBe(pause);
});

test('an unreachable server is given a second and a half in all', () => {
  const error = requestError(model, 'modelUnreachable');
  expect([0, 1, 2].map((retries) => retryPause(error, retries))).toEqual([500, 1000, undefined]);
});

test.each([400, 401, 402, 403, 404, 413])('a %i is not retried, even with Retry-After', (status) => {
  const headers = new Headers({ 'retry-after': '1' });
  expect(retryPause(explainRefusal(model, { status, headers, body: '' }), 0)).toBeUndefined();
});
