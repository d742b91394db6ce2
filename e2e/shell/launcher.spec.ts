import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { WebSocket } from 'ws';
import { CHECKOUT } from '#e2e/support/environment.ts';
import { writeFiles } from '#e2e/support/folders.ts';
import { LAUNCHER, startServe } from '#e2e/support/fronts.ts';
import { createCall } from '#shared/ipc/client.ts';
import type { Reply } from '#shared/ipc/transport.ts';
import { ENDLESS_BUILD, endlessPids, isRunning, test, trustProject, type Workspace } from './fixtures.ts';

const ADDRESS = /^http:\/\/127\.0\.0\.1:\d+\/\?token=\w+\n$/;
const running: ReturnType<typeof spawn>[] = [];

test.afterEach(() => {
  for (const child of running.splice(0)) child.kill('SIGKILL');
});

function runNode(args: string[], env: Record<string, string>) {
  const child = spawn(process.execPath, args, { env });
  running.push(child);
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text: string) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (output.stderr += text));
  const ended = once(child, 'close').then(([code]) => ({ code, ...output }));
  const address = async () => {
    await expect.poll(() => output.stdout).toMatch(ADDRESS);
    return output.stdout.trim();
  };
  return { child, output, ended, address };
}

async function connect(address: string) {
  const socket = new WebSocket(address.replace('http', 'ws').replace('/?', '/socket?'));
  await once(socket, 'open');
  let lastId = 0;
  const send = (method: string, params: unknown) =>
    new Promise<Reply>((resolve) => {
      const id = ++lastId;
      socket.on('message', (data: Buffer) => {
        const message = JSON.parse(data.toString());
        if (message.id === id) resolve(message.reply);
      });
      socket.send(JSON.stringify({ id, method, params }));
    });
  return createCall({ send, subscribe: () => () => {} });
}

test.describe('greenloop serve', () => {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    test(`ends its builds on ${signal}, and exits 0`, async ({ workspace }) => {
      test.skip(process.platform === 'win32', 'Windows has no signals to send.');
      const serve = runNode([LAUNCHER, 'serve', workspace.project('мой проект', ENDLESS_BUILD)], workspace.env);
      await trustProject(await connect(await serve.address()));
      const pids = await endlessPids(workspace);
      serve.child.kill(signal);
      expect(await serve.ended).toMatchObject({ code: 0, stderr: expect.stringMatching(/^Open that address.*\n$/) });
      expect(pids.filter(isRunning)).toEqual([]);
    });
  }

  test('refuses a missing folder, a held project and a port in use, each in one line', async ({ workspace }) => {
    const { env, home } = workspace;
    const dir = workspace.project('shop', {});
    const first = await startServe({ dir, env });
    const { port } = new URL(first.url);
    const refusal = async (...args: string[]) => {
      const { code, stdout, stderr } = await runNode([LAUNCHER, 'serve', ...args], env).ended;
      expect({ code, stdout, lines: stderr.trim().split('\n').length }).toEqual({ code: 2, stdout: '', lines: 1 });
      return stderr;
    };
    try {
      expect(await refusal(path.join(home, 'nowhere'))).toContain('nowhere does not exist');
      expect(await refusal(dir)).toContain('is already open in greenloop serve');
      expect(await refusal(workspace.project('other', {}), '--port', port)).toContain(`Port ${port} is already in use`);
    } finally {
      await first.stop();
    }
  });
});

test.describe('greenloop DIR', () => {
  test.skip(process.platform === 'win32', 'Shell scripts take the place of Electron and the browser.');

  /** Runs a copy of the built package in which Electron's binary is the script `electron`, or is missing. */
  function open(workspace: Workspace, args: string[], machine: { electron?: string; user?: number; display?: string }) {
    const root = workspace.project('copy', {
      'user.js': `process.getuid = () => ${machine.user ?? 1000};`,
      'node_modules/electron/package.json': '{}',
    });
    for (const name of ['package.json', 'build', 'out/main', 'out/renderer/index.html']) {
      cpSync(path.join(CHECKOUT, name), path.join(root, name), { recursive: true });
    }
    for (const name of readdirSync(path.join(CHECKOUT, 'node_modules'))) {
      if (name !== 'electron')
        symlinkSync(path.join(CHECKOUT, 'node_modules', name), path.join(root, 'node_modules', name));
    }
    const script = (name: string, body: string) => {
      writeFiles(root, { [name]: `#!/bin/sh\n${body}\n` });
      chmodSync(path.join(root, name), 0o755);
    };
    for (const name of ['xdg-open', 'open']) script(`bin/${name}`, 'echo "$1" > "$HOME/browser"');
    if (machine.electron) {
      writeFiles(root, { 'node_modules/electron/path.txt': 'electron' });
      script('node_modules/electron/dist/electron', machine.electron);
    }
    const PATH = [path.join(root, 'bin'), workspace.env.PATH].join(path.delimiter);
    const user = ['--import', pathToFileURL(path.join(root, 'user.js')).href];
    const env = { ...workspace.env, PATH, DISPLAY: machine.display ?? ':none', ELECTRON_RUN_AS_NODE: '1' };
    return { root, ...runNode([...user, path.join(root, 'build', 'greenloop.js'), ...args], env) };
  }

  test('starts Electron with the folder and the model, and ends with it', async ({ workspace }) => {
    const dir = workspace.project('мой проект', {});
    const electron = 'printf "%s\\n" "as node: $ELECTRON_RUN_AS_NODE" "$@"; echo "harmless noise" >&2';
    const { root, ended } = open(workspace, ['--model', 'openai/a', dir], { electron });
    const stdout = `as node: \n${root}\n--from-terminal\n--model=openai/a\n${dir}\n`;
    expect(await ended).toEqual({ code: 0, stdout, stderr: '' });
  });

  for (const [args, last] of [
    [[], process.cwd()],
    [['--welcome'], '--from-terminal'],
  ] as const) {
    test(`with ${JSON.stringify(args)} and no folder, opens the current one or none`, async ({ workspace }) => {
      const { stdout } = await open(workspace, [...args], { electron: 'printf "%s\\n" "$@"' }).ended;
      expect(stdout.trimEnd().split('\n').at(-1)).toBe(last);
    });
  }

  test('passes a signal on to Electron, and does not then open the browser', async ({ workspace }) => {
    const { child, output, ended } = open(workspace, [], { electron: 'echo started; exec sleep 600' });
    await expect.poll(() => output.stdout).toBe('started\n');
    child.kill('SIGINT');
    expect(await ended).toEqual({ code: 0, stdout: 'started\n', stderr: '' });
  });

  const crash = 'echo "[1:FATAL:setuid.cc(163)] The sandbox is not configured." >&2; echo "more noise" >&2; exit 5';
  for (const { cause, linuxOnly, ...machine } of [
    { cause: 'Electron is not installed' },
    { cause: 'Electron stopped as it started (The sandbox is not configured)', electron: crash },
    { cause: 'Electron stopped as it started (SIGKILL)', electron: 'kill -KILL $$' },
    { cause: 'there is no display', electron: 'exit 0', display: '', linuxOnly: true },
    { cause: 'Electron does not run as root', electron: 'exit 0', user: 0, linuxOnly: true },
  ]) {
    test(`says “${cause}”, and opens the browser`, async ({ workspace }) => {
      test.skip(Boolean(linuxOnly) && process.platform !== 'linux', 'Only Linux has this obstacle.');
      const dir = workspace.project('shop', {});
      const { child, ended, address } = open(workspace, [dir], machine);
      const url = await address();
      const browser = path.join(workspace.home, 'browser');
      await expect.poll(() => existsSync(browser) && readFileSync(browser, 'utf8')).toBe(`${url}\n`);
      expect((await (await connect(url))('app.snapshot', {})).projects).toMatchObject([{ root: dir }]);
      child.kill('SIGTERM');
      const { code, stderr } = await ended;
      expect(code).toBe(0);
      expect(stderr.split('\n')[0]).toContain(`The desktop window cannot open: ${cause}`);
    });
  }
});
