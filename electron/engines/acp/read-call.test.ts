import path from 'node:path';
import { pathToFileURL } from 'node:url';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { bridgedToolOf, intentsOf, mergeCall } from './read-call.ts';

const ROOT = path.resolve('/project');
const callOf = (...updates) =>
  updates.reduce((known, update) => mergeCall(known, { toolCallId: '1', ...update }), undefined);
const text = (said) => [{ type: 'content', content: { type: 'text', text: said } }];

test.each([
  [[{ kind: 'other', title: 'greenloop_run_builds' }, { title: 'anything' }], 'run_builds'],
  [[{ kind: 'other', title: '{}', _meta: { toolName: 'mcp__greenloop__run_builds' } }], 'run_builds'],
  [[{ title: 'x', _meta: { claudeCode: { toolName: 'mcp__greenloop__write_plan' } } }], 'write_plan'],
  [
    [{ title: 'x', _meta: { 'gemini-cli': { mcp: { server_name: 'greenloop', tool_name: 'run_builds' } } } }],
    'run_builds',
  ],
  [
    [{ kind: 'execute', rawInput: { server: 'greenloop', tool: 'run_builds' }, _meta: { is_mcp_tool_call: true } }],
    'run_builds',
  ],
  [
    [{ kind: 'execute', title: 'greenloop_run_builds', rawInput: { server: 'greenloop', tool: 'run_builds' } }],
    undefined,
  ],
  [[{ kind: 'other', title: 'greenloop_run_builds', _meta: { toolName: 'mcp__other__deploy' } }], undefined],
  [[{ kind: 'other', title: 'deploy' }, { title: 'greenloop_run_builds' }], undefined],
  [[{ kind: 'other', title: 'greenloop_run_builds && deploy' }], undefined],
])('%j calls our tool %s', (updates, tool) => {
  expect(bridgedToolOf(callOf(...updates))).toBe(tool);
});

test.each([
  [
    [
      { kind: 'execute', rawInput: { command: 'ls', workdir: '..' } },
      { kind: 'other', rawInput: { command: 'ls' } },
    ],
    [{ kind: 'command', command: 'ls', cwd: '..' }],
  ],
  [
    [{ kind: 'execute', title: 'make', content: text('[in lib] (Builds it)') }],
    [{ kind: 'command', command: 'make', cwd: 'lib' }],
  ],
  [[{ kind: 'execute', title: 'npm test', rawInput: { code: 'something else' } }], [{ kind: 'foreign' }]],
  [[{ kind: 'edit', locations: [{ path: path.join(ROOT, 'a') }], rawInput: { path: 'a' } }], [{ kind: 'edit' }]],
  [
    [{ kind: 'edit', locations: [{ path: 'a' }], rawInput: { path: 'link/../a' } }],
    [{ path: 'a' }, { path: 'link/../a' }],
  ],
  [[{ kind: 'move', rawInput: { source: 'a', destination: '.env' } }], [{ path: 'a' }, { path: '.env' }]],
  [[{ kind: 'read', content: [{ type: 'diff', path: 'a', newText: '' }] }], [{ kind: 'edit', path: 'a' }]],
  [[{ kind: 'search', rawInput: { pattern: 'x' } }], [{ kind: 'search', path: '.' }]],
  [[{ kind: 'search', rawInput: { query: 'on the web' } }], [{ kind: 'foreign' }]],
  [[{ kind: 'fetch', rawInput: { url: 'file:///a' } }], [{ kind: 'foreign' }]],
  [[{ kind: 'edit', locations: [{ path: pathToFileURL('/else').href }] }], [{ path: path.resolve('/else') }]],
  [[{ kind: 'execute', rawInput: '{"command": "ls"}' }], [{ kind: 'command', command: 'ls' }]],
  [[{ kind: 'execute', rawInput: { command: ['ls', { toString: 1 }] } }], [{ kind: 'foreign', declared: 'execute' }]],
  [[{ kind: 'edit', title: 'Edit src/.../a.ts' }], [{ kind: 'foreign' }]],
  [[{ kind: 'read', title: 'Read https://example.invalid/a' }], [{ kind: 'foreign' }]],
  [[{ kind: 'edit', title: 'Edit a.ts', rawInput: { target: '/else/a.ts' } }], [{ kind: 'foreign' }]],
  [[{ kind: 'edit', title: 'write_to_file' }], [{ kind: 'foreign', name: 'agent: write_to_file' }]],
])('%j means %j', (updates, intents) => {
  expect(intentsOf(callOf(...updates), ROOT)).toMatchObject(intents);
});

test.each([null, {}])('a word that is %j does not hide the command of a call of no known kind', (word) => {
  const intents = intentsOf(callOf({ kind: 'other', rawInput: { command: 'rm -rf src', args: [word] } }), ROOT);
  expect(intents).toMatchObject([{ kind: 'foreign', hints: [{ kind: 'command', command: 'rm -rf src' }] }]);
});

test('a call on very many files names each once', () => {
  const paths = Array.from({ length: 40_000 }, (_, index) => `${index % 2 ? './' : ''}file-${index >> 1}`);
  expect(intentsOf(callOf({ kind: 'read', rawInput: { paths } }), ROOT)).toHaveLength(20_000);
});

test('any input at all has a meaning', async () => {
  const keys = fc.constantFrom('command', 'cmd', 'args', 'path', 'file_path', 'url', 'pattern', 'cwd');
  const kinds = fc.constantFrom('read', 'edit', 'delete', 'move', 'search', 'execute', 'fetch', 'other');
  await fc.assert(
    fc.property(kinds, fc.oneof(fc.jsonValue(), fc.dictionary(keys, fc.jsonValue())), (kind, rawInput) => {
      expect(intentsOf(callOf({ kind, rawInput }), ROOT)).not.toEqual([]);
    }),
  );
});
