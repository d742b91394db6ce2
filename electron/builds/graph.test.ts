import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { planBuilds } from './graph.ts';

const node = (name, more = {}) => ({
  name,
  needs: [],
  manual: false,
  confirmed: true,
  inputs: 'now',
  demanded: false,
  slow: false,
  ...more,
});
const had = (state, inputs = 'now') => ({ result: { inputs, state } });
const runs = (inputs, overtaken) => ({ running: { inputs, overtaken } });
const afterA = (more = {}) => node('b', { needs: ['a'], ...more });
const FREE = { limit: 2, mayStart: true, slowMayStart: true };

test.each([
  ['needs go first', [node('a'), afterA()], {}, 'queued queued', 'a', ''],
  [
    'side by side, up to the limit',
    [node('a', runs('now', false)), node('b'), node('c')],
    {},
    'running queued queued',
    'b',
    '',
  ],
  ['a result is reused', [node('a', had('warnings')), afterA()], {}, 'warnings queued', 'b', ''],
  ['a stale result is not shown', [node('a', had('passed', 'old'))], { mayStart: false }, 'queued', '', ''],
  [
    'a failure blocks down the chain',
    [node('a', had('failed')), afterA(had('passed')), node('c', { needs: ['b'] })],
    {},
    'failed blocked blocked',
    '',
    '',
  ],
  ['a demand reruns', [node('a', { ...had('passed'), demanded: true })], {}, 'queued', 'a', ''],
  ['a stop holds until the files change', [node('a', had('stopped')), afterA()], {}, 'idle idle', '', ''],
  ['manual waits to be asked', [node('a', { manual: true, ...had('failed', 'old') })], {}, 'idle', '', ''],
  ['a need is such a request', [node('a', { manual: true }), afterA()], {}, 'queued queued', 'a', ''],
  ['unconfirmed never runs', [node('a', { confirmed: false, demanded: true }), afterA()], {}, 'idle idle', '', ''],
  ['an overtaken run is cancelled', [node('a', runs('old', true))], {}, 'running', '', 'a'],
  ['unless the files are back as they were', [node('a', runs('now', true))], {}, 'running', '', ''],
  ['slow waits for the quick ones', [node('a', { slow: true }), node('b', had('failed'))], {}, 'queued failed', '', ''],
  ['slow waits for a pause', [node('a', { slow: true })], { slowMayStart: false }, 'queued', '', ''],
  ['slow does not wait for what needs it', [node('a', { slow: true }), afterA()], {}, 'queued queued', 'a', ''],
  [
    'slow does not hold up a verdict',
    [node('a', { slow: true }), node('b', had('failed'))],
    { slowMayStart: 'now' },
    'queued failed',
    'a',
    '',
  ],
])('%s', (_, nodes, conditions, ...expected) => {
  const { states, start, cancel } = planBuilds(nodes, { ...FREE, ...conditions });
  expect([[...states.values()].join(' '), start.join(' '), cancel.join(' ')]).toEqual(expected);
});

test('any graph comes to rest, each build run at most once and only after its needs passed', async () => {
  const specs = fc.array(
    fc.record({ needs: fc.array(fc.nat()), fails: fc.boolean(), slow: fc.boolean(), manual: fc.boolean() }),
  );
  await fc.assert(
    fc.property(specs, (all) => {
      const nodes = all.map(({ needs, slow, manual }, index) =>
        node(`${index}`, { slow, manual, needs: index ? needs.map((need) => `${need % index}`) : [] }),
      );
      for (;;) {
        const { states, start } = planBuilds(nodes, { ...FREE, slowMayStart: 'now' });
        if (start.length === 0) return ![...states.values()].includes('queued');
        for (const name of start) {
          expect(nodes[name].result).toBeUndefined();
          expect(nodes[name].needs.filter((need) => nodes[need].result?.state !== 'passed')).toEqual([]);
          Object.assign(nodes[name], had(all[name].fails ? 'failed' : 'passed'));
        }
      }
    }),
  );
});
