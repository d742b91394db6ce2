import { brotliCompressSync, gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { toolBench } from '#e2e/support/tool-bench.ts';
import { browserEnvironment, content, redirect, webSite } from '#e2e/support/web-site.ts';
import { isLocalAddress, parseAddress, placeOf } from './address.ts';
import { guardedGet } from './guarded-get.ts';
import { htmlToMarkdown } from './html-to-markdown.ts';
import { webFetch } from './web-fetch.ts';

const env = browserEnvironment();
const tool = webFetch(env ?? {});
const fetched = async (url: string): Promise<string> => (await toolBench().call(tool, { url })).output;
const gate = (allowed = false) => ({ signal: new AbortController().signal, allows: () => Promise.resolve(allowed) });
const PNG = Buffer.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'latin1');

test.each([
  ['HTTPS://Example.COM:443/a', 'example.com'],
  ['example.com/docs', 'example.com'],
  [' localhost:3000 ', 'localhost:3000'],
  ['http://0x7f.1:81/', '127.0.0.1:81'],
  ['http://[::1]:81/', '[::1]:81'],
])('the action for %s names the host %s', async (url, host) => {
  expect(await toolBench().action(tool, { url })).toEqual({ kind: 'host', host });
});

test.each([
  ['file:///a.txt', 'Only http and https'],
  ['javascript:1', 'Only http and https'],
  ['what is this', 'is not a URL'],
  ['https://a.example.com@b.example.com/', 'user name'],
  [`https://example.com/${'a'.repeat(8000)}`, 'at most 8000'],
])('a bad address is refused before the gate (%#)', (url, message) => {
  expect(() => parseAddress(url)).toThrow(message);
});

test('addresses are told apart, in every spelling', () => {
  const local = ['127.9.0.1', '10.1.2.3', '172.31.0.1', '192.168.1.1', '169.254.1.1', '0.0.0.0', '100.64.0.1'];
  expect([...local, '::1', '::', '::ffff:a00:1', 'fd00::1', 'fe80::1'].filter((ip) => !isLocalAddress(ip))).toEqual([]);
  expect(['203.0.113.5', '172.32.0.1', '2001:db8::1', '::ffff:cb00:7105'].filter(isLocalAddress)).toEqual([]);
  expect(placeOf(['10.0.0.1', '203.0.113.5'])).toEqual({ addresses: ['203.0.113.5'], local: false });
});

test('HTML becomes Markdown with absolute links, and a card', async () => {
  const site = await webSite({
    '/old': redirect('/docs/guide'),
    '/docs/guide': `<!doctype html><title>The guide</title><script>secret()</script><h1>Set-up</h1>
      <p>See <a href="../api">max_size</a> <a href="javascript:x()">here</a><img alt="dot" src="data:image/png;base64,AAAA">
      <pre><code class="language-js">a &lt; b</code></pre><table><tr><th>A<th>B<tr><td>1<td>x|y</table>`,
  });
  const { output, card } = await toolBench().call(tool, { url: `${site.url}/old` });
  expect(output).toBe(
    `URL: ${site.url}/docs/guide\nTitle: The guide\n\n# Set-up\n\nSee [max_size](${site.url}/api) here\n\n` +
      '```js\na < b\n```\n\n| A | B |\n| --- | --- |\n| 1 | x\\|y |',
  );
  expect(card).toEqual({ kind: 'page', url: `${site.url}/docs/guide`, title: 'The guide' });
});

test.each(['main', 'article'])('a long page loses its menus and keeps its %s', (tag) => {
  const text = '<p>A sentence, long enough to count, about <a href="b">the matter</a> at hand.</p>'.repeat(200);
  const html = `<base href="/v2/"><nav><a href="/">Menu entry</a></nav><${tag}><h2>Topic</h2>${text}</${tag}>`;
  const { markdown } = htmlToMarkdown({ html, url: 'https://example.com/a' });
  expect(markdown).toContain('[the matter](https://example.com/v2/b)');
  expect(markdown).not.toContain('Menu entry');
});

test('text stays as it is, in any charset and compression', async () => {
  const russian = 'Привет, это проверка кодировки';
  const cases: [ReturnType<typeof content>, string][] = [
    [content('application/json', gzipSync('{"a_b": "<i>"}'), { 'content-encoding': 'gzip' }), '{"a_b": "<i>"}'],
    [content('text/plain', brotliCompressSync(russian), { 'content-encoding': 'br' }), russian],
    [content('text/plain; charset="KOI8-R"', iconv.encode(russian, 'koi8-r')), russian],
    [content('text/plain; charset=iso-8859-1', iconv.encode('café €5', 'cp1252')), 'café €5'],
    [content('text/plain; charset=iso-8859-1', russian), russian],
    [content('text/plain; charset=nonsense', iconv.encode(russian, 'cp1251')), russian],
    [content('text/plain; charset=utf-8', Buffer.from(`\uFEFF${russian}`, 'utf16le')), russian],
    [content('text/html', iconv.encode('<meta charset="shift_jis"><p>日本語', 'shift_jis')), '日本語'],
  ];
  const site = await webSite(Object.fromEntries(cases.map(([route], index) => [`/${index}`, route])));
  for (const [index, [, text]] of cases.entries()) {
    expect(await fetched(`${site.url}/${index}`)).toBe(`URL: ${site.url}/${index}\n\n${text}`);
  }
});

test('an image is shown, other binary content is refused, and an error status fails with its body', async () => {
  const site = await webSite({
    '/image': content('application/octet-stream', PNG),
    '/huge': content('image/png', Buffer.concat([PNG, Buffer.alloc(4e6)])),
    '/binary': content('text/plain', Buffer.of(1, 0, 0, 0, 2, 255, 3)),
  });
  const { call, mistake } = toolBench();
  expect((await call(tool, { url: `${site.url}/image` })).images).toEqual([PNG]);
  expect(await mistake(tool, { url: `${site.url}/huge` })).toContain('is over 3.75 MB');
  expect(await mistake(tool, { url: `${site.url}/binary` })).toContain('is binary');
  expect(await call(tool, { url: site.url })).toMatchObject({
    failed: true,
    output: expect.stringMatching(/HTTP 404\n\nNot here/),
  });
});

test('a compression bomb and an endless body are cut, and say so', async () => {
  const bomb = Buffer.concat(Array(500).fill(gzipSync(Buffer.alloc(4e6, 'a'))));
  const site = await webSite({
    '/bomb': content('text/plain', bomb, { 'content-encoding': 'gzip' }),
    '/endless': (response) => {
      const pour = (): boolean => response.write('я'.repeat(100_001));
      response.on('drain', pour).write('a');
      pour();
    },
  });
  for (const route of ['/bomb', '/endless']) {
    const output = await fetched(site.url + route);
    expect(output).toMatch(
      /cut short: it is over 8388608 bytes\.\n\na[aя]+\n\n\[Cut after 24000 of \d+ characters\.\]$/,
    );
  }
});

test('a silent server runs into the time limit, a broken one is named, and a stop ends the wait', async () => {
  const stop = new AbortController();
  const site = await webSite({
    '/silent': () => undefined,
    '/reset': (response) => response.destroy(),
    '/half': (response) => response.write('half', () => response.destroy()),
    '/stop': (response) => response.write('some', () => stop.abort(new Error('Stopped'))),
    '/loop': redirect('/loop'),
  });
  const get = (route: string, options = {}, context = gate()) =>
    guardedGet(new URL(site.url + route), context, options);
  await expect(get('/silent', { timeLimitMs: 50 })).rejects.toThrow('the time limit of 0.05 seconds ran out');
  await expect(get('/reset')).rejects.toThrow('the connection broke off');
  expect(await get('/half')).toMatchObject({ body: Buffer.from('half'), cut: 'the connection broke off' });
  await expect(get('/stop', {}, { ...gate(), signal: stop.signal })).rejects.toThrow('Stopped');
  await expect(get('/loop')).rejects.toThrow('redirects more than 10 times');
});

test('a redirect to another host is followed only if the gate allows that host', async () => {
  const other = await webSite({ '/there': content('text/plain', 'Arrived') });
  const site = await webSite({
    '/': redirect('/hop'),
    '/hop': redirect(`${other.url}/there`),
    '/meta': `<meta http-equiv="Refresh" content="0; URL='${other.url}/there'">`,
    '/ftp': redirect(`ftp://${other.host}/`),
  });
  expect(await toolBench().mistake(tool, { url: site.url })).toContain(`${other.url}/there which was not requested`);
  expect(await fetched(`${site.url}/meta`)).toContain(`refreshes to ${other.url}/there`);
  const { call, mistake } = toolBench(
    {},
    { allows: async (action) => action.kind === 'host' && action.host === other.host },
  );
  expect(await mistake(tool, { url: `${site.url}/ftp` })).toContain('only http and https');
  expect(other.connections).toBe(0);
  expect((await call(tool, { url: site.url })).output).toContain('Arrived');
});

test('a public page cannot redirect into the local network, though the gate allows every host', async () => {
  const inner = await webSite();
  const site = await webSite({ '/': redirect(inner.url) });
  const locate = async (hostname: string) => ({ addresses: ['127.0.0.1'], local: hostname !== 'public.test' });
  const got = guardedGet(new URL(`http://public.test:${site.port}/`), gate(true), { locate });
  await expect(got).rejects.toThrow('may not lead into the local network');
  expect([site.requests, inner.connections]).toEqual([['/'], 0]);
});

test.skipIf(!env)('render runs the scripts, and leaves JSON as it is', async () => {
  const site = await webSite({
    '/': `<body><script>fetch('/data').then((r) => r.json()).then(({ a }) => { document.body.innerHTML = '<h2>' + a + '</h2>' })</script>`,
    '/data': content('application/json', '{"a":"Built late"}'),
  });
  const { call } = toolBench();
  expect(await fetched(site.url)).toContain('call with render: true');
  expect((await call(tool, { url: site.url, render: true })).output).toContain('## Built late');
  expect((await call(tool, { url: `${site.url}/data`, render: true })).output).toMatch(/\n\n\{"a":"Built late"\}$/);
});

test('render with no browser says what is wrong', async () => {
  const site = await webSite();
  const without = webFetch({ GREENLOOP_BROWSER: 'no-such-browser' });
  expect(await toolBench().mistake(without, { url: site.url, render: true })).toContain('Chrome, Edge or Chromium');
});
