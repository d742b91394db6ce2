import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import { type Desktop, ENDLESS_BUILD, endlessPids, isRunning, test, trustProject } from './fixtures.ts';
import { ShellProcess } from './shell-process.ts';

const openFolders = async ({ call }: Desktop) => (await call('app.snapshot', {})).projects.map(({ root }) => root);

test('a second start shows the first window, and hands its folder over', async ({ workspace, startDesktop }) => {
  const desktop = await startDesktop();
  const startAgain = async (...args: string[]) => {
    await desktop.shell.call('closeWindow');
    expect((await desktop.shell.call('look')).visible).toBe(false);
    const second = new ShellProcess(args, { env: workspace.env, cwd: workspace.home });
    const commands: unknown[] = [];
    second.onPageCommand = (command) => commands.push(command);
    expect([await second.exited, second.stderr, commands]).toEqual([0, '', []]);
    await expect.poll(() => desktop.shell.call('look')).toMatchObject({ visible: true });
  };

  await startAgain();
  const folder = workspace.project('мой проект', {});
  await startAgain('мой проект');
  await expect.poll(() => openFolders(desktop)).toEqual([folder]);
  await startAgain('nowhere');
  await expect
    .poll(() => desktop.shell.call('look'))
    .toMatchObject({ messageBoxes: [expect.stringContaining('nowhere does not exist')] });
});

test('folders open from the Dock and from the menu', async ({ workspace, startDesktop }) => {
  const [docked, chosen] = [workspace.project('docked', {}), workspace.project('chosen', {})];
  const desktop = await startDesktop();
  expect(await desktop.shell.call('dropOnDock', docked)).toBe(true);
  await expect.poll(() => openFolders(desktop)).toEqual([docked]);
  expect(await desktop.call('folder.pick', {})).toEqual({ path: null });
  await desktop.shell.call('chooseInNextDialog', chosen);
  await desktop.shell.call('clickMenu', 'application', 'Open Folder…');
  await expect.poll(() => openFolders(desktop)).toEqual([docked, chosen]);
});

for (const [how, quit] of Object.entries({
  'Quit in the tray': (shell: ShellProcess) => shell.call('clickMenu', 'tray', 'Quit Greenloop'),
  'a shutdown': async (shell: ShellProcess) => expect(await shell.call('shutDown')).toBe(true),
})) {
  test(`closing the window keeps the builds, and ${how} leaves no process`, async ({ workspace, startDesktop }) => {
    const { shell, call } = await startDesktop({ args: [workspace.project('shop', ENDLESS_BUILD)] });
    await trustProject(call);
    const pids = await endlessPids(workspace);

    await shell.call('closeWindow');
    expect(await shell.call('look')).toMatchObject({ visible: false, tray: { icon: 'building' } });
    expect(pids.filter(isRunning)).toEqual(pids);
    await shell.call('clickMenu', 'tray', 'Show Greenloop');
    expect((await shell.call('look')).visible).toBe(true);

    await quit(shell);
    expect(await shell.exited).toBe(0);
    expect(pids.filter(isRunning)).toEqual([]);
    expect(existsSync(path.join(workspace.env.GREENLOOP_HOME!, 'desktop', 'window.json'))).toBe(true);
  });
}

test('a data folder that cannot be made is named in a box, and the app quits', async ({ workspace }) => {
  const file = path.join(workspace.project('data', { file: '' }), 'file');
  const shell = new ShellProcess([], { env: { ...workspace.env, GREENLOOP_HOME: file } });
  await shell.exited;
  await expect
    .poll(() => shell.stderr)
    .toContain(`[error box] Greenloop could not start: Greenloop cannot open its data in ${file}`);
});
