import { DatabaseSync } from 'node:sqlite';
import { expect, test, vi } from 'vitest';
import { writeFiles } from '#e2e/support/folders.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { CheckpointStore } from '../checkpoints/checkpoint-store.ts';
import { contentHash } from '../platform/content-hash.ts';
import { LEDGER_SCHEMA, LEDGER_SCHEMA_V2, Ledger } from '../workspace/ledger.ts';
import { differsInLayoutOnly } from '../workspace/merge.ts';
import { Workspace } from '../workspace/workspace.ts';
import { adoptRewrite, rewritesSources } from './build-rewrites.ts';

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

test('a save that lands while a rewrite is being adopted does not join the task', async () => {
  const root = temporaryProject();
  const db = new DatabaseSync(':memory:');
  db.exec(LEDGER_SCHEMA + LEDGER_SCHEMA_V2);
  const checkpoints = new CheckpointStore({ root, storeFolder: `${root}-store`, dataFolder: `${root}-store` });
  const workspace = new Workspace({ root, ledger: new Ledger(db), checkpoints, attribute: () => 'unknown' });
  const [before, after] = ['f( 1 )', 'f(1)'].map((text) => contentHash(Buffer.from(text)));
  const edit = { file: 'a.ts', content: Buffer.from('f( 1 )'), expectedHash: null };
  await workspace.write({ author: 'agent', changeSet: 'task' }, edit);
  writeFiles(root, { 'a.ts': 'f(1)' });
  const observe = workspace.observe.bind(workspace);
  vi.spyOn(workspace, 'observe').mockImplementation((writer) =>
    observe(writer, async () => writeFiles(root, { 'a.ts': 'f(1) // mine' })),
  );

  const change = { path: 'a.ts', before, after, author: 'unknown' as const, changedAt: 0 };
  await adoptRewrite({ workspace, builds: { statuses: [] } } as never, change, ['task']);
  const written = workspace.ledger.byPath(['task']).get('a.ts');
  expect(written?.map((entry) => entry.after)).toEqual([before, after]);
});
