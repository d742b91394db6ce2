import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { Files } from '#e2e/support/folders.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { listProcesses } from './process-table.ts';
import { shellName, startTerminal, type TerminalOptions } from './terminal.ts';

const isWindows = process.platform === 'win32';
const NODE = `"${process.execPath}"`;
const env = process.env as Record<string, string>;

function start(command: string, options: Partial<TerminalOptions> = {}, files: Files = {}) {
  const stopper = new AbortController();
  const cwd = temporaryProject(files);
  let output = '';
  const onData = (data: string) => {
    output += data;
    options.onData?.(data);
  };
  const terminal = startTerminal({ command, cwd, env, signal: stopper.signal, ...options, onData });
  onTestFinished(async () => {
    stopper.abort();
    await terminal.exited;
  });
  return { ...terminal, cwd, stop: () => stopper.abort(), output: () => output };
}

async function run(command: string, options: Partial<TerminalOptions> = {}, files: Files = {}) {
  const terminal = start(command, options, files);
  return { ...(await terminal.exited), output: terminal.output() };
}

async function isAlive(pid: number): Promise<boolean> {
  if (!isWindows) return (await listProcesses()).some((entry) => entry.pid === pid);
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

async function printedPid(output: () => string): Promise<number> {
  await expect.poll(output).toMatch(/pid=\d+;/);
  return Number(/pid=(\d+);/.exec(output())?.[1]);
}

/** Ignores every polite signal, and leaves the session, the environment and the terminal behind. */
const STUBBORN_CHILD = {
  'child.cjs': `for (const name of ['SIGTERM', 'SIGHUP']) process.on(name, () => {});
    setInterval(() => {}, 1000); console.log('pid=' + process.pid + ';');`,
  'parent.cjs': `require('child_process')
    .spawn(process.execPath, ['child.cjs'], { detached: true, env: {} }).stdout.pipe(process.stdout);`,
};

describe('on every system', () => {
  test('runs in a wide terminal, in the folder and environment given', async () => {
    const script = `const { stdout, env } = process;
      console.log([stdout.isTTY, stdout.columns, env.TERM, env.WORD, env.COLUMNS].join()); process.exitCode = 3;`;
    const result = await run(`${NODE} a.cjs`, { env: { ...env, WORD: 'слово', COLUMNS: '40' } }, { 'a.cjs': script });
    expect(result.exitCode).toBe(3);
    expect(result.output).toContain('true,200,xterm-256color,слово,');
    expect(result.output).not.toContain(',40');
  });

  test('runs every line of a command', async () => {
    expect(await run('echo one\necho two\n')).toEqual({ exitCode: 0, output: expect.stringMatching(/one[^]*two/) });
  });

  test('passes typed input on, and ignores it after the end', async () => {
    const script = `console.log('Name?'); process.stdin.once('data', (name) => process.exit(String(name).trim().length));`;
    const terminal = start(`${NODE} a.cjs`, {}, { 'a.cjs': script });
    await expect.poll(terminal.output).toContain('Name?');
    terminal.write('abcd\r');
    expect(await terminal.exited).toEqual({ exitCode: 4 });
    expect(() => terminal.write('late\r')).not.toThrow();
  });

  test('a stop ends even a detached grandchild that ignores SIGTERM, before it reports', async () => {
    const terminal = start(`${NODE} parent.cjs`, {}, STUBBORN_CHILD);
    const pid = await printedPid(terminal.output);
    expect(await isAlive(pid)).toBe(true);
    terminal.stop();
    expect(await terminal.exited).toEqual({ exitCode: null, ended: 'stopped' });
    expect(await isAlive(pid)).toBe(false);
  });

  test('the timeout ends a command that waits for input', async () => {
    const result = await run(`${NODE} -e "process.stdin.resume()"`, { timeoutMs: 200 });
    expect(result).toMatchObject({ exitCode: null, ended: 'timeout' });
  });

  test('a timeout too long for a timer does not fire at once', async () => {
    expect(await run(`${NODE} -e "0"`, { timeoutMs: 2 ** 40 })).toMatchObject({ exitCode: 0 });
  });

  test('an aborted signal starts nothing', async () => {
    const terminal = start('echo x > ran', { signal: AbortSignal.abort() });
    expect(await terminal.exited).toEqual({ exitCode: null, ended: 'stopped' });
    await run('echo later');
    expect(existsSync(path.join(terminal.cwd, 'ran'))).toBe(false);
  });

  test('what cannot start says why and exits 127', async () => {
    const root = temporaryProject({ file: '' });
    const refusal = (text: string) => ({ exitCode: 127, output: expect.stringContaining(text) });
    expect(await run('echo', { cwd: path.join(root, 'gone') })).toEqual(refusal('gone does not exist'));
    expect(await run('echo', { cwd: path.join(root, 'file') })).toEqual(refusal('is not a folder'));
    expect(await run('echo\0; exit 1')).toEqual(refusal('NUL'));
  });
});

describe.skipIf(isWindows)('on POSIX', () => {
  test.each([
    ['printf %s "$0"', { exitCode: 0, output: shellName() }],
    [`printf '%s' 'a "b" $c \\n' # comment`, { exitCode: 0, output: 'a "b" $c \\n' }],
    ['exec printf done', { exitCode: 0, output: 'done' }],
    ['exec <&- >&- 2>&-; exit 5', { exitCode: 5, output: '' }],
    ['stty raw -echo tostop; exit 6', { exitCode: 6, output: '' }],
    ['exit 129', { exitCode: 129, output: '' }],
    ['exit 255', { exitCode: 255, output: '' }],
    ['no-such-program', { exitCode: 127, output: expect.stringContaining('no-such-program') }],
    ['printf a; kill -9 $$', { exitCode: null, signal: 'SIGKILL', output: 'a' }],
    ['printf a; kill 0', { exitCode: null, signal: 'SIGTERM', output: 'a' }],
    ['trap "" TERM; kill 0; printf a', { exitCode: 0, output: 'a' }],
    ['kill -9 0', { exitCode: null, signal: 'SIGKILL', output: '' }],
    ['kill -HUP 0', { exitCode: null, signal: 'SIGHUP', output: expect.any(String) }],
  ])('%s', async (command, expected) => {
    expect(await run(command)).toEqual(expected);
  });

  test.skipIf(shellName() !== 'bash')('takes bashisms, and waits for a process substitution', async () => {
    expect(await run('[[ a == a ]] && printf %s {1..3} > >(cat)')).toEqual({ exitCode: 0, output: '123' });
  });

  test('a command too long for the system exits 127', async () => {
    expect(await run(`: ${'x'.repeat(4_000_000)}`)).toMatchObject({ exitCode: 127 });
  });

  test('Ctrl-C interrupts the command', async () => {
    const terminal = start(`exec ${NODE} -e "console.log('ready'); setInterval(() => {}, 1000)"`);
    await expect.poll(terminal.output).toContain('ready');
    terminal.write('\x03');
    expect(await terminal.exited).toEqual({ exitCode: null, signal: 'SIGINT' });
  });

  test('the end of the output arrives in 100 runs of 100, with input typed ahead and a stalling event loop', async () => {
    const text = `${'я'.repeat(6000)}end`;
    const cwd = temporaryProject({ text });
    const stall = () => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3);
    for (let count = 0; count < 100; count++) {
      const terminal = start('cat text', { cwd, onData: stall });
      terminal.write('\n\n');
      expect(await terminal.exited).toEqual({ exitCode: 0 });
      expect(terminal.output().replace(/[\r\n]/g, '')).toBe(text);
    }
  });

  test('a stopped command may clean up, is heard to the end, and is not taken for passed', async () => {
    const terminal = start('trap "echo cleaned; exit 0" TERM; echo ready; while :; do sleep 0.05; done');
    await expect.poll(terminal.output).toContain('ready');
    terminal.stop();
    expect(await terminal.exited).toEqual({ exitCode: null, ended: 'stopped' });
    expect(terminal.output()).toContain('cleaned');
  });

  test('a stop right after the start leaves nothing', async () => {
    const terminals = Array.from({ length: 8 }, () => start('sleep 600', { env: { ...env, EARLY_STOP: '1' } }));
    for (const terminal of terminals) terminal.stop();
    await Promise.all(terminals.map(({ exited }) => exited));
    const left = await Promise.all((await listProcesses()).map((entry) => entry.hasVariable('EARLY_STOP')));
    expect(left).not.toContain(true);
  });

  test.each([
    ['holds the output open', 'sleep 600 & echo "pid=$!;"'],
    ['ignores the hang-up', 'nohup sleep 600 >/dev/null 2>&1 & echo "pid=$!;"'],
    ['has left its session and its parent', `${NODE} daemon.cjs`],
  ])('a background child that %s is ended after a normal exit', async (_, command) => {
    const daemon = `const child = require('child_process')
      .spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], { detached: true, stdio: 'ignore' });
      child.unref(); console.log('pid=' + child.pid + ';');`;
    const terminal = start(command, {}, { 'daemon.cjs': daemon });
    expect(await terminal.exited).toEqual({ exitCode: 0 });
    expect(await isAlive(await printedPid(terminal.output))).toBe(false);
  });

  test('ending one command leaves another alone', async () => {
    const other = start('echo ready; read line; exit 7');
    await expect.poll(other.output).toContain('ready');
    await run('sleep 600', { timeoutMs: 50 });
    other.write('\n');
    expect(await other.exited).toEqual({ exitCode: 7 });
  });

  test('commands die with our process, also while another of its children lives on', async () => {
    const cwd = temporaryProject({
      'host.mjs': `import { spawn } from 'node:child_process';
        import { startTerminal } from ${JSON.stringify(new URL('terminal.ts', import.meta.url))};
        const start = (command) => startTerminal({ command, cwd: '.', env: process.env, onData: console.log });
        start('sleep 600 & echo $! > first; wait');
        start('nohup sleep 600 & echo $! > second; wait');
        console.log('pid=' + spawn('sleep', ['600'], { stdio: 'ignore' }).pid + ';');`,
    });
    const host = spawn(process.execPath, ['host.mjs'], { cwd });
    let output = '';
    host.stdout.on('data', (data) => (output += data));
    const bystander = await printedPid(() => output);
    onTestFinished(() => void process.kill(bystander));
    const pids = () => ['first', 'second'].map((name) => Number(readFileSync(path.join(cwd, name), 'utf8')));
    await expect.poll(() => Promise.all(pids().map(isAlive))).toEqual([true, true]);
    host.kill('SIGKILL');
    await expect.poll(() => Promise.all(pids().map(isAlive))).toEqual([false, false]);
  });
});
