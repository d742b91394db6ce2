import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Attempt } from '#shared/domain/autofix.ts';
import type { Card } from '#shared/domain/cards.ts';
import type { ChangeSet } from '#shared/domain/changes.ts';
import { type ChatEvent, NO_USAGE, type TurnEnding } from '#shared/domain/chat.ts';
import { deriveFeed } from './derive-feed.ts';

const feedOf = (...events: ChatEvent[]) => deriveFeed(events.map((event, index) => ({ index, at: index, event })));
const kindsOf = (...events: ChatEvent[]) => feedOf(...events).items.map(({ kind }) => kind);

const changed = (id: string): ChangeSet => ({
  id,
  files: [{ path: 'a.ts', kind: 'modified', linesAdded: 1, linesRemoved: 1 }],
});
const nothing: ChangeSet = { id: 'none', files: [] };
const user = (text: string): ChatEvent => ({ type: 'user', turnId: 't', text, from: 'user' });
const reply = (text: string, ...ids: string[]): ChatEvent => ({
  type: 'assistant',
  text,
  reasoning: '',
  calls: ids.map((id) => ({ id, name: 'read_file', input: {} })),
  model: 'openai/any',
  usage: NO_USAGE,
});
const ask = (callId: string): ChatEvent => ({
  type: 'approval.requested',
  callId,
  actionId: 'x',
  reason: 'mode',
  rules: [],
});
const end = (ending: TurnEnding, changes = nothing): ChatEvent => ({ type: 'turn.ended', ending, changes });
const undo = (id: string, ...undone: string[]): ChatEvent => ({
  type: 'undo.done',
  undone,
  changes: changed(id),
  conflicts: [],
});
const failed: TurnEnding = { kind: 'failed', failure: { code: 'modelMissing' } };
const judged = (changes: ChangeSet): ChatEvent => {
  const attempt: Attempt = {
    number: 1,
    by: 'model',
    verdict: 'fixed',
    total: 1,
    left: 0,
    added: [],
    cheats: [],
    changes,
  };
  return { type: 'attempt.judged', build: 'types', attempt };
};

describe('tool calls', () => {
  const steps: ChatEvent[] = [
    reply('', 'c'),
    ask('c'),
    { type: 'approval.answered', callId: 'c', answer: 'approve' },
    { type: 'tool.started', callId: 'c' },
    { type: 'tool.finished', callId: 'c', status: 'ok', output: 'text' },
  ];

  test.each([
    [1, 'queued', 0],
    [2, 'asking', 1],
    [3, 'queued', 0],
    [4, 'running', 0],
    [5, 'ok', 0],
  ])('after %i events the one card is %s', (count, state, cards) => {
    const { items, waiting } = feedOf(...steps.slice(0, count));
    expect(items).toMatchObject([{ kind: 'tool', state }]);
    expect(waiting).toHaveLength(cards);
  });

  test.each([
    ['rigor_brief', 'ok', []],
    ['rigor_brief', 'refused', ['tool']],
    ['rigor_read_skill', 'ok', ['tool']],
  ] as const)('%s that ends as %s leaves %j', (name, status, kinds) => {
    const called = { ...reply(''), calls: [{ id: 'c', name, input: {} }] };
    expect(kindsOf(called, { type: 'tool.finished', callId: 'c', status, output: '' })).toEqual(kinds);
  });

  test('a rejected call keeps the reason', () => {
    const answer: ChatEvent = { type: 'approval.answered', callId: 'c', answer: 'reject', reason: 'Not that file' };
    expect(feedOf(reply('', 'c'), ask('c'), answer).items).toMatchObject([
      { state: 'rejected', reason: 'Not that file' },
    ]);
  });

  test('the end of a turn closes its cards and calls', () => {
    const { items, waiting } = feedOf(reply('', 'a', 'b'), ask('a'), end({ kind: 'stopped' }));
    expect(waiting).toEqual([]);
    expect(items).toMatchObject([{ state: 'interrupted' }, { state: 'interrupted' }, { kind: 'ending' }]);
  });
});

describe('cards', () => {
  const open = (card: Card): ChatEvent => ({ type: 'card.opened', callId: 'c', card });
  const plan = open({ kind: 'plan', steps: ['One'] });

  test('one waits until it is answered or its turn ends', () => {
    const answer = { kind: 'start', mode: 'auto' } as const;
    expect(feedOf(reply('', 'c'), plan).waiting).toEqual([plan]);
    expect(feedOf(reply('', 'c'), plan, end({ kind: 'stopped' })).waiting).toEqual([]);
    expect(feedOf(reply('', 'c'), plan, { type: 'card.answered', callId: 'c', answer })).toMatchObject({
      items: [{ opened: { kind: 'plan' }, answer }],
      waiting: [],
    });
  });

  test('a subtask is not the user’s to answer', () => {
    expect(feedOf(reply('', 'c'), open({ kind: 'subtask', chatId: 's', message: 'Go' })).waiting).toEqual([]);
  });
});

test('a new entry leaves the items that it does not concern as they were', () => {
  const entries = [user('Hi'), reply('Yes', 'a'), ask('a')].map((event, index) => ({ index, at: 0, event }));
  const before = deriveFeed(entries.slice(0, -1));
  const { items } = deriveFeed(entries, before);
  expect(items.map((item, row) => item === before.items[row])).toEqual([true, true, false]);
});

describe('turns', () => {
  test('a retry, an empty reply and a turn that changed nothing leave no row', () => {
    expect(kindsOf(user(''), reply(' \n'), end({ kind: 'replied' }))).toEqual([]);
  });

  test('only the last failure can be retried', () => {
    expect(feedOf(user('Hi'), end(failed), user(''), end(failed)).items).toMatchObject([
      {},
      { canRetry: false },
      { canRetry: true },
    ]);
  });

  test('a failure that ended a task is retried by the task', () => {
    const report = { build: 'types', severity: 'error' as const, outcome: 'stuck' as const, attempts: [], kept: [] };
    expect(feedOf(end(failed), { type: 'task.ended', report }).items).toMatchObject([
      { canRetry: false },
      { kind: 'task' },
    ]);
  });

  test('changes are listed once, also when no turn made them', () => {
    expect(kindsOf(end({ kind: 'replied' }, changed('a')), judged(changed('a')))).toEqual(['changes', 'attempt']);
    expect(kindsOf(judged(changed('fixer')))).toEqual(['changes', 'attempt']);
  });
});

describe('undoing', () => {
  const turn = end({ kind: 'replied' }, changed('turn'));
  const history = [undo('u1', 'turn'), undo('r1', 'u1'), undo('u2', 'turn'), undo('r2', 'u2')];

  test.each([0, 1, 2, 3, 4])('after %i of undo and redo by turns', (count) => {
    const [changes, ...rows] = feedOf(turn, ...history.slice(0, count)).items;
    expect(changes).toMatchObject({ undone: count % 2 === 1 });
    expect(rows).toMatchObject(
      rows.map((_, index) => ({ reapplies: index % 2 === 1, undone: index % 2 === 0 && index < count - 1 })),
    );
  });

  test('an undo in which the user’s text won everywhere undid nothing', () => {
    const conflict: ChatEvent = { type: 'undo.done', undone: ['turn'], changes: nothing, conflicts: ['a.ts'] };
    expect(feedOf(turn, conflict).items).toMatchObject([{ undone: false }, { conflicts: ['a.ts'] }]);
  });

  test('its question outlives later turns, and a no is noted', () => {
    const question: ChatEvent = { type: 'undo.requested', requestId: 'q', undone: ['turn'], paths: ['b.ts'] };
    expect(feedOf(question, user('More'), end({ kind: 'replied' })).waiting).toEqual([question]);
    expect(feedOf(question, { type: 'undo.answered', requestId: 'q', undo: false })).toMatchObject({
      items: [{ kind: 'undoDeclined', paths: ['b.ts'] }],
      waiting: [],
    });
  });
});

test('whatever the log, keys are unique and a row keeps its key as the log grows', async () => {
  const event = fc.constantFrom(
    user('Hi'),
    reply('Yes', 'a', 'changes'),
    ask('a'),
    ask('lost'),
    end(failed, changed('a')),
    judged(changed('b')),
    undo('a', 'b'),
    undo('b', 'a'),
  );
  await fc.assert(
    fc.property(fc.array(event), event, (events, next) => {
      const keysOf = (log: ChatEvent[]) => feedOf(...log).items.map(({ key }) => key);
      const [before, after] = [keysOf(events), keysOf([...events, next])];
      expect(new Set(after).size).toBe(after.length);
      expect(after.slice(0, before.length)).toEqual(before);
    }),
  );
});
