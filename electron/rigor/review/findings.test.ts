import { expect, test } from 'vitest';
import { openFindings } from './findings.ts';

const remark = (title, more = {}) => ({ version: 'A', severity: 'major', title, detail: '', ...more });
const opinion = (...remarks) => ({ order: [2, 1], remarks });
const earlier = (title, more) => [{ ...remark(title, more), id: 'F1', rounds: 2 }];

test.each([
  ['the same words in another form', remark('Sun is still missing'), earlier('The sun is missing'), 3],
  ['Russian endings', remark('Горизонта нет'), earlier('Нет горизонт'), 3],
  ['other words about one requirement', remark('No disc', { requirement: 2 }), earlier('Sun', { requirement: 2 }), 3],
  ['another subject', remark('The sea is missing'), earlier('The sun is missing'), 1],
  ['what was only minor', remark('The sun is missing'), earlier('The sun is missing', { severity: 'minor' }), 1],
])('rounds are counted over %s', (_name, now, previous, rounds) => {
  expect(openFindings([opinion(now)], 2, previous, false)).toMatchObject([{ rounds }]);
});

test('only faults of the version that stands are open, the worst first, and alike ones of one critic stay apart', () => {
  const remarks = [
    remark('Thin line', { severity: 'minor' }),
    remark('Theirs', { version: 'B' }),
    remark('Thin line', { version: 'both' }),
  ];
  expect(openFindings([opinion(...remarks)], 2, [], false)).toMatchObject([
    { id: 'F1', severity: 'major' },
    { id: 'F2', severity: 'minor' },
  ]);
});

test('a restored version is not cleared by critics that overlook its fault', () => {
  expect(openFindings([opinion(), opinion()], 1, earlier('No sun'), true)).toMatchObject([
    { title: 'No sun', rounds: 3 },
  ]);
});
