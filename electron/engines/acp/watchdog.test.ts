import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import type { Failure } from '#shared/domain/failure.ts';
import type { Turn } from '../engine.ts';
import { failed } from './failures.ts';
import { Watchdog } from './watchdog.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function watch(limitReached: () => Failure | undefined = () => undefined): Watchdog {
  const watchdog = new Watchdog({ signal: new AbortController().signal, limitReached } as Turn);
  watchdog.onSilence = (seconds) => failed('agentStalled', { seconds });
  return watchdog;
}

test('the time in which the agent waits for the user is not silence', () => {
  using watchdog = watch();
  vi.advanceTimersByTime(3_600_000);
  watchdog.patienceMs = () => 10_000;
  vi.advanceTimersByTime(9000);
  watchdog.hear();
  vi.advanceTimersByTime(9000);
  expect(watchdog.ending).toBeUndefined();
  vi.advanceTimersByTime(2000);
  expect(watchdog.ending).toEqual(failed('agentStalled', { seconds: 10 }));
});

test('a time limit ends work that never does', async () => {
  const deadline = Date.now() + 60_000;
  using watchdog = watch(() => (Date.now() < deadline ? undefined : { code: 'taskMinutes' }));
  const ending = watchdog.race(new Promise(() => undefined));
  vi.advanceTimersByTime(61_000);
  expect(await ending).toEqual({ kind: 'limit', failure: { code: 'taskMinutes' } });
});
