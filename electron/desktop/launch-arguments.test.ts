import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { parseLaunchArguments } from './launch-arguments.ts';

const cwd = path.resolve('/home/мой дом');
const shop = path.join(cwd, 'shop');

test.each([
  [['electron', '.'], true, undefined],
  [['electron', '.', 'shop'], true, shop],
  [['electron', '--inspect=0', '/app', '--lang=en-US', shop], true, shop],
  [['greenloop'], false, undefined],
  [['greenloop', '-psn_0_1234'], false, undefined],
  [['greenloop', '--no-sandbox', 'shop'], false, shop],
  [['greenloop', pathToFileURL(shop).href], false, shop],
])('%j names its folder', (argv, defaultApp, folder) => {
  expect(parseLaunchArguments(argv, defaultApp, cwd)).toEqual({ folder, fromTerminal: false });
});

test('the command line passes on its model', () => {
  const argv = ['electron', '/app', '--from-terminal', '--model=openai-compatible/a=b'];
  expect(parseLaunchArguments(argv, true, cwd)).toEqual({ model: 'openai-compatible/a=b', fromTerminal: true });
});
