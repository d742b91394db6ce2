import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { spawn } from 'node-pty';
import { describe, expect, onTestFinished, test } from 'vitest';
import { runCli } from '#e2e/support/cli.ts';
import { CHECKOUT } from '#e2e/support/environment.ts';
import { writeFiles } from '#e2e/support/folders.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { COMMAND_HELP } from '../../electron/cli/help.ts';

const NAME = 'проверка 测试 of a long name';
const CLEAR_LINE = '\r\x1b[K';
const COLOUR = /\x1b\[\d+m/;
const FILES = {
  '.greenloop/build.yml': `builds:\n  ${NAME}: node wait.cjs\n`,
  'wait.cjs': `setInterval(() => require('node:fs').existsSync('../go') && process.exit(), 20)`,
};
const letBuildEnd = (root: string): void => writeFiles(path.dirname(root), { go: '' });

/** Runs `check` on a terminal, until its status line has been drawn twice. */
async function checking(cols: number, env: Record<string, string> = {}) {
  const root = temporaryProject(FILES);
  const pty = spawn(process.execPath, [path.join(CHECKOUT, 'build', 'greenloop.js'), 'check', root], {
    cols,
    name: 'xterm-256color',
    env: { ...process.env, NO_COLOR: '', ...env },
  });
  onTestFinished(() => pty.kill('SIGKILL'));
  let output = '';
  pty.onData((data) => (output += data));
  const exited = new Promise((resolve) => pty.onExit(({ exitCode }) => resolve(exitCode)));
  const frames = () => stripVTControlCharacters(output.replaceAll(CLEAR_LINE, '\n')).match(/^. Running.* s$/gm) ?? [];
  await expect.poll(() => frames().length).toBeGreaterThan(1);
  /** What stays on the screen. */
  const lines = () => output.split('\r\n').map((line) => stripVTControlCharacters(line.split(CLEAR_LINE).at(-1) ?? ''));
  return { root, pty, exited, frames, lines, output: () => output };
}

// Windows redraws a console's output in sequences of its own.
describe.skipIf(process.platform === 'win32')('on a terminal', () => {
  test('the last line is live, and gives way to the result', async () => {
    const { root, exited, frames, lines, output } = await checking(80);
    expect(frames()[0]).toContain(NAME);
    letBuildEnd(root);
    expect(await exited).toBe(0);
    await expect.poll(lines).toEqual([expect.stringMatching(`^✓ ${NAME}  [\\d.]+ s$`), 'Green.', '']);
    expect(output()).toMatch(COLOUR);
  });

  test('a narrow line never wraps, NO_COLOR is honoured, and Ctrl-C says what is left', async () => {
    const { pty, exited, frames, lines, output } = await checking(32, { NO_COLOR: '1' });
    for (const frame of frames()) expect(frame.replace(/[测试]/g, 'xx').length).toBeLessThan(32);
    expect(frames()[0]).toMatch(/проверка 测试.*… {2}\d+ s$/);
    pty.write('\x03');
    expect(await exited).toBe(1);
    await expect.poll(lines).toEqual(['Stopping…', `Red: no result from ${NAME}.`, '']);
    expect(output()).not.toMatch(COLOUR);
  });
});

test('a pipe gets whole, plain lines', async () => {
  const root = temporaryProject(FILES);
  letBuildEnd(root);
  const { stdout, stderr } = await runCli(['check', root], { env: { NO_COLOR: '', TERM: 'xterm-256color' } });
  expect([stdout, stderr]).toEqual(['Green.\n', expect.stringMatching(`^✓ ${NAME}  [\\d.]+ s\n$`)]);
});

test('help names every command, says more of each, and fits 80 columns', async () => {
  const [all, fix] = await Promise.all([runCli(['help']), runCli(['help', 'fix'])]);
  expect([all.exitCode, fix.exitCode]).toEqual([0, 0]);
  expect(all.stdout.match(/(?<=^ {2})[a-z-]+(?= \[)/gm)).toEqual(Object.keys(COMMAND_HELP));
  expect(fix.stdout).toContain(COMMAND_HELP.fix);
  expect([all.stdout, ...Object.values(COMMAND_HELP)].join('\n')).not.toMatch(/.{81}/);
});

test('a misspelt command is not taken for a missing folder', async () => {
  expect(await runCli(['chek'], { cwd: temporaryProject({}) })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('(Did you mean check?)'),
  });
});
