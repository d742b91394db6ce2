import { execFileSync } from 'node:child_process';
import { symlinkSync, truncateSync } from 'node:fs';
import path from 'node:path';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { toolBench } from '#e2e/support/tool-bench.ts';
import { applyDiff } from './apply-diff.ts';
import { attemptCompletion } from './attempt-completion.ts';
import { executeCommand } from './execute-command.ts';
import { readFile } from './read-file.ts';
import { searchFiles } from './search-files.ts';
import { standardTools } from './standard-tools.ts';
import type { CommandRequest, CommandResult } from './tool.ts';
import { writeToFile } from './write-to-file.ts';

test('the tools keep their public names and parameters, in few bytes', () => {
  const schemas = standardTools.map(({ name, description, input }) => {
    const { $schema: _, ...parameters } = z.toJSONSchema(input, { io: 'input' });
    return { name, description, parameters };
  });
  const signatures = schemas.map(({ name, parameters: { properties = {}, required = [] } }) =>
    [name, ...Object.keys(properties).map((key) => (required.includes(key) ? key : `${key}?`))].join(' '),
  );
  expect(signatures).toEqual([
    'read_file path start_line? end_line?',
    'search_files pattern path? glob?',
    'list_files path? recursive?',
    'apply_diff path edits',
    'write_to_file path content',
    'execute_command command cwd? timeout_seconds?',
    'attempt_completion result blocked?',
  ]);
  expect(JSON.stringify(schemas).length).toBeLessThan(2600);
});

test('optional parameters may be null or quoted', () => {
  expect(readFile.input.parse({ path: 'a', start_line: '2', end_line: null })).toEqual({ path: 'a', start_line: 2 });
  expect(attemptCompletion.input.parse({ result: 'x', blocked: 'false' })).toEqual({ result: 'x', blocked: false });
  expect(searchFiles.input.parse({ pattern: 'x', path: '2024', glob: '' })).toEqual({ pattern: 'x', path: '2024' });
  expect(readFile.input.safeParse({ path: 'a', start_line: 'top' }).success).toBe(false);
});

describe.each([
  { tool: readFile, rest: {} },
  { tool: applyDiff, rest: { edits: [{ search: 'a', replace: 'b' }] } },
  { tool: writeToFile, rest: { content: 'b' } },
])('$tool.name', ({ tool, rest }) => {
  test.each([
    ['src', 'is a folder'],
    ['', 'is a folder'],
    ['image.png', 'binary'],
    ['a\0b', 'control character'],
    ['x/'.repeat(3000), 'at most 4096'],
  ])('explains bad path %#', async (file, message) => {
    const bench = toolBench({ 'src/a': 'a', 'image.png': Buffer.of(0x89, 0, 0, 1, 2) });
    expect(await bench.mistake(tool, { path: file, ...rest })).toContain(message);
  });

  test.skipIf(process.platform === 'win32').each([
    ['huge', 'too large: 1024 MB'],
    ['pipe', 'not a regular file'],
    ['loop', 'cycle'],
    ['huge/a', 'is a file, not a folder'],
    ['x'.repeat(300), 'too long'],
  ])('explains odd file %#', async (file, message) => {
    const bench = toolBench({ huge: '' });
    truncateSync(path.join(bench.root, 'huge'), 1024 ** 3);
    execFileSync('mkfifo', [path.join(bench.root, 'pipe')]);
    symlinkSync('loop', path.join(bench.root, 'loop'));
    expect(await bench.mistake(tool, { path: file, ...rest })).toContain(message);
  });
});

describe('read_file', () => {
  test('numbers the lines of a file in any encoding', async () => {
    const bench = toolBench({ a: iconv.encode('один\r\n\r\nтри\r\n', 'utf-16le', { addBOM: true }), empty: '' });
    expect((await bench.call(readFile, { path: 'a' })).output).toBe('1 | один\n2 | \n3 | три');
    expect((await bench.call(readFile, { path: 'a', start_line: 3, end_line: 99 })).output).toBe(
      '3 | три\n[Lines 3-3 of 3.]',
    );
    expect((await bench.call(readFile, { path: 'empty' })).output).toBe('empty is empty.');
    expect(await bench.mistake(readFile, { path: 'a', start_line: 4 })).toContain('the last line is 3');
    expect(await bench.mistake(readFile, { path: 'a', start_line: 3, end_line: 2 })).toContain('before start_line');
    expect(await bench.mistake(readFile, { path: 'b' })).toContain('does not exist');
    expect(await bench.mistake(readFile, { path: 'my/project/a' })).toBe(
      'my/project/a does not exist. Did you mean a?',
    );
    expect(await bench.mistake(readFile, { path: 'project/b' })).not.toContain('Did you mean');
    expect(await bench.mistake(readFile, { path: 'build.log' })).toContain("only a title for a build's output");
  });

  test('cuts a long file where the next read can go on, and a long line too', async () => {
    const bench = toolBench({ long: 'some text\n'.repeat(50_000), wide: 'x'.repeat(5_000_000) });
    const { output } = await bench.call(readFile, { path: 'long' });
    const [, last, next] = /(\d+) \| some text\n\[Cut: .* start_line (\d+)\.\]$/.exec(output) ?? [];
    expect(Number(next)).toBe(Number(last) + 1);
    expect(output.length).toBeLessThan(25_000);
    expect((await bench.call(readFile, { path: 'wide' })).output).toMatch(/^1 \| x{2000} \[cut: 4998000 more/);
    expect(
      (await bench.mistake(applyDiff, { path: 'wide', edits: [{ search: 'xxy', replace: '' }] })).length,
    ).toBeLessThan(3000);
  });
});

describe('execute_command', () => {
  function benchEnding(result: Partial<CommandResult>) {
    const requests: CommandRequest[] = [];
    const runCommand = (request: CommandRequest) => {
      requests.push(request);
      return Promise.resolve({ exitCode: 0, timedOut: false, durationMs: 5, output: 'text\n', ...result });
    };
    return { ...toolBench({ 'src/a': '' }, { runCommand }), requests };
  }

  test('runs in the root for two minutes, unless told otherwise', async () => {
    const { call, requests, root } = benchEnding({});
    await call(executeCommand, { command: 'ls', cwd: null, timeout_seconds: null });
    await call(executeCommand, { command: 'ls', cwd: 'src', timeout_seconds: 1e12 });
    expect(requests).toEqual([
      { command: 'ls', cwd: root, timeoutMs: 120_000 },
      { command: 'ls', cwd: path.join(root, 'src'), timeoutMs: 3_600_000 },
    ]);
  });

  test.each([
    [{ exitCode: 0 }, false, /^Exit code 0\.\ntext$/],
    [{ exitCode: 2 }, true, /^Exit code 2/],
    [{ exitCode: null }, true, /^Stopped/],
    [{ exitCode: null, timedOut: true }, true, /^Timed out after 120 s/],
  ])('reports %j', async (ending, failed, output) => {
    const result = await benchEnding(ending).call(executeCommand, { command: 'ls' });
    expect(result).toMatchObject({ failed, card: { kind: 'command', exitCode: ending.exitCode, durationMs: 5 } });
    expect(result.output).toMatch(output);
  });

  test.each([
    [{ command: ' ' }, 'empty'],
    [{ command: 'a\0' }, 'NUL'],
    [{ command: 'a'.repeat(200_000) }, 'at most'],
    [{ command: 'ls', cwd: 'gone' }, 'does not exist'],
    [{ command: 'ls', cwd: 'src/a' }, 'must be a folder'],
  ])('explains bad call %#', async (input, message) => {
    expect(await benchEnding({}).mistake(executeCommand, input)).toContain(message);
  });
});
