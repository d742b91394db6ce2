import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { engineRig } from '#e2e/model/engine-rig.ts';
import { type ChatEvent, NO_USAGE, type ToolCall, type ToolStatus } from '#shared/domain/chat.ts';
import { type ModelChoice, PROVIDERS } from '#shared/domain/models.ts';
import { buildContext } from './context.ts';

const choice: ModelChoice = { provider: 'anthropic', name: 'any' };

const user = (text: string): ChatEvent => ({ type: 'user', turnId: 'turn', text, from: 'user' });
const assistant = (text: string, ...calls: ToolCall[]): ChatEvent => ({
  type: 'assistant',
  text,
  reasoning: 'Not for other models.',
  calls,
  model: 'another/model',
  usage: NO_USAGE,
});
const call = (id: string): ToolCall => ({ id, name: 'read_file', input: {} });
const result = (callId: string, status: ToolStatus, output: string): ChatEvent => ({
  type: 'tool.finished',
  callId,
  status,
  output,
});
const undo = (paths: string[], conflicts: string[] = []): ChatEvent => ({
  type: 'undo.done',
  undone: ['turn'],
  changes: { id: 'undo', files: paths.map((path) => ({ path, kind: 'modified', linesAdded: 1, linesRemoved: 1 })) },
  conflicts,
});

function outline(...history: ChatEvent[]): string[] {
  return buildContext(history, choice).flatMap(({ role, content }) =>
    typeof content === 'string'
      ? content
      : content.map((part) => {
          if (part.type === 'tool-result' && 'value' in part.output) {
            return `${part.toolCallId} ${part.output.type}: ${part.output.value as string}`;
          }
          return `${role}: ${'text' in part ? part.text : part.type}`;
        }),
  );
}

test('a retry adds nothing, unless the model would have nothing to answer', () => {
  expect(outline(user('Fix it'), user(''))).toEqual(['user: Fix it']);
  expect(outline(user('Fix it'), assistant('', call('a')), result('a', 'ok', 'Text'), user('')).at(-1)).toBe(
    'a text: Text',
  );
  expect(outline(user('Fix it'), assistant('Half'), user(''), assistant('Rest'), user('Thanks'))).toEqual([
    'user: Fix it',
    'assistant: Half',
    'user: Continue.',
    'assistant: Rest',
    'user: Thanks',
  ]);
});

test('every call has one result, right after it', () => {
  const reply = assistant('', call('a'), call('b'), call('c'));
  const after = [result('c', 'rejected', 'No.'), user('Go on'), result('a', 'ok', ''), result('stray', 'ok', 'Text')];
  expect(outline(user('Fix it'), reply, ...after).slice(4)).toEqual([
    'a text: (ok, no output)',
    'b error-text: The call was interrupted, and its result is unknown.',
    'c error-text: No.',
    'user: Go on',
  ]);
});

test('an undo is one line before the next message', () => {
  expect(outline(user('Fix it'), assistant('Done'), undo(['a.ts', 'b.ts'], ['c.ts']), user('Again')).at(-1)).toBe(
    "user: [Changes to these files were undone, so read them again before editing: a.ts, b.ts. An undo kept the user's own text in: c.ts.]\n\nAgain",
  );
  expect(outline(undo(Array.from({ length: 500 }, (_, index) => `${index}.ts`)))[0]).toMatch(
    /19\.ts and 480 more\.\]$/,
  );
  expect(outline(undo([]), user('Again'))).toEqual(['user: Again']);
});

const text = fc.oneof(fc.constantFrom('', ' \n', 'half a pair \ud83d'), fc.string());
const anyCall = fc.record(
  {
    id: fc.constantFrom('call_', 'functions.read_file:', 'x'.repeat(80)),
    name: text,
    input: fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.record({ path: text })),
    malformed: text,
  },
  { requiredKeys: ['id', 'name', 'input'] },
);
const step = fc.oneof(
  text.map((said) => [user(said)]),
  fc.array(fc.string(), { maxLength: 2 }).map((paths) => [undo(paths)]),
  fc
    .tuple(text, fc.array(fc.tuple(anyCall, fc.option(text)), { maxLength: 3 }))
    .map(([said, calls]) => ({ said, calls })),
);
const anyLog = fc.array(step, { maxLength: 8, size: 'max' }).map((steps) =>
  steps.flatMap((events, at) => {
    if (Array.isArray(events)) return events;
    const calls = events.calls.map(([made, output], index) => ({
      made: { ...made, id: `${made.id}${at}_${index}` },
      output,
    }));
    return [
      assistant(events.said, ...calls.map(({ made }) => made)),
      ...calls.flatMap(({ made, output }) => (output === null ? [] : result(made.id, 'error', output))),
    ];
  }),
);

test.each(PROVIDERS)('%s accepts any log', async (provider) => {
  const { turn, run } = await engineRig(provider, () => ({ text: 'Fine.' }));
  turn.runOpenCalls = () => Promise.resolve(undefined);
  const accepted = fc.asyncProperty(anyLog, async (log) => {
    turn.events.splice(0, Infinity, ...log);
    expect(await run()).toEqual({ kind: 'replied' });
  });
  await fc.assert(accepted, { numRuns: 40 });
});
