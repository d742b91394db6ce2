import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '#shared/domain/settings.ts';
import { Emitter } from '../platform/emitter.ts';
import { TaskChat } from './task-chat.ts';

test.each([
  [{ taskCost: 0.5 }, 'taskCost'],
  [{ taskTokens: 200 }, 'taskTokens'],
  [{ dailyTokens: 200 }, 'dailyTokens'],
  [{}, undefined],
])('with %j, a reply and a compaction together reach %s', (limits, code) => {
  let today = 0;
  const global = {
    settings: { ...DEFAULT_SETTINGS, ...limits },
    autofixTokensToday: () => today,
    addAutofixTokens: (tokens) => (today += tokens),
  };
  const chat = { logged: new Emitter(), supervise: () => () => undefined };
  const supervised = new TaskChat({ global }, chat, {});
  const usage = { inputTokens: 90, outputTokens: 10, requests: 1, cost: 0.25 };
  const log = (type) => chat.logged.emit({ type: 'chat.appended', entry: { event: { type, usage } } });
  log('assistant');
  expect(supervised.limitReached()).toBeUndefined();
  log('context.compacted');
  expect(supervised.limitReached()?.code).toBe(code);
});
