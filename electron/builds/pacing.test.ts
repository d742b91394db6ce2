import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Pacing } from './pacing.ts';

beforeEach(() => void vi.useFakeTimers({ now: 1_000_000 }));
afterEach(() => void vi.useRealTimers());

/** How long after a change builds may start. `flux` is asked with the time since then. */
function delayOf(flux) {
  const start = Date.now();
  const pacing = new Pacing();
  pacing.noteChange(start, 150);
  for (;;) {
    const { unread, tool = false } = flux(Date.now() - start);
    const { mayStart, wakeAt } = pacing.look({ unreadSince: unread && start + unread, isToolWriting: () => tool });
    if (mayStart) return Date.now() - start;
    expect(wakeAt).toBeGreaterThan(Date.now());
    vi.setSystemTime(wakeAt);
  }
}

test.each([
  ['a save waits for the debounce alone', () => ({}), 150],
  ['a scan of what came within the debounce is waited for', (at) => (at < 2000 ? { unread: 100 } : {}), 2000],
  ['scans of later writes are not', (at) => ({ unread: at - 30 }), 200],
  ['git or an install is waited for', (at) => ({ tool: at < 1000 }), 1050],
  ['and so is the scan of its last writes', (at) => ({ tool: at < 1000, unread: at < 3000 ? 990 : undefined }), 3000],
  ['but not a tool that has stopped changing files', () => ({ tool: true }), 5100],
])('%s', (_, flux, expected) => {
  expect(delayOf(flux)).toBe(expected);
});
