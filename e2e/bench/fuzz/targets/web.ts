// Nothing is fetched: addresses and pages are only parsed.
import assert from 'node:assert/strict';
import { ToolError } from '../../../../electron/tools/tool.ts';
import { parseAddress } from '../../../../electron/tools/web/address.ts';
import { bodyText } from '../../../../electron/tools/web/body-text.ts';
import { htmlToMarkdown } from '../../../../electron/tools/web/html-to-markdown.ts';
import { defineTarget, type MakeTarget, samplesOf } from '../target.ts';

const url = new URL('https://example.invalid/docs/');

export const pages: MakeTarget = () =>
  defineTarget({
    samples: samplesOf(
      '<!doctype html><html><head><meta charset="utf-8"><title>A  page</title><base href="/a/"></head>\n<body><h1>One</h1>\n<p>Some <b>text</b> &amp; <a href="../b?c=1#d">a link</a>.</p></body></html>',
      '<meta http-equiv="refresh" content="0; url=/next">\n<nav><ul><li><a href="javascript:a()">Menu</a>\n<li><img src="a.png" alt="b"></ul></nav>',
      '<main><table><thead><tr><th>a|b</th></tr></thead>\n<tr><td><code>c</code></td></tr>\n</table>\n<pre class="language-ts"><code>``` a_b\n</code></pre></main>',
      '<article><blockquote><ol start="3">\n<li>One<br>two</li>\n</ol></blockquote><script>a < b</script><svg><title>x</title></svg>\n<div hidden>no</div></article>',
    ),
    inputs: 1000,
    words: [
      '<div>',
      '</div>',
      '<table>',
      '<td>',
      '<pre>',
      '<li>',
      '<a href="',
      '<!--',
      '&#',
      '<b>',
      '<frameset>',
      '</body>',
    ],
    longest: 64_000,
    async parse({ text }) {
      const html = await bodyText({ url, status: 200, contentType: 'text/html', body: Buffer.from(text) });
      return htmlToMarkdown({ html: html ?? '', url: url.href });
    },
    check({ title = '', markdown }) {
      assert.ok(title.length <= 200 && !title.includes('\n'), 'a title is one short line');
      assert.equal(typeof markdown, 'string', 'a page has a text');
    },
  });

export const addresses: MakeTarget = () =>
  defineTarget({
    samples: samplesOf('https://example.invalid:8443/a?b=c#d', 'localhost:3000/a', '[::1]:80', 'пример.invalid/а'),
    inputs: 4000,
    words: ['file:', '://', 'user:word@', '0x7f', '%2e', 'a.'],
    longest: 16_000,
    parse({ text }) {
      try {
        return parseAddress(text);
      } catch (error) {
        if (error instanceof ToolError) return undefined;
        throw error;
      }
    },
    check(address) {
      if (!address) return;
      assert.match(address.href, /^https?:\/\/[^@/]+\//, 'an address is of the web, and has no login');
      assert.equal(address.host, address.host.toLowerCase(), 'a host has one spelling');
    },
  });
