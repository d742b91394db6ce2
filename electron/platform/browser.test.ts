import { chmodSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { temporaryProject } from '#e2e/support/project.ts';
import { findBrowser, launchBrowser } from './browser.ts';

function installed(...files: string[]): string {
  const root = temporaryProject(Object.fromEntries(files.map((file) => [file, '#!/bin/sh\nexit 3\n'])));
  for (const file of files) chmodSync(path.join(root, file), 0o755);
  return root;
}

test('a browser is found where each system keeps it', async () => {
  const [edge, chrome] = ['Microsoft/Edge/Application/msedge.exe', 'google-chrome'] as const;
  const root = installed(edge, chrome, 'chromium');
  expect(await findBrowser({ 'ProgramFiles(x86)': root }, 'win32')).toBe(path.join(root, edge));
  expect(await findBrowser({ PATH: root }, 'linux')).toBe(path.join(root, chrome));
  expect(await findBrowser({ PATH: root }, 'win32')).toBeUndefined();
});

test('GREENLOOP_BROWSER gives a path, a name or a bundle, and nothing stands in for a wrong one', async () => {
  const root = installed('chromium', 'my browser', 'Brave.app/Contents/MacOS/Brave');
  const find = (named: string) => findBrowser({ PATH: root, GREENLOOP_BROWSER: named });
  expect(await find(`"${path.join(root, 'my browser')}"`)).toBe(path.join(root, 'my browser'));
  expect(await find('my browser')).toBe(path.join(root, 'my browser'));
  expect(await find(path.join(root, 'Brave.app'))).toBe(path.join(root, 'Brave.app/Contents/MacOS/Brave'));
  expect(await find(root)).toBeUndefined();
  await expect(launchBrowser({ GREENLOOP_BROWSER: root })).rejects.toMatchObject({
    failure: { code: 'browserNotAtPath' },
  });
});

test.skipIf(process.platform === 'win32')('a browser that does not start is a failure that names it', async () => {
  const file = path.join(installed('broken'), 'broken');
  await expect(launchBrowser({ GREENLOOP_BROWSER: file })).rejects.toMatchObject({
    failure: { code: 'browserFailed', params: { path: file } },
  });
});
