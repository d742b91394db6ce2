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
