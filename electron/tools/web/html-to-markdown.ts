import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';
import Turndown from 'turndown';

export interface HtmlPage {
  html: string;
  url: string;
}

export interface MarkdownPage {
  title?: string;
  markdown: string;
  /** Where a `<meta>` refresh would go. */
  refresh?: string;
}

/** As much of the DOM as is used here; the engine is compiled without the browser's types. */
interface Element {
  readonly innerHTML: string;
  textContent: string | null;
  readonly children: ArrayLike<Element>;
  getAttribute(name: string): string | null;
  setAttribute(name: string, value: string): void;
  removeAttribute(name: string): void;
  querySelector(selector: string): Element | null | undefined;
  querySelectorAll(selector: string): ArrayLike<Element>;
  remove(): void;
}

const UNSEEN = 'script, style, template, svg, canvas, iframe, object, embed, link, meta, title, [hidden]';
/** Below this, a page is passed on whole, with its menus: they are cheap, and they lead to the other pages. */
const SHORT_PAGE = 8000;
/** Deeper elements are only their text: the converter's time grows steeply with the depth, as after unclosed tags. */
const MAX_DEPTH = 50;
/** So many elements side by side are an index or a table, on which Readability takes quadratic time. */
const WIDEST_ARTICLE = 500;

export function htmlToMarkdown({ html, url }: HtmlPage): MarkdownPage {
  // Linkedom does not supply the tags that HTML lets a page leave out.
  const inner = html.replace(/<(?:!doctype|\/?(?:html|head|body|frameset))(?:\s[^<>]{0,2000})?>/gi, '');
  const { document } = parseHTML(`<html><head></head><body>${inner}</body></html>`) as unknown as {
    document: { body: Element };
  };
  const { body } = document;
  const title = body.querySelector('title:not(svg title)')?.textContent?.replace(/\s+/g, ' ').trim().slice(0, 200);
  const base = URL.parse(body.querySelector('base[href]')?.getAttribute('href') ?? '', url)?.href ?? url;
  const refresh = refreshTarget(body, base);
  for (const element of Array.from(body.querySelectorAll(UNSEEN))) element.remove();
  flattenBelow(body, MAX_DEPTH);
  makeAbsolute(body, 'href', base);
  makeAbsolute(body, 'src', base);
  return { title, refresh, markdown: mainContent(document) };
}

function flattenBelow(element: Element, depth: number): void {
  if (depth === 0) element.textContent = element.textContent ?? '';
  else for (const child of Array.from(element.children)) flattenBelow(child, depth - 1);
}

function mainContent(document: { body: Element }): string {
  const { body } = document;
  const converter = createConverter();
  const whole = converter.turndown(body.innerHTML);
  if (whole.length <= SHORT_PAGE) return whole;
  const length = textLength(body);
  const main = body.querySelector('main, [role=main]');
  if (main && textLength(main) > length / 5) return converter.turndown(main.innerHTML);
  if (isTooWide(body)) return whole;
  // Readability is made for articles. Where it keeps little, as of an index or a reference, it has guessed wrong.
  const article = new Readability(document as never, { keepClasses: true }).parse();
  const kept = (article?.textContent ?? '').replace(/\s/g, '').length;
  return article?.content && kept > length / 2 ? converter.turndown(article.content) : whole;
}

function isTooWide({ children }: Element): boolean {
  return children.length > WIDEST_ARTICLE || Array.from(children).some(isTooWide);
}

function refreshTarget(body: Element, base: string): string | undefined {
  const content = body.querySelector('meta[http-equiv=refresh i]')?.getAttribute('content') ?? '';
  const target = /url\s*=\s*["']?([^"']+)/i.exec(content.slice(0, 2000))?.[1];
  return target && URL.parse(target, base)?.href;
}

function textLength(element: Element): number {
  return (element.textContent ?? '').replace(/\s/g, '').length;
}

/** Scripts and inline data are no addresses that a model could use. */
function makeAbsolute(body: Element, attribute: string, base: string): void {
  for (const element of Array.from(body.querySelectorAll(`[${attribute}]`))) {
    const target = URL.parse(element.getAttribute(attribute) ?? '', base);
    if (target && /^(https?|mailto):$/.test(target.protocol)) element.setAttribute(attribute, target.href);
    else element.removeAttribute(attribute);
  }
}

function createConverter(): Turndown {
  const converter = new Turndown({ headingStyle: 'atx', codeBlockStyle: 'fenced', bulletListMarker: '-' });
  // A model would copy the backslashes of `snake\_case` into its code.
  converter.escape = (text) => text;
  return converter
    .addRule('code', { filter: 'pre', replacement: (_, node) => codeBlock(node as Element) })
    .addRule('cell', {
      filter: ['th', 'td'],
      replacement: (content) => ` ${content.trim().replace(/\s+/g, ' ').replaceAll('|', '\\|')} |`,
    })
    .addRule('row', { filter: 'tr', replacement: (content) => `\n|${content}\n` })
    .addRule('rows', { filter: ['thead', 'tbody', 'tfoot'], replacement: (content) => content })
    .addRule('table', { filter: 'table', replacement: (content, node) => table(content, node as Element) });
}

function codeBlock(pre: Element): string {
  const code = (pre.textContent ?? '').trimEnd();
  const classes = [pre.querySelector('code'), pre].map((element) => element?.getAttribute('class') ?? '').join(' ');
  const language = /\blang(?:uage)?-([\w+#-]+)/.exec(classes)?.[1] ?? '';
  const fence = (code.match(/`{3,}/g) ?? []).reduce(
    (best, run) => (run.length < best.length ? best : `${run}\``),
    '```',
  );
  return `\n\n${fence}${language}\n${code}\n${fence}\n\n`;
}

function table(content: string, node: Element): string {
  const lines = content.split('\n').filter((line) => line.trim() !== '');
  const columns = node.querySelector('tr')?.children.length ?? 1;
  lines.splice(lines.findIndex((line) => line.startsWith('|')) + 1, 0, `|${' --- |'.repeat(columns)}`);
  return `\n\n${lines.join('\n')}\n\n`;
}
