import type { Page } from 'playwright-core';

const MAX_OUTLINE_LENGTH = 12_000;
const EMPTY = '[The page has no outline.]';
const OVERLAP = 10;
const BOX = / \[box=-?[\d.]+,(-?[\d.]+),[\d.]+,[\d.]+\]/;

/** The page's roles, names and refs. Of a long one it gives the part from the scroll position on. */
export async function outlineOf(page: Page): Promise<string> {
  // With no body, as in an SVG file, Playwright would wait for one.
  if (!(await page.evaluate('document.body !== null'))) return EMPTY;
  const boxed = (await page.ariaSnapshot({ mode: 'ai', boxes: true })).split('\n');
  const lines = boxed.map((line) => line.replace(BOX, '').replace(' [cursor=pointer]', ''));
  const whole = lines.join('\n');
  if (whole.length <= MAX_OUTLINE_LENGTH) return whole || EMPTY;

  // It skips as many elements as lie above the window, since fixed and hidden ones are out of order.
  const tops = boxed
    .map((line, index) => ({ index, top: Number(BOX.exec(line)?.[1]) }))
    .filter(({ top }) => !Number.isNaN(top));
  const above = tops.filter(({ top }) => top < 0).length;
  const first = tops[above - OVERLAP]?.index ?? 0;
  const rest = lines.slice(first).join('\n');
  return [
    ...(first > 0 ? ['[Cut: scroll up for what is above.]'] : []),
    rest.slice(0, MAX_OUTLINE_LENGTH).toWellFormed(),
    ...(rest.length > MAX_OUTLINE_LENGTH ? ['[Cut: scroll down for more.]'] : []),
  ].join('\n');
}
