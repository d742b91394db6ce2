import { expect, test } from 'vitest';
import { ui as en } from '#shared/i18n/en/ui/index.ts';
import { ui as ru } from '#shared/i18n/ru/ui/index.ts';
import { PAGES } from '../features/settings/settings-pages.ts';
import { textsUnder } from './words.ts';

function texts(catalogue: object, prefix = ''): [string, string][] {
  return Object.entries(catalogue).flatMap(([key, value]: [string, string | object]) =>
    typeof value === 'string' ? [[prefix + key, value] as [string, string]] : texts(value, `${prefix}${key}.`),
  );
}

test('each Russian text takes the same values as its English one', () => {
  const english = new Map(texts(en));
  const values = (text = '') => [...text.matchAll(/\{\{.+?\}\}/g)].map(String).sort().join();
  const differing = texts(ru).filter(
    ([key, text]) => values(text) !== values(english.get(key.replace(/_(few|many)$/, '_other'))),
  );
  expect(differing).toEqual([]);
});

test('every text is named somewhere in the window’s code', () => {
  const sources = import.meta.glob<string>(['../**/*.{ts,tsx}', '!**/*.test.ts'], {
    query: '?raw',
    import: 'default',
    eager: true,
  });
  // Keys such as 'git.push', and those that are put together, such as `git.status.${status}`.
  const named = Object.values(sources)
    .flatMap((source) => [...source.matchAll(/(?<=['`])[a-z]+\.(?:[\w.-]|\$\{[^}]+\})+(?=['`])/g)])
    .map(([key]) => new RegExp(`^${key.replace(/\$\{[^}]+\}/g, '[^.]+').replace(/\.(?!\])/g, '\\.')}(_one|_other)?$`));
  expect(texts(en).filter(([key]) => !named.some((pattern) => pattern.test(key)))).toEqual([]);
});

test.each(PAGES.flatMap((page) => page.texts))('the search of the settings finds texts under %s', (part) => {
  expect(textsUnder(part, 'en')).not.toEqual([]);
  expect(textsUnder(part, 'ru')).not.toEqual([]);
});

test.each([
  ['развёртывание', /депло/i],
  ['MCP-сервер', /сервер\S* MCP/i],
  ['задание', /бриф/i],
  ['рецензия', /ревью|слеп\S+ проверк/i],
  ['поле сообщения', /пол\S+ ввода/i],
  ['навык', /скил/i],
])('Russian has the one term “%s”', (_, others) => {
  expect(texts(ru).filter(([, text]) => others.test(text))).toEqual([]);
});
