import { expect, test } from 'vitest';
import { isPermitted, isUiUrl, UI_URL, webLink } from './addresses.ts';

test.each([
  [UI_URL, true],
  ['greenloop://ui', true],
  ['greenloop://ui/index.html#chat', true],
  ['greenloop://ui.example.invalid/', false],
  ['greenloop://ui@example.invalid/', false],
  ['https://ui/', false],
  ['file:///ui/', false],
  ['data:text/html,ui', false],
  ['', false],
])('%s is our page: %s', (url, expected) => {
  expect(isUiUrl(url)).toBe(expected);
  expect(isPermitted('clipboard-read', url)).toBe(expected);
});

test.each(['media', 'geolocation', 'openExternal', 'notifications'])('even our page is refused %s', (permission) => {
  expect(isPermitted(permission, UI_URL)).toBe(false);
});

test.each([
  ['http://localhost:5173', 'http://localhost:5173/'],
  [' HTTPS://example.invalid/a b', 'https://example.invalid/a%20b'],
  ['file:///bin/sh', undefined],
  ['javascript:alert(1)', undefined],
  ['vscode://file/a', undefined],
  ['C:\\Windows\\notepad.exe', undefined],
  ['not a link', undefined],
])('the link %s opens as %s', (url, expected) => {
  expect(webLink(url)).toBe(expected);
});
