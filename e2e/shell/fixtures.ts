import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { test as base, expect, type Page } from '@playwright/test';
import { scrubbedEnvironment } from '#e2e/support/environment.ts';
import { createTemporaryFolder, type Files, removeFolder, writeFiles } from '#e2e/support/folders.ts';
import { type Call, createCall } from '#shared/ipc/client.ts';
import type { DesktopBridge } from '#shared/ipc/transport.ts';
import { attachPage } from './page-bridge.ts';
import { ShellProcess } from './shell-process.ts';

export interface Workspace {
  home: string;
  env: Record<string, string>;
  /** Writes a project, and returns its folder. */
  project(name: string, files: Files): string;
}

export interface Desktop {
  shell: ShellProcess;
  page: Page;
  /** Goes through the preload's bridge, as the UI does. */
  call: Call;
}

/** A build that notes its own process and a child's in the file `pids` beside the project, and never ends. */
export const ENDLESS_BUILD: Files = {
  '.greenloop/build.yml': 'builds:\n  endless:\n    command: node endless.cjs\n',
  'endless.cjs': `
    const child = require('node:child_process').spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], {
      detached: true,
      stdio: 'ignore',
    });
    require('node:fs').writeFileSync('../pids', JSON.stringify([process.pid, child.pid]));
    setInterval(() => {}, 1000);`,
};

export async function endlessPids({ home }: Workspace): Promise<number[]> {
  const file = path.join(home, 'pids');
  await expect.poll(() => existsSync(file) && readFileSync(file, 'utf8')).toMatch(/]$/);
  return JSON.parse(readFileSync(file, 'utf8')) as number[];
}

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // In a container nobody may collect an orphan that has ended.
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** Trusts the project that was opened last, and returns its id. */
export async function trustProject(call: Call): Promise<string> {
  const project = (await call('app.snapshot', {})).projects.at(-1);
  if (!project) throw new Error('No project is open');
  await call('project.trust', { projectId: project.id, commandIds: project.trust.pending.map(({ id }) => id) });
  return project.id;
}

export const test = base.extend<{
  workspace: Workspace;
  startDesktop: (options?: { args?: string[]; env?: Record<string, string> }) => Promise<Desktop>;
}>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  workspace: async ({}, run) => {
    const home = createTemporaryFolder();
    const project = (name: string, files: Files): string => {
      writeFiles(path.join(home, name), files);
      return path.join(home, name);
    };
    await run({ home, env: scrubbedEnvironment(home), project });
    removeFolder(home);
  },

  startDesktop: async ({ workspace, context }, run) => {
    const shells: ShellProcess[] = [];
    const faults: string[] = [];
    await run(async ({ args = [], env } = {}) => {
      const page = await context.newPage();
      page.on('pageerror', (error) => faults.push(error.message));
      page.on('console', (message) => {
        if (/Content Security Policy/i.test(message.text())) faults.push(message.text());
      });
      const shell = new ShellProcess(args, { env: { ...workspace.env, ...env } });
      shells.push(shell);
      await attachPage(shell, page);
      const send: DesktopBridge['send'] = (method, params) =>
        page.evaluate((request) => (window as unknown as { greenloop: DesktopBridge }).greenloop.send(...request), [
          method,
          params,
        ] as [string, unknown]);
      return { shell, page, call: createCall({ send, subscribe: () => () => {} }) };
    });
    await Promise.all(shells.map((shell) => shell.stop()));
    expect([...faults, ...shells.map(({ stderr }) => stderr).filter(Boolean)]).toEqual([]);
  },
});
