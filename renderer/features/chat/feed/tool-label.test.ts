import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { currentWords } from '../../../i18n/words.ts';
import { describeCall, parametersOf } from './tool-label.ts';

function lineOf(name: string, input: unknown): string {
  const { label, subject } = describeCall({ id: 'c', name, input }, currentWords());
  return `${label} ${subject}`.trim();
}

test.each([
  ['read_file', { path: 'a.ts', start_line: 3, end_line: 9 }, 'Read a.ts:3–9'],
  ['read_file', { path: 'a.ts', start_line: null }, 'Read a.ts'],
  ['search_files', { pattern: 'total', path: null, glob: '*.ts' }, 'Search total · *.ts'],
  ['run_builds', { builds: '["types","lint"]' }, 'Run builds types, lint'],
  ['switch_mode', { mode: 'full' }, 'Switch mode Full'],
  ['mcp__my_notes__add__one', {}, 'my_notes add__one'],
  ['mcp_0123456789_my_notes__add', {}, 'my_notes add'],
  ['constructor', { depth: {}, query: 'why' }, 'constructor why'],
])('%s with %j reads %j', (name, input, line) => {
  expect(lineOf(name, input)).toBe(line);
});

test('any input gives text', async () => {
  const name = fc.constantFrom('read_file', 'run_builds', 'switch_mode', 'browser_action', 'unknown');
  const key = fc.constantFrom('path', 'start_line', 'builds', 'mode', 'action');
  await fc.assert(
    fc.property(name, fc.oneof(fc.jsonValue(), fc.dictionary(key, fc.jsonValue())), (tool, input) => {
      expect(lineOf(tool, input)).not.toContain('[object Object]');
      for (const [, value] of parametersOf({ id: 'c', name: tool, input })) expect(value).toBeTypeOf('string');
    }),
  );
});
