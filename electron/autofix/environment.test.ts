import { expect, test } from 'vitest';
import { outsideCause } from './environment.ts';

const causeOf = (message, file?, exit?) => outsideCause({ diagnostics: [{ severity: 'error', message, file }], exit });

test.each([
  'bash: line 1: ruff: command not found',
  'sh: 1: tsc: not found',
  "'tsc' is not recognized as an internal or external command,",
  'Error: listen EADDRINUSE: address already in use :::3000',
  'curl: (6) Could not resolve host: example.invalid',
  'make: gcc: No such file or directory',
])('"%s" is outside the project', (line) => {
  expect(causeOf(`> npm test\n${line}\nfailed`)).toBe(line);
  expect(causeOf(line, 'src/a.ts')).toBeUndefined();
});

test('so is a timeout', () => {
  expect(causeOf('waiting\nTimed out after 1 s.', undefined, { ended: 'timeout' })).toBe('Timed out after 1 s.');
});

test.each(['user not found', 'lookup failed: not found', 'exit 1'])('"%s" is not', (line) => {
  expect(causeOf(line)).toBeUndefined();
});
