import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { engineRig } from '#e2e/model/engine-rig.ts';
import { PROVIDERS } from '#shared/domain/models.ts';
import { endsInLikeCalls, endsInLoop, PATIENCE_MS } from './repetition.ts';

const numbered = (count) =>
  Array.from({ length: count }, (_, at) => `expect(add(${at}, 1)).toBe(${at + 1});\n`).join('');

test.each([
  ['one character', `Hello${'!'.repeat(1500)}`, true],
  ['a line, ending in the middle of it', `${'I will fix the build.\n'.repeat(100)}I will`, true],
  ['a long passage five times', numbered(40).repeat(5), true],
  ['a long passage four times', numbered(40).repeat(4), false],
  ['a short table of zeros', `const table = [${'0, '.repeat(300)}`, false],
  ['a loop that has ended', `${'again '.repeat(500)}Done.`, false],
  ['lines that are nearly the same', numbered(300), false],
  ['real code', readFileSync(import.meta.filename, 'utf8'), false],
  ['nothing', '', false],
])('%s', (_, text, loops) => {
  expect(endsInLoop(text)).toBe(loops);
});

test.each([
  ['one file, further and further on', 8, (at) => ({ path: 'a.ts', start_line: at * 5 }), true],
  ['the same, but fewer', 7, (at) => ({ path: 'a.ts', start_line: at * 5 }), false],
  ['files with numbers in their names', 20, (at) => ({ path: `part${at}.ts` }), false],
  ['numbers inside a text', 20, (at) => ({ search: `"size": ${at}` }), false],
])('calls for %s', (_, length, input, loops) => {
  const calls = Array.from({ length }, (_unused, at) => ({ name: 'tool', text: JSON.stringify(input(at)) }));
  expect(endsInLikeCalls(calls)).toBe(loops);
});

const LOOP = 'I will fix the build. '.repeat(100);

/** The clock jumps once `text` has come. The call's arguments come after that. */
async function replyWith(provider, text, path) {
  onTestFinished(() => void vi.useRealTimers());
  vi.useFakeTimers({ toFake: ['Date'] });
  const hold = Promise.withResolvers<void>();
  const calls = [{ name: 'read_file', input: { path } }];
  const { turn, run } = await engineRig(provider, [{ text, calls, hold: hold.promise }, { text: 'Done.' }]);
  const ending = run();
  await expect.poll(() => turn.draft.text).toBe(text);
  vi.setSystemTime(Date.now() + PATIENCE_MS + 1);
  hold.resolve();
  return { ending: await ending, replies: turn.replies };
}

test.each(PROVIDERS)('%s: a reply that has been looping for long is stopped', async (provider) => {
  const { ending, replies } = await replyWith(provider, LOOP, 'a.ts');
  expect(ending).toEqual({ kind: 'limit', failure: { code: 'replyLooped' } });
  expect(replies).toMatchObject([{ text: '', calls: [], usage: { requests: 1 } }]);
  expect(replies[0].usage.outputTokens).toBeGreaterThan(300);
});

test('a slow reply may repeat itself for a moment', async () => {
  const { ending, replies } = await replyWith('openai-compatible', 'Thinking.', LOOP);
  expect(ending).toEqual({ kind: 'replied' });
  expect(replies[0].calls).toHaveLength(1);
});
