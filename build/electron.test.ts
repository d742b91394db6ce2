import path from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '#e2e/support/folders.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { electronBinary, windowObstacle } from './electron.js';

test.each([
  ['linux', {}, 1000, 'noDisplay'],
  ['linux', { DISPLAY: '' }, 0, 'noDisplay'],
  ['linux', { DISPLAY: ':0' }, 0, 'root'],
  ['linux', { DISPLAY: ':0' }, 1000, undefined],
  ['linux', { WAYLAND_DISPLAY: 'wayland-0' }, 1000, undefined],
  ['darwin', {}, 501, undefined],
  ['win32', {}, 0, undefined],
])('on %s with %j as user %i the obstacle is %s', (platform, env, user, expected) => {
  expect(windowObstacle({ platform, env, getuid: () => user })).toBe(expected);
});

test('the binary is found without loading the package, and only once it is whole', () => {
  const root = temporaryProject({ 'node_modules/electron/package.json': '{}' });
  const folder = path.join(root, 'node_modules/electron');
  writeFiles(folder, { 'index.js': 'throw new Error("loaded")' });
  expect(electronBinary(root)).toBeUndefined();
  writeFiles(folder, { 'path.txt': 'electron' });
  expect(electronBinary(root)).toBeUndefined();
  writeFiles(folder, { 'dist/electron': '' });
  expect(electronBinary(root)).toBe(path.join(folder, 'dist/electron'));
});
