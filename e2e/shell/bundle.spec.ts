import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { CHECKOUT } from '#e2e/support/environment.ts';

const out = (...parts: string[]) => path.join(CHECKOUT, 'out', ...parts);
const read = (...parts: string[]) => readFileSync(out(...parts), 'utf8');

test('only the desktop’s entry loads electron, and nothing loads that entry', () => {
  const files = readdirSync(out('main'));
  expect(files).toEqual(expect.arrayContaining(['index.js', 'cli.js', 'checkpoint-worker.js', 'parser-worker.js']));
  const loading = (name: RegExp) =>
    files.filter((file) =>
      new RegExp(`(from |import ?\\(?|require\\()["']${name.source}["']`).test(read('main', file)),
    );
  expect(loading(/electron(\/\w+)?/)).toEqual(['index.js']);
  expect(loading(/\.\/index\.js/)).toEqual([]);
});

test('the preload is one CommonJS file that needs nothing but electron', () => {
  expect(readdirSync(out('preload'))).toEqual(['index.cjs']);
  expect(read('preload', 'index.cjs').match(/require\(.*?\)|^import .*/gm)).toEqual(['require("electron")']);
});

test('the UI holds nothing that its content security policy would block', () => {
  expect(read('renderer', 'index.html')).not.toMatch(/<script(?![^>]* src=)/);
  const styles = readdirSync(out('renderer', 'assets')).filter((file) => file.endsWith('.css'));
  expect(styles).not.toEqual([]);
  const blocked = /url\(["']?(data:(?!image\/)|https?:)/;
  expect(styles.filter((file) => blocked.test(read('renderer', 'assets', file)))).toEqual([]);
});
