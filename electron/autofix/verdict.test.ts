import { expect, test } from 'vitest';
import { judge } from './verdict.ts';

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
  [
    'a test of the same name in another test file',
    { own: [error('no', { test: 't', file: 'a.test.ts' }), failing('u')] },
    { own: [error('no', { test: 't', file: 'b.test.ts' })] },
    'regressed',
    1,
  ],
  [
    'two tests of one name, of which one now fails in the code under it',
    { own: [error('no', { test: 't', file: 'a.test.ts' }), error('no', { test: 't', file: 'b.test.ts' })] },
    { own: [failing('t'), error('no', { test: 't', file: 'b.test.ts' })] },
    'unchanged',
    0,
  ],
  [
    'the same test failing in another file',
    { own: [failing('t')] },
    { own: [error('boom', { test: 't', file: 'c.ts' })] },
    'unchanged',
    0,
  ],
  ['tests found behind a compile error', { own: [A] }, { own: [failing('t')] }, 'progress', 0],
  ['tests hidden behind a compile error', { own: [failing('t')] }, { own: [A] }, 'regressed', 1],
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
  const judgement = judge({ ...evidence, start: results(start), best: results(start), now: results(now) });
  expect([judgement.verdict, judgement.added.length]).toEqual([verdict, added]);
});

test('a cheat comes before green', () => {
  const evidence = {
    build: 'own',
    severity: 'error',
    changedPaths: [],
    start: results({ own: [A] }),
    best: results({ own: [A] }),
    now: results({ own: [] }),
  };
  expect(judge({ ...evidence, cheats: [{ kind: 'fewerTests', subject: 'own' }] }).verdict).toBe('suspect');
});

const unknown = { severity: 'error', message: 'it broke', fatal: true, unparsed: true };
const otherSyntax = (message) => error(message, { fatal: true });

test.each([
  ['fewer problems', [A, B], [A, B], [B], true],
  ['no fewer than the best', [A, B], [B], [A], false],
  ['running to the end, whatever the count', [syntax], [syntax], [A, B, C], true],
  ['running to the end after unknown output', [unknown], [unknown], [A, B], false],
  ['fewer syntax errors', [syntax, otherSyntax('x')], [syntax, otherSyntax('x')], [syntax], true],
  ['another early stop', [syntax, otherSyntax('x')], [syntax, otherSyntax('x')], [otherSyntax('y')], false],
  ['fewer of those that came to light', [syntax], [A, B], [B], true],
  ['a new one in place of those that came to light', [syntax], [A, B], [C], false],
])('%s as a new best', (_, start, best, now, expected) => {
  const [first, second, third] = [start, best, now].map((own) => results({ own }));
  const evidence = { build: 'own', severity: 'error', changedPaths: ['a.ts'], cheats: [] };
  expect(judge({ ...evidence, start: first, best: second, now: third }).newBest).toBe(expected);
});

test.each([
  ['b.test.js', 'progress'],
  ['a.test.js', 'regressed'],
])('where b.test.js failed to load and other tests passed, a test failing in %s is %s', (file, verdict) => {
  const run = (diagnostic) =>
    new Map([['own', { state: 'failed', diagnostics: [diagnostic], tests: { passed: 2, failed: 1, skipped: 0 } }]]);
  const start = run(error('no module', { file: 'b.test.js', fatal: true }));
  const evidence = { build: 'own', severity: 'error', changedPaths: ['lib.js'], cheats: [], start, best: start };
  expect(judge({ ...evidence, now: run(error('wrong', { file, test: 't' })) }).verdict).toBe(verdict);
});
