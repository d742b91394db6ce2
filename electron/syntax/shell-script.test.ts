import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { temporaryProject } from '#e2e/support/project.ts';
import { parseShellScript, type ShellScript, type SimpleCommand } from './shell-script.ts';

const SHELLS = ['/bin/sh', '/bin/bash'].filter((shell) => existsSync(shell));

function commandsOf(script: ShellScript): SimpleCommand[] {
  return script.kind === 'command'
    ? [script, ...script.substitutions.flatMap(commandsOf)]
    : script.steps.flatMap(commandsOf);
}

/** Runs with no programs within reach, only two functions that report their calls. */
function callsIn(shell: string, source: string, cwd: string): string {
  const prelude = `ok() { printf '[%s]' "$@" >&7; }; bad() { echo 'BAD CALL' >&7; }\n`;
  const stdio = [...Array<'ignore'>(7).fill('ignore'), 'pipe' as const];
  return String(spawnSync(shell, ['-c', prelude + source], { cwd, env: { PATH: cwd }, stdio }).output[7]);
}

test.skipIf(SHELLS.length === 0)('literal words are those that real shells pass', async () => {
  const cwd = temporaryProject();
  const piece = fc.constantFrom(
    'a',
    'я😀',
    '-n',
    '=',
    '5',
    "'a b'",
    "'\\'",
    '"a\\"\\$\\x"',
    '"a\nb"',
    '"$"',
    '""',
    '\\;',
    '\\"',
    'a#',
    '{}',
    ' ',
    ' \\\n',
  );
  let compared = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 6 }), fc.constantFrom(...SHELLS), async (pieces, shell) => {
      const source = `ok x ${pieces.join('')}`;
      const script = await parseShellScript(source);
      if (script === undefined) return;
      const words = commandsOf(script).flatMap((command) => command.words.slice(1));
      expect(words.map(({ text }) => `[${text}]`).join('')).toBe(callsIn(shell, source, cwd));
      compared++;
    }),
  );
  expect(compared).toBeGreaterThan(60);
});

test.skipIf(SHELLS.length === 0)('real shells run no command and write no file that the parser missed', async () => {
  const cwd = temporaryProject();
  const base = fc.constantFrom(
    'ok a',
    'ok "a b"',
    "ok 'a'",
    'ok $(ok a)',
    'ok `ok`',
    'ok 2>&1 | ok',
    'ok # a\nok',
    '[ a = b ] || ok',
    'ok <<E\na\nE\nok',
    "ok <<'E' | ok\na\nE",
    'ok "$(ok <<\'E\'\na\nE\n)"',
    'if ok; then ok; fi',
  );
  const noise = fc.constantFrom(
    ' ',
    '\n',
    '\t',
    '\\',
    '\\\n',
    '\\ ',
    ' #',
    '\nE\n',
    ...'" \' ` ; & | ( ) $( ${x:- } $ >f &> <<E'.split(' '),
  );
  const insertion = fc.tuple(fc.nat(40), noise, fc.constantFrom('', 'bad', ' bad ', '`bad`', '$(bad)'));
  let compared = 0;
  await fc.assert(
    fc.asyncProperty(base, fc.array(insertion, { minLength: 1, maxLength: 3 }), async (start, insertions) => {
      const source = insertions.reduce(
        (text, [at, mark, word]) => text.slice(0, at) + mark + word + text.slice(at),
        start,
      );
      const script = await parseShellScript(source);
      const harmless = ({ words, redirects }: SimpleCommand) =>
        ['ok', '['].includes(words[0]?.text ?? 'ok') && redirects.length === 0;
      if (!script || !/bad|>f/.test(source) || !commandsOf(script).every(harmless)) return;
      for (const shell of SHELLS) expect(callsIn(shell, source, cwd)).not.toContain('BAD CALL');
      expect(readdirSync(cwd)).toEqual([]);
      compared++;
    }),
    { numRuns: 2500 },
  );
  expect(compared).toBeGreaterThan(50);
});
