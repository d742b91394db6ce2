import { expect, test } from 'vitest';
import { htmlToMarkdown } from './html-to-markdown.ts';

const markdownOf = (html) => htmlToMarkdown({ html, url: 'https://example.invalid/' }).markdown;

test('a page of unclosed tags keeps all its text', () => {
  const markdown = markdownOf('<blockquote><ul><li>word '.repeat(3000));
  expect(markdown.match(/word/g)).toHaveLength(3000);
});

test('a stray frameset does not take the place of the page', () => {
  expect(markdownOf('<div><frameset><p>Hello</p></div>')).toBe('Hello');
});

test('a page of thousands of items side by side is passed on whole', () => {
  const markdown = markdownOf(`<nav>Menu</nav><ul>${'<li><img src="a.png" alt="b"></li>'.repeat(2000)}</ul>`);
  expect(markdown.match(/^Menu|a\.png/g)).toHaveLength(2001);
});
