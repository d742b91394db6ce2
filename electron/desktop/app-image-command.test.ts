import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { temporaryProject } from '#e2e/support/project.ts';
import { installAppImageCommand } from './app-image-command.ts';

// The package test runs the launcher on a packed app.

test.skipIf(process.platform === 'win32')('the launcher is renewed, and names an image that has moved', async () => {
  const home = temporaryProject({});
  await installAppImageCommand('/old.AppImage', home);
  const image = path.join(home, `it's $HOME \\n "моё".AppImage`);
  const { status, stderr } = spawnSync(await installAppImageCommand(image, home), { encoding: 'utf8' });
  expect([status, stderr]).toEqual([2, expect.stringContaining(`${image} is gone`)]);
});

test('another program of that name does not give way', async () => {
  const home = temporaryProject({ '.local/bin/greenloop': '#!/bin/sh\n' });
  await expect(installAppImageCommand('/a.AppImage', home)).rejects.toThrow('in the way');
  expect(readFileSync(path.join(home, '.local/bin/greenloop'), 'utf8')).toBe('#!/bin/sh\n');
});
