import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ExitMarker } from './exit-marker.ts';

const noise = fc.array(fc.constantFrom('a', 'я\r\n', '\x1b', '\x1b[0m', '\x1b]777;', '\x1b]777;FFFF;0\x07', '\x07'));

test('takes out the marker and nothing else, wherever the chunks are cut', async () => {
  await fc.assert(
    fc.property(noise, noise, fc.nat(255), fc.array(fc.integer({ min: 1, max: 40 })), (head, tail, status, sizes) => {
      const marker = new ExitMarker();
      let rest = `${head.join('')}\x1b]777;${marker.nonce};${status}\x07${tail.join('')}`;
      let shown = '';
      for (const size of [...sizes, Infinity]) {
        shown += marker.filter(rest.slice(0, size));
        rest = rest.slice(size);
      }
      expect([shown, marker.status]).toEqual([[...head, ...tail].join(''), status]);
    }),
    { numRuns: 500 },
  );
});

test('holds back only what may begin the marker, and gives it up at the end', () => {
  const marker = new ExitMarker();
  expect(marker.filter('Name? \x1b[1m')).toBe('Name? \x1b[1m');
  expect(marker.filter('text\x1b]7')).toBe('text');
  expect(marker.flush()).toBe('\x1b]7');
  expect(marker.status).toBeUndefined();
});
