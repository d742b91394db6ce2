import { describe, expect, test } from 'vitest';
import { MODES, type Mode, type Rule } from '#shared/domain/approval.ts';
import type { Action, CommandAction, JudgedPath } from './action.ts';
import { decide, type GateRequest } from './gate.ts';

const root: JudgedPath = { absolute: '/p', relative: '', protected: false };
const inside: JudgedPath = { absolute: '/p/a', relative: 'a', protected: false };
const guarded: JudgedPath = { absolute: '/p/.env', relative: '.env', protected: true };
const outside: JudgedPath = { absolute: '/a', protected: false };

function command(text: string, more: Partial<CommandAction> = {}): Action {
  const parts = [{ words: text.split(' '), plain: true, cwd: '.' }];
  return { kind: 'command', command: text, cwd: root, parts, destructive: false, paths: [], ...more };
}

const RULES: Rule[] = [
  { kind: 'command', prefix: 'cat' },
  { kind: 'tool', name: 'other' },
  { kind: 'host', host: 'a.test' },
];
const judge = (action: Action, mode: Mode, more: Partial<GateRequest> = {}) =>
  decide({
    tool: 'tool',
    action,
    mode,
    rules: RULES,
    gates: [],
    buildCommands: [{ command: 'npm test', cwd: '.' }],
    ...more,
  });

/** The columns are manual, auto, full, unrestricted and plan. */
const TABLE: [string, Action, string][] = [
  ['no action', { kind: 'none' }, 'allow allow allow allow allow'],
  ['a read', { kind: 'read', path: inside }, 'ask allow allow allow allow'],
  ['a read outside', { kind: 'read', path: outside }, 'ask ask ask allow ask'],
  ['a protected read', { kind: 'read', path: guarded }, 'ask ask ask allow ask'],
  ['an edit', { kind: 'write', path: inside }, 'ask allow allow allow refuse'],
  ['an edit outside', { kind: 'write', path: outside }, 'ask ask ask allow refuse'],
  ['a protected edit', { kind: 'write', path: guarded }, 'ask ask ask allow refuse'],
  ['a new ignore rule', { kind: 'write', path: inside, addsIgnoreRule: true }, 'ask ask ask ask refuse'],
  ['a page', { kind: 'host', host: 'b.test' }, 'ask ask allow allow ask'],
  ['a page on an allowed host', { kind: 'host', host: 'a.test' }, 'ask allow allow allow allow'],
  ['another port of that host', { kind: 'host', host: 'a.test:8080' }, 'ask ask allow allow ask'],
  ['a subdomain of it', { kind: 'host', host: 'x.a.test' }, 'ask ask allow allow ask'],
  ['an MCP tool', { kind: 'foreign' }, 'ask ask allow allow ask'],
  ['running the builds', { kind: 'builds' }, 'ask allow allow allow ask'],
  ['a switch to Manual', { kind: 'mode', mode: 'manual' }, 'allow allow allow allow refuse'],
  ['a switch to Plan', { kind: 'mode', mode: 'plan' }, 'ask allow allow allow allow'],
  ['a switch to Full', { kind: 'mode', mode: 'full' }, 'ask ask allow allow refuse'],
  ['a switch to Unrestricted', { kind: 'mode', mode: 'unrestricted' }, 'ask ask ask allow refuse'],
  ['a command', command('ls'), 'ask ask allow allow ask'],
  ['an allowed command', command('cat a'), 'ask allow allow allow ask'],
  ['a build', command('npm test'), 'ask allow allow allow ask'],
  ['a build that cannot be parsed', command('npm test', { parts: undefined }), 'ask allow allow allow ask'],
  ['a build that cleans up first', command('npm test', { destructive: true }), 'ask allow allow allow ask'],
  ['an unparsable command', command('cat a', { parts: undefined }), 'ask ask ask allow ask'],
  ['a command that runs outside', command('cat a', { cwd: outside }), 'ask ask ask allow ask'],
  ['a command that reads outside', command('cat a', { paths: [outside] }), 'ask ask ask allow ask'],
  ['a command that reads a secret', command('cat a', { paths: [guarded] }), 'ask ask ask allow ask'],
  [
    'a command that writes outside',
    command('cat a', { paths: [outside], writes: [outside] }),
    'ask ask ask allow refuse',
  ],
  ['a command that adds an ignore rule', command('cat a', { addsIgnoreRule: true }), 'ask ask ask ask ask'],
  ['a destructive command', command('cat a', { destructive: true }), 'ask ask ask allow refuse'],
];

describe.each(TABLE)('%s', (_, action, row) => {
  test('is decided by the mode', () => {
    expect(MODES.map((mode) => judge(action, mode).kind).join(' ')).toBe(row);
  });

  test("is refused by a chat's gate in every mode", () => {
    const gates = [() => undefined, () => 'Write the brief first.'];
    for (const mode of MODES)
      expect(judge(action, mode, { gates })).toEqual({ kind: 'refuse', message: 'Write the brief first.' });
  });

  test('offers rules exactly when saving them ends the question', () => {
    const broad: Rule[] = [...RULES, { kind: 'tool', name: 'tool' }, { kind: 'command', prefix: 'ls' }];
    const asking = MODES.flatMap((mode) => {
      const decision = judge(action, mode);
      return decision.kind === 'ask' ? [{ mode, offered: decision.rules }] : [];
    });
    expect(
      asking.map(({ mode, offered }) => judge(action, mode, { rules: offered.length ? offered : broad }).kind),
    ).toEqual(asking.map(({ offered }) => (offered.length ? 'allow' : 'ask')));
  });
});

test.each<[Action, Mode, string]>([
  [{ kind: 'read', path: inside }, 'manual', 'mode'],
  [{ kind: 'read', path: outside }, 'manual', 'outsideProject'],
  [{ kind: 'write', path: guarded }, 'auto', 'protectedFile'],
  [{ kind: 'write', path: inside, addsIgnoreRule: true }, 'unrestricted', 'protectedFile'],
  [command('ls'), 'auto', 'notAllowed'],
  [command('ls'), 'plan', 'mode'],
  [command('ls', { destructive: true }), 'full', 'destructive'],
  [command('ls', { parts: undefined }), 'full', 'unparsable'],
])('names its reason %#', (action, mode, reason) => {
  expect(judge(action, mode)).toMatchObject({ kind: 'ask', reason });
});

test('a tool rule never covers commands', () => {
  expect(judge(command('ls'), 'auto', { rules: [{ kind: 'tool', name: 'tool' }] }).kind).toBe('ask');
});
