import { expect, test } from 'vitest';
import { FailureError } from '#shared/domain/failure.ts';
import type { NumberedEvent } from '#shared/ipc/events.ts';
import { follow } from './follow.ts';

function setUp() {
  const listeners = new Set<(event: NumberedEvent) => void>();
  const loads: PromiseWithResolvers<{ seq: number }>[] = [];
  const heard: (string | number)[] = [];
  const stop = follow({
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    load() {
      const load = Promise.withResolvers<{ seq: number }>();
      loads.push(load);
      return load.promise;
    },
    onLoaded: ({ seq }) => heard.push(`state ${seq}`),
    onEvent: ({ seq }) => heard.push(seq),
    onFailure: ({ code }) => heard.push(code),
  });
  return {
    heard,
    loads,
    listeners,
    stop,
    emit: (...numbers: number[]) => {
      for (const seq of numbers)
        for (const listener of listeners) listener({ type: 'project.closed', projectId: 'p', seq });
    },
    answer: async (seq: number) => {
      loads.at(-1)!.resolve({ seq });
      await loads.at(-1)!.promise;
    },
  };
}

test('events that came while loading are applied only if the state lacks them', async () => {
  const { emit, answer, heard } = setUp();
  emit(4, 5, 6);
  await answer(5);
  emit(7);
  expect(heard).toEqual(['state 5', 6, 7]);
});

test('events that the state already holds may also come after it', async () => {
  const { emit, answer, heard, loads } = setUp();
  await answer(5);
  emit(4, 5, 6);
  expect(heard).toEqual(['state 5', 6]);
  expect(loads).toHaveLength(1);
});

test('a gap loads the state again, once', async () => {
  const { emit, answer, heard, loads } = setUp();
  await answer(1);
  emit(2, 4, 5, 6);
  await answer(5);
  expect(heard).toEqual(['state 1', 2, 'state 5', 6]);
  expect(loads).toHaveLength(2);
});

test('nothing is heard after a stop', async () => {
  const { emit, answer, heard, stop } = setUp();
  emit(2);
  stop();
  await answer(1);
  expect(heard).toEqual([]);
});

test('a failed load is reported, and ends the listening', async () => {
  const { loads, heard, listeners } = setUp();
  loads[0]!.reject(new FailureError('disconnected'));
  await expect.poll(() => heard).toEqual(['disconnected']);
  expect(listeners.size).toBe(0);
});
