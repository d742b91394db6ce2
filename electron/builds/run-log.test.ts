import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { temporaryProject } from '#e2e/support/project.ts';
import { RunLog } from './run-log.ts';

function open() {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const batches: string[] = [];
  return { batches, log: new RunLog(path.join(temporaryProject(), 'run.log'), (data) => batches.push(data)) };
}

test('the tail holds exactly what the batches have passed on, so a window that joins sees each line once', () => {
  const { log, batches } = open();
  log.append('один\r\n');
  vi.advanceTimersByTime(100);
  const burst = 'два\r\n'.repeat(30_000);
  log.append(burst);
  expect([log.tail, batches]).toEqual(['один\r\n', ['один\r\n']]);
  log.close();
  expect([log.tail, batches[1]]).toEqual([`один\r\n${burst}`, burst]);
});

test('a flood is thinned for the window, ends with its last line, and is whole on disk', () => {
  const { log, batches } = open();
  const lines = Array.from({ length: 400_000 }, (_, index) => `line ${index}\r\n`);
  for (const [index, line] of lines.entries()) {
    log.append(line);
    if (index % 40_000 === 0) vi.advanceTimersByTime(40);
  }
  log.close();
  expect(batches.join('').length).toBeLessThan(400_000);
  expect(batches.at(-1)).toMatch(/^…\r\nline \d+\r\n[^]*line 399999\r\n$/);
  expect(log.tail).toMatch(/^…\r\nline \d+\r\n[^]*line 399999\r\n$/);
  expect(readFileSync(log.file, 'utf8') === lines.join('')).toBe(true);
});
