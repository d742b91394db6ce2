import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { IPC_CHANNELS } from '#shared/ipc/transport.ts';
import { logPath } from '../../electron/app/log-file.ts';
import { test } from './fixtures.ts';

test('the window is sandboxed, and gets three functions and the UI’s files', async ({ startDesktop }) => {
  const { shell, page } = await startDesktop();
  expect(await shell.call('look')).toMatchObject({
    visible: true,
    webPreferences: { sandbox: true, contextIsolation: true, nodeIntegration: false },
  });
  expect(await page.evaluate('Object.keys(window.greenloop).sort()')).toEqual(['pathOfFile', 'send', 'subscribe']);
  expect((await shell.call('fetch', 'greenloop://ui/')).headers['content-security-policy']).toContain(
    "default-src 'self'",
  );
  for (const url of ['greenloop://ui/..%2fmain/index.js', 'greenloop://other/index.html']) {
    expect((await shell.call('fetch', url)).status).toBe(404);
  }
});

test('requests are checked for their sender, then for their content', async ({ startDesktop }) => {
  const { shell, call } = await startDesktop();
  for (const frame of [
    null,
    { main: false, url: 'greenloop://ui/' },
    { main: true, url: 'https://example.invalid/' },
  ]) {
    expect(await shell.call('invoke', frame, IPC_CHANNELS.request, ['settings.update', { theme: 'dark' }])).toEqual({
      ok: false,
      failure: { code: 'senderRefused' },
    });
  }
  expect(await call('app.snapshot', {})).toMatchObject({
    settings: { theme: 'system' },
    host: { picksFolders: true, opensLinks: true, notifies: true },
  });
  const refused = { failure: { code: 'badRequest' } };
  await expect(call('settings.update', { theme: 'pink' } as never)).rejects.toMatchObject(refused);
  await expect(call({ not: 'a method' } as never, {} as never)).rejects.toMatchObject(refused);
});

test('a listener gets bare events until it unsubscribes', async ({ startDesktop }) => {
  const { page, call } = await startDesktop();
  await page.evaluate(`
    window.heard = { once: [], all: [] };
    const stop = greenloop.subscribe((...args) => { heard.once.push(args); stop(); });
    greenloop.subscribe((event) => heard.all.push(event.seq));
    undefined`);
  await call('settings.update', { theme: 'dark' });
  await call('settings.update', { theme: 'light' });
  await expect.poll(() => page.evaluate('heard.all')).toEqual([1, 2]);
  expect(await page.evaluate('heard.once')).toMatchObject([[{ type: 'settings.changed', seq: 1 }]]);
});

test('links open outside or not at all, and only the clipboard is permitted', async ({ startDesktop }) => {
  const { shell, call } = await startDesktop();
  expect(await shell.call('mayNavigate', 'greenloop://ui/')).toBe(true);
  for (const url of ['https://example.invalid/a', 'file:///notes.txt', 'greenloop://ui/src/cart.ts']) {
    expect(await shell.call('mayNavigate', url)).toBe(false);
  }
  for (const url of ['https://example.invalid/b', 'vscode://file/a']) {
    expect(await shell.call('openPopup', url)).toBe('deny');
  }
  await call('app.openLink', { url: 'https://example.invalid/c' });
  expect((await shell.call('look')).openedLinks).toEqual(
    ['a', 'b', 'c'].map((name) => `https://example.invalid/${name}`),
  );
  expect(await shell.call('isPermitted', 'clipboard-read')).toEqual([true, true]);
  expect(await shell.call('isPermitted', 'media')).toEqual([false, false]);
});

test('the native theme, the menus and the tray follow the settings, also after a restart', async ({ startDesktop }) => {
  const russian = {
    theme: 'dark',
    menus: expect.arrayContaining(['Файл', 'Правка']),
    tray: { menu: ['Сборок пока нет', 'Показать Greenloop', 'Приостановить автоисправление', 'Выйти из Greenloop'] },
  };
  const { shell, call } = await startDesktop();
  expect(await shell.call('look')).toMatchObject({ theme: 'system', menus: expect.arrayContaining(['File', 'Edit']) });
  await call('settings.update', { theme: 'dark', language: 'ru' });
  expect(await shell.call('look')).toMatchObject(russian);
  await shell.stop();
  expect(await (await startDesktop()).shell.call('look')).toMatchObject(russian);
});

test('a page that dies is logged, and loaded again', async ({ workspace, startDesktop }) => {
  const { shell, page, call } = await startDesktop();
  await Promise.all([page.waitForEvent('load'), shell.call('crashPage')]);
  expect(readFileSync(logPath(workspace.env.GREENLOOP_HOME!), 'utf8')).toContain('the page is gone: crashed');
  expect((await call('app.snapshot', {})).projects).toEqual([]);
});
