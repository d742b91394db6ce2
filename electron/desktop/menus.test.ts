import type { MenuItemConstructorOptions as Item } from 'electron';
import { expect, test } from 'vitest';
import { translator } from '#shared/i18n/translator.ts';
import { applicationMenu, contextMenu } from './menus.ts';

const flatten = (items: Item[]): Item[] => items.flatMap((item) => [item, ...flatten((item.submenu ?? []) as Item[])]);

test.each(['linux', 'darwin', 'win32'] as const)('the menu on %s can edit and quit, all in Russian', (platform) => {
  const items = flatten(
    applicationMenu(translator('ru'), platform, { openFolder() {}, showLog() {}, installCommand() {} }),
  );
  expect(items.map(({ role }) => role)).toEqual(expect.arrayContaining(['copy', 'paste', 'selectAll', 'quit']));
  expect(items[0]?.role === 'appMenu').toBe(platform === 'darwin');
  const installs = (all: Item[]) => all.some(({ label }) => label?.includes('«greenloop»'));
  const installed = flatten(applicationMenu(translator('ru'), platform, { openFolder() {}, showLog() {} }));
  expect([installs(items), installs(installed)]).toEqual([true, false]);
  const labelled = items.filter(({ type, role }) => type !== 'separator' && role !== 'appMenu');
  expect(labelled.filter(({ label }) => !/^[А-Я]/.test(label ?? ''))).toEqual([]);
});

test.each([
  [true, '', ['cut', 'copy', 'paste', 'selectAll']],
  [false, 'text', ['copy']],
  [false, '', []],
])('the context menu (editable: %s, selection: %j) offers %j', (isEditable, selectionText, roles) => {
  expect(contextMenu(translator('en'), { isEditable, selectionText }).map(({ role }) => role)).toEqual(roles);
});
