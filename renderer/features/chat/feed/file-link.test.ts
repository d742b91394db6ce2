import { expect, test } from 'vitest';
import { placeOf } from './file-link.ts';

test.each([
  ['src/cart.ts', 'src/cart.ts', undefined],
  ['./src/cart.ts#L9-L12', 'src/cart.ts', 9],
  ['cart.ts:9:4', 'cart.ts', 9],
  ['/home/shop/src/cart.ts:9', 'src/cart.ts', 9],
  ['docs/%D1%86%D0%B5%D0%BD%D1%8B%201.md#top', 'docs/цены 1.md', undefined],
  ['100%.md', '100%.md', undefined],
])('%s names a place', (href, path, line) => {
  expect(placeOf(href, '/home/shop')).toEqual({ path, line });
});

test.each([
  '',
  '#top',
  'src/',
  '../other/a.ts',
  'src/%2E%2E/%2E%2E/a.ts',
  '..\\a.ts',
  '/home/shop2/a.ts',
  '~/a.ts',
  '//host/a.ts',
  'C:\\a.ts',
  'mailto:a@example.invalid',
  'javascript:alert(1)',
])('“%s” names none', (href) => {
  expect(placeOf(href, '/home/shop')).toBeUndefined();
});
