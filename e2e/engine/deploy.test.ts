import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, test } from 'vitest';
import { checkedProject } from '#e2e/support/bug-checker.ts';
import { TestApp } from '#e2e/support/test-app.ts';

/** Serves the source as it was when the server started. */
const SERVER = `
const page = require('fs').readFileSync('src/a.ts');
const server = require('http').createServer((request, response) => {
  if (request.url === '/oops') console.log('src/a.ts:1:1: error: out of stock');
  require('fs').appendFileSync('access.log', request.url);
  response.end(page);
}).listen(Number(process.argv[2]), '127.0.0.1', () => console.log('Listening on http://127.0.0.1:' + server.address().port + '/'));
`;
const WEB = { kind: 'deploy' as const, name: 'web' };

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as { port: number };
  await once(server.close(), 'close');
  return port;
}

async function deployed(definition) {
  const app = await TestApp.open({
    files: checkedProject({ 'src/a.ts': 'one', 'server.cjs': SERVER }, `deploy:\n  web:\n${definition}`),
  });
  await app.expectStates({ check: 'passed', web: 'stopped' });
  await app.call('job.run', WEB);
  await app.expectStates({ web: 'ready' });
  const page = (route = '') => fetch(app.job('web').url + route).then((response) => response.text());
  return { app, page };
}

test('a started server keeps running while the builds are red, and restarts on the same port when they are green', async () => {
  const port = await freePort();
  const { app, page } = await deployed(`    command: node server.cjs ${port}\n    ready: http://127.0.0.1:${port}/\n`);
  app.save({ 'src/a.ts': 'BUG x' });
  await app.expectStates({ check: 'failed', web: 'ready' });
  expect(await page()).toBe('one');

  app.save({ 'src/a.ts': 'two' });
  await expect.poll(page).toBe('two');
  // Its own log is no change to rerun or restart for.
  await app.app.projects.all[0].jobs.builds.settle(new AbortController().signal);
  expect([app.runCount('check'), app.runCount('web')]).toEqual([3, 2]);
  await app.call('job.stop', WEB);
  await app.expectStates({ web: 'stopped' });
  await expect(fetch(`http://127.0.0.1:${port}/`)).rejects.toThrow('fetch failed');
});

test('with a ready pattern the link comes from the output, problems show live, and restart: false holds', async () => {
  const { app, page } = await deployed('    command: node server.cjs 0\n    ready: Listening on\n    restart: false\n');
  await page('oops');
  await expect.poll(() => app.job('web').run.errors).toBe(1);
  app.save({ 'src/a.ts': 'two' });
  await expect.poll(() => [app.runCount('check'), app.job('check').state]).toEqual([2, 'passed']);
  expect([await page(), app.runCount('web')]).toEqual(['one', 1]);
});

test('a server that writes a file at each start stops restarting itself', async () => {
  const stamp = "require('fs').writeFileSync('stats.json', String(Math.random())); setInterval(() => {}, 1000)";
  const files = checkedProject({ 'src/a.ts': '', 'stamp.cjs': stamp }, 'deploy:\n  web: node stamp.cjs\n');
  const app = await TestApp.open({ files });
  await app.expectStates({ check: 'passed' });
  await app.call('job.run', WEB);
  // Each life makes the build run once more. Only in the last does no restart follow that.
  const rests = () =>
    app.job('check').state === 'passed' &&
    app.job('web').state === 'ready' &&
    app.runCount('check') > app.runCount('web');
  await expect.poll(() => app.runCount('web') >= 3 && rests()).toBe(true);
  const lives = app.runCount('web');
  await app.app.projects.all[0].jobs.builds.settle(new AbortController().signal);
  expect(app.runCount('web')).toBe(lives);
});

test('a server that dies shows why, and a script runs only on demand', async () => {
  const more = 'deploy:\n  web: node missing.cjs\nscripts:\n  seed: node check.cjs\n';
  const app = await TestApp.open({ files: checkedProject({ 'src/a.ts': 'NIT x' }, more) });
  await app.expectStates({ check: 'warnings', seed: 'idle' });
  await app.call('job.run', WEB);
  await app.call('job.run', { kind: 'script', name: 'seed' });
  await app.expectStates({ web: 'failed', seed: 'warnings' });
  expect(await app.call('job.problems', WEB)).toMatchObject([{ message: expect.stringContaining('missing.cjs') }]);
});
