import { expect, test } from 'vitest';
import { isBetter, judge } from './verdict.ts';

const error = (message, more = {}) => ({ severity: 'error', file: 'a.ts', message, ...more });
const warning = (message) => error(message, { severity: 'warning' });
const failing = (name) => error('expected 1', { test: name });
const syntax = error('; expected', { fatal: true });
const [A, B, C] = [error('a'), error('b'), error('c')];

function results(builds) {
  return new Map(
    Object.entries(builds).map(([name, diagnostics]) => {
      if (diagnostics === 'blocked') return [name, { state: 'blocked', diagnostics: [] }];
      const failed = diagnostics.some(({ severity }) => severity === 'error');
      return [name, { state: failed ? 'failed' : diagnostics.length > 0 ? 'warnings' : 'passed', diagnostics }];
    }),
  );
}

test.each([
  ['all gone', { own: [A, B] }, { own: [] }, 'fixed', 0],
  ['one gone', { own: [A, B] }, { own: [B] }, 'progress', 0],
  ['one of two equal ones gone', { own: [A, A] }, { own: [A] }, 'progress', 0],
  ['one gone and one added', { own: [A, B] }, { own: [B, C] }, 'progress', 1],
  ['the same', { own: [A] }, { own: [A] }, 'unchanged', 0],
  [
    'moved down, and slower',
    { own: [error('a.ts:1:2 in 5ms', { line: 1 })] },
    { own: [error('a.ts:9:2 in 7ms', { line: 9 })] },
    'unchanged',
    0,
  ],
  [
    'the same test failing in another way',
    { own: [failing('t')] },
    { own: [error('boom', { test: 't' })] },
    'unchanged',
    0,
  ],
  ['one added', { own: [A] }, { own: [A, B] }, 'regressed', 1],
  ['a second equal one added', { own: [A] }, { own: [A, A] }, 'regressed', 1],
  ['one test mended and another broken', { own: [failing('t')] }, { own: [failing('u')] }, 'regressed', 1],
  ['another build broken', { own: [A], other: [] }, { own: [], other: [B] }, 'regressed', 1],
  ['a problem added to a red build', { own: [A], other: [B] }, { own: [], other: [B, C] }, 'regressed', 1],
  ['its own build blocked', { other: [], own: [A] }, { other: [B], own: 'blocked' }, 'regressed', 1],
  ['all hidden behind a new syntax error', { own: [A, B] }, { own: [syntax] }, 'regressed', 1],
  [
    'a blocked build failing once it runs',
    { own: [A], other: 'blocked' },
    { own: [], other: [failing('t')] },
    'fixed',
    0,
  ],
  [
    'problems found behind a syntax error',
    { own: [syntax] },
    { own: [A, error('x', { file: 'c.ts' })] },
    'progress',
    0,
  ],
  [
    'a problem in another file that it edited',
    { own: [syntax] },
    { own: [error('x', { file: 'b.ts' })] },
    'progress',
    1,
  ],
  [
    'a new warning in a task on errors',
    { own: [A], other: [] },
    { own: [warning('w')], other: [warning('v')] },
    'fixed',
    0,
  ],
  ['a warning gone', { own: [warning('w')] }, { own: [] }, 'fixed', 0],
  ['a warning made an error', { own: [warning('w')] }, { own: [A] }, 'regressed', 1],
  [
    'a warning moved to another build',
    { own: [warning('w')], other: [] },
    { own: [], other: [warning('v')] },
    'regressed',
    1,
  ],
])('%s', (_, start, now, verdict, added) => {
  const evidence = { build: 'own', severity: start.own[0].severity, changedPaths: ['a.ts', 'b.ts'], cheats: [] };
  const judgement = judge({ ...evidence, start: results(start), now: results(now) });
  expect([judgement.verdict, judgement.added.length]).toEqual([verdict, added]);
});

test('a cheat comes before green', () => {
  const evidence = {
    build: 'own',
    severity: 'error',
    changedPaths: [],
    start: results({ own: [A] }),
    now: results({ own: [] }),
  };
  expect(judge({ ...evidence, cheats: [{ kind: 'fewerTests', subject: 'own' }] }).verdict).toBe('suspect');
});

test('a build that runs to its end is better than one that stops early, whatever the counts', () => {
  expect(isBetter({ halted: false, problems: 9 }, { halted: true, problems: 1 })).toBe(true);
  expect(isBetter({ halted: true, problems: 1 }, { halted: false, problems: 9 })).toBe(false);
  expect(isBetter({ halted: true, problems: 1 }, { halted: true, problems: 1 })).toBe(false);
});
