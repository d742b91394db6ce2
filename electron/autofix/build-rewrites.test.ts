import { expect, test } from 'vitest';
import { differsInLayoutOnly } from '../workspace/merge.ts';
import { rewritesSources } from './build-rewrites.ts';

test.each(['eslint . --fix', 'prettier -w src', 'cargo fmt && cargo build', 'ruff format .', 'go generate ./...'])(
  '%s rewrites sources',
  (command) => expect(rewritesSources(command)).toBe(true),
);

test.each([
  'tsc',
  'cargo fmt --check',
  'black --diff .',
  'eslint --format json .',
  'eslint --fix-dry-run',
  'npm test -w web',
])('%s does not', (command) => expect(rewritesSources(command)).toBe(false));

test('layout is spaces, semicolons, quotes and trailing commas', () => {
  expect(differsInLayoutOnly("f('a',b)", 'f(\r\n  "a",\r\n  b,\r\n);')).toBe(true);
  expect(differsInLayoutOnly('f(a, b)', 'f(a, b) // mine')).toBe(false);
});
