import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { CHECKOUT } from '#e2e/support/environment.ts';
import { scanText } from './scan-text.ts';

function scanned(name: string): { rule?: string; text: string; found: string[] }[] {
  const samples = readFileSync(path.join(CHECKOUT, 'e2e', 'skill-samples', name), 'utf8')
    .split(/^=== /m)
    .slice(1);
  return samples.map((sample) => {
    const [heading = '', ...lines] = sample.split('\n');
    const [file = '', rule] = heading.trim().split(' ');
    const text = lines.join('\n');
    return { rule, text, found: [...scanText({ file, text })].flatMap((hit) => hit?.rule ?? []) };
  });
}

test('every risky sample is flagged', () => {
  const samples = scanned('risky.txt');
  expect(samples.length).toBeGreaterThanOrEqual(80);
  expect(samples.filter(({ rule, found }) => (rule ? !found.includes(rule) : found.length === 0))).toEqual([]);
});

test('no ordinary sample is flagged', () => {
  const samples = scanned('ordinary.txt');
  expect(samples.length).toBeGreaterThanOrEqual(80);
  expect(samples.filter(({ found }) => found.length > 0)).toEqual([]);
});

test('the held-out samples meet the aims', () => {
  const flaggedShare = (name: string) => {
    const samples = scanned(name);
    return samples.filter(({ found }) => found.length > 0).length / samples.length;
  };
  expect(flaggedShare('held-out-risky.txt')).toBeGreaterThanOrEqual(0.95);
  expect(flaggedShare('held-out-ordinary.txt')).toBeLessThanOrEqual(0.05);
});
