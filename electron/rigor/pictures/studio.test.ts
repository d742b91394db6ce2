import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { createTemporaryFolder, removeFolder } from '#e2e/support/folders.ts';
import { png } from '#e2e/support/rigor.ts';
import { browserEnvironment } from '#e2e/support/web-site.ts';
import { ImageStore } from '../../platform/images.ts';
import { Studio } from './studio.ts';

describe.skipIf(!browserEnvironment())('in a real browser', () => {
  const folder = createTemporaryFolder();
  const studio = new Studio(
    { env: browserEnvironment(), images: new ImageStore(folder) },
    new AbortController().signal,
  );
  afterAll(() => studio.close().then(() => removeFolder(folder)));
  const picture = (files) =>
    studio.picture(Object.keys(files)[0], async (name) => files[name] && Buffer.from(files[name]));

  test('an image is measured from its pixels, whatever its name says', async () => {
    const colourAt = (x, y) => (y >= 150 ? '00000000' : x < 100 || x >= 300 ? '2060c0' : 'f0a020');
    expect(await picture({ 'photo.jpg': png(400, 200, colourAt) })).toMatchObject({
      width: 400,
      height: 200,
      palette: expect.arrayContaining([
        { colour: '#2060c0', share: 37.5 },
        { colour: '#f0a020', share: 37.5 },
        { colour: 'transparent', share: 25 },
      ]),
      regions: [
        { colour: '#f0a020', left: 25, right: 75, top: 0, bottom: 75 },
        { colour: 'transparent', top: 75 },
        { colour: '#2060c0', left: 0, right: 25 },
        { colour: '#2060c0', left: 75, right: 100 },
      ],
    });
  });

  test('an SVG takes its size from its view box, also when saved as UTF-16', async () => {
    const svg =
      '\uFEFF<?xml version="1.0" encoding="UTF-16"?><svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 10"><rect width="40" height="10" fill="#123456"/></svg>';
    expect(await picture({ 'a.svg': Buffer.from(svg, 'utf16le') })).toMatchObject({
      width: 40,
      height: 10,
      palette: [{ colour: '#123456', share: 100 }],
    });
  });

  test('a cut-off image and a broken SVG give no picture', async () => {
    const whole = png(64, 64, (x, y) => ((x * y * 2654435761) % 0xffffff).toString(16).padStart(6, '0'));
    expect(await picture({ 'a.png': whole.subarray(0, whole.length / 2) })).toBeUndefined();
    expect(await picture({ 'a.svg': '<svg xmlns="http://www.w3.org/2000/svg"><rect></svg>' })).toBeUndefined();
  });

  test('a page gets its own files and no network', async () => {
    let connections = 0;
    const server = createServer((_request, response) => response.end()).on('connection', () => connections++);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    const there = `127.0.0.1:${server.address().port}`;
    const page = `<link rel="stylesheet" href="../мой стиль.css"><link rel="preconnect" href="http://${there}"><img src="http://${there}/i">
      <script>fetch('http://${there}/f'); new WebSocket('ws://${there}'); open('http://${there}/w')</script>`;
    const result = await picture({ 'site/index.html': page, 'мой стиль.css': 'html { background: #008040 }' });
    expect(result).toMatchObject({ width: 1280, height: 800, palette: [{ colour: '#008040' }] });
    expect(connections).toBe(0);
  });
});
