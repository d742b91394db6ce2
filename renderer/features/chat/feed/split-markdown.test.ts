import * as fc from 'fast-check';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import ReactMarkdown from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { expect, test } from 'vitest';
import { splitMarkdown } from './split-markdown.ts';

const LONG = 'word '.repeat(130).trim();

function html(text: string): string {
  return renderToStaticMarkup(createElement(ReactMarkdown, { remarkPlugins: [remarkGfm] }, text));
}

test('the parts read as the whole does', async () => {
  const block = fc.constantFrom(
    LONG,
    '# Title',
    `> ${LONG}`,
    '| a | b |\n|---|---|\n| 1 | 2 |',
    '```ts\nconst a = 1;\n\n[key]: 2\n```',
    '````md\n```\ninner\n```\n````',
    '~~~\n```\n~~~',
    ' ```\n\nnot a paragraph\n ```',
    '```inline``` text',
    'Steps:\n\n1. one\n\n   ```sh\n   ls\n\n   pwd\n   ```\n\n1. two\n\nDone.',
    'See [the page][page].',
    '[page]: https://example.com',
  );
  await fc.assert(
    fc.property(fc.array(block, { maxLength: 8 }), fc.constantFrom('\n', '\r\n'), (blocks, lineEnd) => {
      const text = blocks.join('\n\n');
      const parts = splitMarkdown(text.replaceAll('\n', lineEnd)).map((part) =>
        html(part.kind === 'prose' ? part.text : `~~~~~${part.language}\n${part.code}\n~~~~~`),
      );
      expect(parts.join('\n').replaceAll('\r', '')).toBe(html(text));
    }),
    { numRuns: 60 },
  );
});

test.each([
  ['paragraphs', (index: number) => `Paragraph ${index}.\n\n`],
  ['bullets', (index: number) => `- item ${index}\n`],
  ['numbered items', (index: number) => `${index + 1}. item\n\n`],
])('of many %s, only a short last part changes as more come', (_, piece) => {
  const textOf = (length: number) => Array.from({ length }, (_unused, index) => piece(index)).join('');
  const [before, after] = [splitMarkdown(textOf(2000)), splitMarkdown(textOf(2100))];
  expect(after.slice(0, before.length - 1)).toEqual(before.slice(0, -1));
  expect(JSON.stringify(after.at(-1)).length).toBeLessThan(3000);
});

test('a block of code is open until its fence comes', () => {
  expect(splitMarkdown('Here:\n```js\nlet a')).toEqual([
    { kind: 'prose', text: 'Here:' },
    { kind: 'code', language: 'js', code: 'let a', open: true },
  ]);
});
