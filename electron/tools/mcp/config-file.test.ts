import { readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { temporaryProject } from '#e2e/support/project.ts';
import { changeServer, parseServers } from './config-file.ts';
import { expandEntry, parseEntry, targetOf } from './entry.ts';
import { secretMask } from './secrets.ts';
import { offeredSchema, toolName } from './tool-spec.ts';

const expanded = (written, env) => expandEntry('s', parseEntry('s', written), env);

test('each kind of entry is read, and a faulty one leaves the others', async () => {
  const text = `{ // ours
    "mcpServers": {
      "local": {"command": "npx", "args": ["-y", 3000], "env": {"DEBUG": true}},
      "web": {"type": "http", "url": "https://a.test"},
      "alias": {"type": "streamable-http", "url": "https://a.test"},
      "bare": {"url": "https://a.test", "disabled": true},
      "old": {"type": "sse", "url": "https://a.test"},
      "empty": {}, "args": {"command": "x", "args": "-y"}, "kind": {"type": "ws", "url": "ws://a.test"},
    }}`;
  expect(await parseServers(text, '.mcp.json')).toMatchObject([
    { entry: { type: 'stdio', args: ['-y', '3000'], env: { DEBUG: 'true' } }, disabled: false },
    { entry: { type: 'http' } },
    { entry: { type: 'http' } },
    { entry: { type: 'http' }, disabled: true },
    { entry: { type: 'sse' } },
    { failure: { code: 'mcpEntryIncomplete' } },
    { failure: { params: { name: 'args', field: 'args' } } },
    { failure: { params: { name: 'kind', field: 'type' } } },
  ]);
  expect(expanded({ type: 'sse', url: 'x' }, {}).warnings).toMatchObject([{ code: 'mcpSseDeprecated' }]);
});

test.each([
  ['{\n"mcpServers": {\n"a": }}', /line 3/],
  ['{"servers": {}}', /mcpServers/],
  ['[]', /mcpServers/],
  [undefined, /as text/],
])('the file %j is refused with its cause', async (text, cause) => {
  await expect(parseServers(text, '.mcp.json')).rejects.toThrow(cause);
});

test('a file that is nested without end is refused, and unclosed variables stay as written', async () => {
  await expect(parseServers('['.repeat(100_000), '.mcp.json')).rejects.toThrow(/mcpServers/);
  const unclosed = '${A:-'.repeat(200_000);
  expect(expanded({ command: `\${A \${A}${unclosed}` }, { A: 'a' }).entry.command).toBe(`\${A a${unclosed}`);
});

test('variables expand in all five fields, once, and only in braces', () => {
  const env = { A: 'a', EMPTY: '', NESTED: '${A}$&' };
  const local = expanded(
    {
      command: '${A}',
      args: ['$A', '${B:-b}', '${EMPTY:-e}', '${NESTED}', '${B}', '${constructor}'],
      env: { K: '${A}${EMPTY}' },
    },
    env,
  );
  expect(local.entry).toMatchObject({
    command: 'a',
    args: ['$A', 'b', 'e', '${A}$&', '${B}', '${constructor}'],
    env: { K: 'a' },
  });
  expect(local.warnings.map(({ params }) => params?.variable)).toEqual(['${B}', '${constructor}']);
  const remote = expanded({ url: '${BASE:-https://a.test}/${A}', headers: { H: 'x ${A:-}' } }, env);
  expect(remote).toMatchObject({ entry: { url: 'https://a.test/a', headers: { H: 'x a' } }, warnings: [] });
});

test('values are neither shown nor repeated, while ordinary words stay readable', () => {
  const written = {
    url: 'https://me:pw@a.test/?k=${KEY}',
    headers: { Authorization: 'Bearer abc123', Mode: 'production' },
  };
  expect(targetOf(parseEntry('s', written))).toEqual({
    transport: 'http',
    text: 'https://…@a.test/?k=${KEY}',
    sets: ['Authorization', 'Mode'],
    reads: ['KEY'],
  });
  const mask = secretMask(expanded(written, { KEY: 'k/e y' }));
  expect(mask('abc123 in production, k%2Fe%20y')).toBe('[hidden] in production, [hidden]');
});

test("changes to the user's file keep the rest, and never touch a broken one", async () => {
  const file = path.join(temporaryProject(), 'data', 'mcp.json');
  const entry = parseEntry('s', { command: 'x' });
  await Promise.all([changeServer(file, 'a', entry), changeServer(file, 'b', entry)]);
  expect(statSync(file).mode & 0o777).toBe(process.platform === 'win32' ? 0o666 : 0o600);
  await expect(changeServer(file, 'a', entry)).rejects.toThrow('already have');
  writeFileSync(file, `// mine\n${readFileSync(file, 'utf8')}`);
  await changeServer(file, 'a', undefined);
  expect(readFileSync(file, 'utf8')).toContain('// mine');
  expect(await parseServers(readFileSync(file, 'utf8'), file)).toMatchObject([{ name: 'b', entry }]);
  writeFileSync(file, '{"mcpServers": {');
  await expect(changeServer(file, 'c', entry)).rejects.toThrow('not valid JSON');
  expect(readFileSync(file, 'utf8')).toBe('{"mcpServers": {');
});

test('tool names suit every provider, and no two tools share one', async () => {
  const name = fc.string({ unit: fc.constantFrom('a', '_', '__', '.', 'я', 'x'.repeat(30)), maxLength: 3 });
  await fc.assert(
    fc.property(
      fc.uniqueArray(fc.tuple(name, name), { selector: (pair) => pair.join('|'), minLength: 60 }),
      (pairs) => {
        const names = pairs.map(([server, tool]) => toolName(server, tool));
        expect(names.filter((made) => !/^[a-z][\w-]{0,63}$/.test(made))).toEqual([]);
        expect(new Set(names).size).toBe(pairs.length);
      },
    ),
  );
});

test('a schema is a plain object at its top', () => {
  expect(offeredSchema({ $schema: 'x', type: 'object' })).toEqual({ type: 'object', properties: {} });
  const oneOf = [
    { properties: { by: { const: 'id' }, id: { type: 'number' } } },
    { properties: { by: { const: 'name' } } },
  ];
  expect(offeredSchema({ oneOf })).toEqual({
    type: 'object',
    properties: { by: { anyOf: [{ const: 'id' }, { const: 'name' }] }, id: { type: 'number' } },
  });
});
