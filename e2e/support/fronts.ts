import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { _electron, type ElectronApplication, type Page, test } from '@playwright/test';
import { electronBinary, windowObstacle } from '../../build/electron.js';
import { CHECKOUT } from './environment.ts';

export const LAUNCHER: string = path.join(CHECKOUT, 'build', 'greenloop.js');

export interface FrontOptions {
  front: 'browser' | 'electron';
}

export interface RunningServe {
  /** With its token. */
  url: string;
  stop(): Promise<void>;
}

export interface RunningElectron {
  app: ElectronApplication;
  page: Page;
  stop(): Promise<void>;
}

/** Why the real Electron cannot be tested on this machine, if it cannot. */
export function electronSkipReason(): string | undefined {
  if (!electronBinary(CHECKOUT)) return 'The Electron binary is not installed; "npx install-electron" gets it.';
  const obstacle = windowObstacle(process);
  return obstacle && { noDisplay: 'There is no display.', root: 'Electron’s sandbox does not run as root.' }[obstacle];
}

/** Playwright's `test` with the option `front`. It skips the Electron front where that cannot run. */
export const frontTest = test.extend<FrontOptions & { frontAvailable: void }>({
  front: ['browser', { option: true }],
  frontAvailable: [
    async ({ front }, run, testInfo) => {
      const reason = front === 'electron' ? electronSkipReason() : undefined;
      testInfo.skip(reason !== undefined, reason);
      await run();
    },
    { auto: true },
  ],
});

/** Runs the built `greenloop serve`. `env` is its whole environment. */
export async function startServe(options: {
  dir: string;
  env: Record<string, string>;
  port?: number;
}): Promise<RunningServe> {
  const port = options.port === undefined ? [] : ['--port', String(options.port)];
  const child = spawn(process.execPath, [LAUNCHER, 'serve', options.dir, ...port], {
    env: options.env,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const exited = once(child, 'exit');
  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => (stderr += text));
  const url = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).on('line', (line) => {
      const address = /http:\/\/\S+/.exec(line)?.[0];
      if (address) resolve(address);
    });
    child.once('close', (code) => reject(new Error(`greenloop serve exited with ${code}: ${stderr}`)));
  });
  return {
    url,
    async stop() {
      child.kill();
      await exited;
    },
  };
}

/** Starts the built app in the real Electron, on the welcome screen unless `dir` is given. */
export async function launchElectron(options: { dir?: string; env: Record<string, string> }): Promise<RunningElectron> {
  const app = await _electron.launch({
    executablePath: electronBinary(CHECKOUT),
    args: [CHECKOUT, '--from-terminal', '--lang=en-US', ...(options.dir ? [options.dir] : [])],
    env: options.env,
    chromiumSandbox: true,
  });
  return { app, page: await app.firstWindow(), stop: () => app.close() };
}
