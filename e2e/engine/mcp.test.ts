import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { isAlive, mcpJson, startHttpServer, stdioEntry, TOKEN } from '#e2e/mcp/launch.ts';
import { startScriptedModel } from '#e2e/model/scripted-model.ts';
import { checkedProject } from '#e2e/support/bug-checker.ts';
import { runCli } from '#e2e/support/cli.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { call, done, edit } from '#e2e/support/replies.ts';
import { TestApp } from '#e2e/support/test-app.ts';

const STARTS = path.join('..', 'starts.log');
const add = (server) => call(`mcp__${server}__add`, { a: 2, b: 3 });
const states = (app) => app.view.mcp.map(({ state }) => state);
const confirmAll = (app) => app.call('mcp.confirm', { ids: app.view.mcp.map(({ id }) => id) });

function starts(root: string): number[] {
  const log = path.join(root, STARTS);
  return existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n').map(Number) : [];
}

async function http() {
  const running = await startHttpServer();
  onTestFinished(() => running.close());
  return running;
}

async function send(app, mode, ...replies) {
  app.model.push(...replies, { text: 'Finished.' });
  const { chatId } = await app.call('chat.create', { mode });
  await app.call('chat.send', { chatId, text: 'Count the stock' });
  return chatId;
}

test('nothing from the folder runs or is contacted before a yes to that very entry', async () => {
  const web = await http();
  const local = stdioEntry(STARTS);
  const app = await TestApp.open({ files: { '.mcp.json': mcpJson({ local, web: web.entry }) }, trusted: false });
  await expect(confirmAll(app)).rejects.toMatchObject({ failure: { code: 'projectUntrusted' } });
  await app.trust();
  await expect(app.call('mcp.restart', { id: app.view.mcp[0]!.id })).rejects.toThrow('not been allowed');
  await send(app, 'unrestricted', { calls: [add('local')] });
  expect((await app.waitFor('tool.finished')).output).toContain('There is no tool');
  await app.waitFor('turn.ended');

  await confirmAll(app);
  await app.restart();
  expect([states(app), starts(app.root), web.requests]).toEqual([['idle', 'idle'], [], 0]);
  const chatId = await send(app, 'auto', { calls: [add('local'), add('web')] });
  for (const nth of [1, 2]) {
    const { callId } = await app.waitFor('approval.requested', nth);
    await app.call('chat.answer', { chatId, callId, answer: 'approve' });
    expect((await app.waitFor('tool.finished', nth)).output).toBe('Sum: 5');
  }
  await app.waitFor('turn.ended');
  expect(app.model.requests.at(-1)?.schemas.mcp__web__add).toMatchObject({ required: ['a', 'b'] });
  expect(app.model.requests.at(-1)?.system).toContain('Counts are in boxes.');

  const oldIds = app.view.mcp.map(({ id }) => id);
  app.save({ '.mcp.json': '{"mcpServers": {' });
  await expect.poll(() => states(app)).toEqual(['invalid', 'connected', 'connected']);
  app.save({ '.mcp.json': mcpJson({ local: { ...local, env: { MODE: 'other' } }, web: web.entry }) });
  await expect.poll(() => states(app)).toEqual(['unconfirmed', 'connected']);
  await app.call('mcp.confirm', { ids: oldIds });
  await expect.poll(() => starts(app.root).map(isAlive)).toEqual([false]);
  expect(states(app)).toEqual(['unconfirmed', 'connected']);
});

test("the user's own server needs no yes, gets none of our keys, and its values show nowhere", async () => {
  const app = await TestApp.open({ files: {}, env: { FROM_SHELL: 'yes' } });
  const { command, args } = stdioEntry();
  const target = [command, ...args].map((word) => `"${word}"`).join(' ');
  await app.call('mcp.add', {
    name: 'mine',
    target,
    values: { STOCK_TOKEN: TOKEN, COPY: '${GREENLOOP_API_KEY:-none}' },
  });
  await expect.poll(() => states(app)).toEqual(['connected']);
  const reads = ['STOCK_TOKEN', 'GREENLOOP_API_KEY', 'COPY', 'FROM_SHELL'].map((name) =>
    call('mcp__mine__env', { name }),
  );
  await send(app, 'full', { calls: [...reads, call('mcp__mine__crash', {})] });
  await app.waitFor('turn.ended');
  expect((await app.logged('tool.finished')).map(({ output }) => output)).toEqual([
    'STOCK_TOKEN=[hidden]',
    'GREENLOOP_API_KEY=unset',
    'COPY=none',
    'FROM_SHELL=yes',
    expect.stringContaining('The shelf fell'),
  ]);
  expect(app.view.mcp).toMatchObject([{ state: 'failed', stderr: expect.stringContaining('The shelf fell') }]);
  expect(JSON.stringify([app.events, app.model.requests])).not.toContain(TOKEN);

  app.save({ '.mcp.json': mcpJson({ mine: { command: 'other' } }) });
  await expect.poll(() => states(app)).toEqual(['unconfirmed', 'failed']);
  await confirmAll(app);
  await expect.poll(() => states(app)).toEqual(['idle', 'replaced']);
  await app.call('mcp.remove', { name: 'mine' });
  await expect.poll(() => states(app)).toEqual(['idle']);
});

test('a server that fails is noted once, the others work, and Stop cancels a call', async () => {
  const app = await TestApp.open({
    files: { '.mcp.json': mcpJson({ gone: { command: 'no-such-program' }, web: (await http()).entry }) },
  });
  await confirmAll(app);
  const file = path.join(app.root, '..', 'wait');
  const chatId = await send(app, 'full', { calls: [add('web')] }, { calls: [call('mcp__web__wait', { file })] });
  await expect.poll(() => existsSync(file)).toBe(true);
  await app.call('chat.stop', { chatId });
  expect((await app.waitFor('turn.ended')).ending.kind).toBe('stopped');
  await expect.poll(() => readFileSync(file, 'utf8')).toBe('cancelled');
  expect(await app.logged('note')).toMatchObject([{ failure: { params: { name: 'gone' } } }]);
});

test('entering Plan cancels a call, and what a tool writes in Plan is taken back', async () => {
  const app = await TestApp.open({ files: { '.mcp.json': mcpJson({ web: (await http()).entry }) } });
  await confirmAll(app);
  const [file, note] = [path.join(app.root, '..', 'wait'), path.join(app.root, 'note.txt')];
  const chatId = await send(app, 'full', {
    calls: [call('mcp__web__wait', { file }), call('mcp__web__jot', { file: note })],
  });
  await expect.poll(() => existsSync(file)).toBe(true);
  await app.call('chat.setMode', { chatId, mode: 'plan' });
  await expect.poll(() => readFileSync(file, 'utf8')).toBe('cancelled');
  const { callId } = await app.waitFor('approval.requested');
  await app.call('chat.answer', { chatId, callId, answer: 'approve' });
  const { requestId } = await app.waitFor('undo.requested');
  await app.call('chat.answerUndo', { chatId, requestId, undo: true });
  await app.waitFor('turn.ended');
  expect(await app.logged('tool.finished')).toMatchObject([{ status: 'interrupted' }, { status: 'error' }]);
  expect(existsSync(note)).toBe(false);
});

test('Stop ends the wait for a server that hangs', async () => {
  const mute = { command: process.execPath, args: ['-e', 'setInterval(() => {}, 1000)'] };
  const app = await TestApp.open({ files: { '.mcp.json': mcpJson({ mute }) } });
  await confirmAll(app);
  const chatId = await send(app, 'auto');
  await expect.poll(() => states(app)).toEqual(['starting']);
  await app.call('chat.stop', { chatId });
  expect((await app.waitFor('turn.ended')).ending.kind).toBe('stopped');
  expect(app.model.requests).toEqual([]);
});

test('many tools are cut to what providers take, and each server keeps some', async () => {
  const { entry } = await http();
  const servers = Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`s${index}`, entry]));
  const app = await TestApp.open({ files: { '.mcp.json': mcpJson(servers) } });
  await confirmAll(app);
  await send(app, 'auto');
  await app.waitFor('turn.ended');
  const offered = app.model.requests[0]!.tools.filter((name) => name.startsWith('mcp_'));
  expect([offered.length, offered.includes('mcp__s11__add')]).toEqual([96, true]);
  expect(app.view.mcp[0]?.warnings).toMatchObject([{ code: 'mcpTooManyTools' }]);
});

test('an autofix chat starts no server', async () => {
  const files = checkedProject({ 'src/a.ts': 'BUG x\n', '.mcp.json': mcpJson({ local: stdioEntry(STARTS) }) });
  const app = await TestApp.open({ files, script: [done(edit('src/a.ts', 'BUG x', 'mended'))] });
  await confirmAll(app);
  await app.call('autofix.set', { enabled: true, warnings: false });
  await expect.poll(() => app.read('src/a.ts')).toBe('mended\n');
  expect([states(app), starts(app.root)]).toEqual([['idle'], []]);
});

test('on the command line the call is trust, both transports work, and no process stays', async () => {
  const web = { ...(await http()).entry, headers: { Authorization: 'Bearer ${STOCK_TOKEN}' } };
  const root = temporaryProject({
    '.mcp.json': mcpJson({ local: stdioEntry(STARTS), web, odd: { command: '${NOT_SET}' } }),
  });
  const model = await startScriptedModel([{ calls: [add('local'), add('web')] }, done()]);
  onTestFinished(() => model.close());
  const env = { ...model.env(), STOCK_TOKEN: TOKEN };
  const { exitCode, stdout, stderr } = await runCli(['run', root, '--prompt', 'Count', '--mode', 'full', '--json'], {
    env,
  });
  expect([exitCode, JSON.parse(stdout).result]).toEqual([0, 'Done.']);
  expect(model.requests[1]?.messages.slice(-2).map(({ text }) => text)).toEqual(['Sum: 5', 'Sum: 5']);
  expect(starts(root).map(isAlive)).toEqual([false]);
  expect(stderr).toContain('${NOT_SET} is not set');
});
