import { describe, expect, onTestFinished, test } from 'vitest';
import { toolBench } from '#e2e/support/tool-bench.ts';
import { browserEnvironment, content, redirect, webSite } from '#e2e/support/web-site.ts';
import { imageTypeOf } from '#shared/domain/image-type.ts';
import type { ToolContext } from '../tool.ts';
import type { Place } from './address.ts';
import { browserAction } from './browser-action.ts';
import { ChatBrowsers } from './chat-browsers.ts';

const env = browserEnvironment();
/** Every name leads to the test's own servers, and those that end in `.test` count as public. */
const locate = async (hostname: string): Promise<Place> => ({
  addresses: ['127.0.0.1'],
  local: !hostname.endsWith('.test'),
});

function browsing(overrides: Partial<ToolContext> = {}, idleMs?: number) {
  const browsers = new ChatBrowsers({ env: env ?? {}, locate }, idleMs);
  onTestFinished(() => browsers.dispose());
  const tool = browserAction(browsers, 'chat');
  const bench = toolBench({}, overrides);
  const call = (action: string, rest = {}) => bench.call(tool, { action, ...rest });
  /** The output, or the error's message. */
  const text = (action: string, rest = {}) =>
    call(action, rest).then(
      ({ output }) => output,
      (error: Error) => error.message,
    );
  /** On a busy machine an action's effect can come late, and is then told with the next result. */
  const until = async (part: string, action: string, rest = {}) => {
    let output = await text(action, rest);
    await expect.poll(async () => (output.includes(part) ? output : (output = await text('scroll')))).toContain(part);
    return output;
  };
  return { browsers, call, text, until, action: (action: string) => bench.action(tool, { action }) };
}

test('a call that lacks a page or an address is told so, and starts no browser', async () => {
  const { text, action } = browsing();
  expect(await text('click', { selector: 'a' })).toContain('No page is open');
  expect(await text('open')).toBe('open needs a url.');
  expect(await action('close')).toEqual({ kind: 'none' });
});

describe.skipIf(!env)('in a real browser', () => {
  test('a form is filled in and sent, with outlines, errors, a picture and a card', async () => {
    const rows = Array.from({ length: 600 }, (_, index) => `<p>Row number ${index} of the list</p>`).join('');
    const site = await webSite({
      '/': `<title>Shop</title><script>console.error('Low stock'); missing()</script>
        <button onclick="this.textContent = confirm('Sure?')">Ask</button>
        <form action="/list"><select name="size"><option>S<option>M</select><input name="q" aria-label="Query"></form>`,
      '/list': rows,
    });
    const { call, text, until, action, browsers } = browsing();
    const opened = await call('open', { url: site.url });
    expect(opened.card).toEqual({ kind: 'page', url: `${site.url}/`, title: 'Shop' });
    expect(opened.output).toMatch(/Console errors:\nLow stock.*\nUncaught ReferenceError: missing is not defined$/);
    expect(await action('click')).toEqual({ kind: 'host', host: site.host });
    expect(browsers.urlOf('another chat')).toBeUndefined();

    const ref = /button "Ask" \[ref=(\w+)\]/.exec(opened.output)?.[1];
    const clicked = await text('click', { selector: ref });
    expect(clicked).toMatch(/dismissed: Sure\?[^]*button "false"/);
    expect(clicked).not.toContain('Console errors');
    expect(await text('click', { selector: 'No such [thing' })).toContain('Nothing visible matches');
    expect(await text('click', { selector: 'select, input' })).toContain('2 elements match');
    expect((await call('screenshot')).images?.map(imageTypeOf)).toEqual(['image/png']);

    await call('type', { selector: 'select', text: 'M' });
    const list = await until('Row number', 'type', { selector: 'input', text: 'чай', submit: true });
    expect(site.requests).toContain(`/list?size=M&q=${encodeURIComponent('чай')}`);
    expect(list).toMatch(/Row number 0 [^]*scroll down for more/);
    await expect.poll(() => text('scroll')).toContain('scroll up for what is above');

    await call('close');
    expect(await text('scroll')).toContain('No page is open');
  });

  test('no kind of navigation reaches a host that is not approved', async () => {
    const other = await webSite({ '/there': '<h1>Arrived</h1>' });
    const target = `http://other.test:${other.port}/there`;
    const site = await webSite({
      '/redirect': redirect('/hop'),
      '/hop': redirect(target),
      '/meta': `<meta http-equiv="refresh" content="0; url=${target}">`,
      '/script': `<script>location = '${target}'</script>`,
      '/': `<a href="${target}">Link</a> <a href="/hop">Hop</a> <a target="_blank" href="/hop">Tab</a>
        <button onclick="window.open('${target}')">Popup</button> <iframe src="/hop"></iframe>
        <form method="post" action="${target}"><button>Post</button></form>`,
    });
    let allowed = false;
    const { until } = browsing({ allows: async () => allowed });
    const origin = `http://site.test:${site.port}`;
    const refusal = `${target} which was not requested: its host is not approved`;
    for (const route of ['/redirect', '/meta', '/script']) {
      expect(await until(refusal, 'open', { url: origin + route })).toContain(refusal);
    }
    expect(await until('not allowed', 'open', { url: origin })).toContain(
      `were not allowed: http://other.test:${other.port}`,
    );
    for (const selector of ['Link', 'Hop', 'Tab', 'Popup', 'Post']) {
      expect(await until(refusal, 'click', { selector })).toContain(`URL: ${origin}/\n`);
    }
    expect(other.connections).toBe(0);

    allowed = true;
    expect(await until('Arrived', 'click', { selector: 'Popup' })).toContain('heading "Arrived"');
  });

  test('a public page loads from public hosts, and never from local ones, even approved', async () => {
    const inner = await webSite({ '/': 'Inner' });
    const cdn = await webSite({ '/a.js': content('text/javascript', 'document.write("<h1>From afar</h1>")') });
    const site = await webSite({
      '/hop': redirect(inner.url),
      '/worker.js': content('text/javascript', `fetch('${inner.url}').catch(() => postMessage(0))`),
      '/': `<script src="http://cdn.test:${cdn.port}/a.js"></script><a href="${inner.url}">In</a><img src="/hop">
        <link rel="preconnect" href="${inner.url}"><img src="http://intranet:${inner.port}/"><iframe src="${inner.url}"></iframe>
        <script>Promise.allSettled([
          fetch('${inner.url}', { mode: 'no-cors' }),
          new Promise((done) => { new WebSocket('ws://${inner.host}').onclose = done }),
          new Promise((done) => { new Worker('/worker.js').onmessage = done }),
        ]).then(() => fetch('/tried'))</script>`,
    });
    const { text, until } = browsing({ allows: async () => true });
    expect(await text('open', { url: `http://site.test:${site.port}` })).toContain('heading "From afar"');
    await expect.poll(() => site.requests).toContain('/tried');
    expect(await until('may not lead', 'click', { selector: 'In' })).toContain('may not lead into the local network');
    expect(inner.connections).toBe(0);
    expect(await text('open', { url: inner.url })).toContain('Inner');
  });

  test('a local page reaches another local host once that has been opened', async () => {
    const api = await webSite({ '/': 'API' });
    const site = await webSite({ '/': `<img src="${api.url}/picture">` });
    const { text } = browsing();
    expect(await text('open', { url: site.url })).toContain(`were not allowed: ${api.url}`);
    expect(api.connections).toBe(0);
    await text('open', { url: api.url });
    await text('open', { url: site.url });
    expect(api.requests).toContain('/picture');
  });

  test('a stop ends a page that hangs', async () => {
    const stop = new AbortController();
    const site = await webSite({
      '/': `<script>navigator.sendBeacon('/hanging'); for (;;);</script>`,
      '/hanging': () => stop.abort(new Error('Stopped')),
    });
    const { text, browsers } = browsing({ signal: stop.signal });
    expect(await text('open', { url: site.url })).toBe('Stopped');
    expect(browsers.urlOf('chat')).toBeUndefined();
  });

  test('an idle page is closed', async () => {
    let held = false;
    const site = await webSite({
      '/': `<script>new EventSource('/events').onmessage = () => {}</script>`,
      '/events': (response) => {
        held = true;
        response
          .on('close', () => (held = false))
          .writeHead(200, { 'content-type': 'text/event-stream' })
          .write('\n');
      },
    });
    const { call, browsers } = browsing({}, 1);
    await call('open', { url: site.url });
    expect(held).toBe(true);
    await expect.poll(() => held).toBe(false);
    expect(browsers.urlOf('chat')).toBeUndefined();
  });
});
