import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { expect, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { checkedProject } from '#e2e/support/bug-checker.ts';
import { writeFiles } from '#e2e/support/folders.ts';
import { temporaryProject } from '#e2e/support/project.ts';
import { call, done, edit, execute } from '#e2e/support/replies.ts';
import { startScriptedModel } from '../model/scripted-model.ts';

export const run = promisify(execFile);

/** One fix that needs the PTY, ripgrep, the grammars and every worker. */
export async function expectFixToWork(command: string): Promise<void> {
  const root = temporaryProject(
    checkedProject({ 'src/a.ts': 'export function total() {}\nconst a = 1; // BUG one\n' }),
  );
  const model = await startScriptedModel([
    {
      calls: [
        call('search_files', { pattern: 'BUG' }),
        call('list_code_definition_names', { path: 'src' }),
        execute('node check.cjs'),
      ],
    },
    done(edit('src/a.ts', 'const a = 1; // BUG one', '// @ts-ignore\nconst a = 1;')),
    done(edit('src/a.ts', ' // BUG one', '')),
  ]);
  onTestFinished(() => model.close());
  const { stdout } = await run(command, ['fix', '--json'], { cwd: root, env: { ...process.env, ...model.env() } });
  expect(JSON.parse(stdout)).toMatchObject({
    status: 'green',
    tasks: [{ attempts: [{ verdict: 'suspect' }, { verdict: 'fixed' }] }],
  });
  const results = model.requests[1]?.messages.filter(({ role }) => role === 'tool').map(({ text }) => text);
  expect(results).toEqual(
    [/a\.ts[^]*BUG one/, /total/, /Found one/].map((pattern) => expect.stringMatching(pattern) as unknown),
  );
  expect(readFileSync(path.join(root, 'src', 'a.ts'), 'utf8')).toBe('export function total() {}\nconst a = 1;\n');
}

/** The page is served, and a save is seen by the watcher. */
export async function expectServeToWork(command: string): Promise<void> {
  const root = temporaryProject(checkedProject({ 'src/a.ts': '' }));
  const server = spawn(command, ['serve', root], { stdio: ['ignore', 'pipe', 'ignore'] });
  onTestFinished(async () => {
    if (server.kill()) await once(server, 'exit');
  });
  const [address] = (await once(createInterface(server.stdout), 'line')) as [string];
  const [, script = ''] = /src="([^"]+)"/.exec(await (await fetch(address)).text()) ?? [];
  expect((await fetch(new URL(script, address))).headers.get('content-type')).toContain('javascript');

  const socket = new WebSocket(address.replace('http', 'ws').replace('/?', '/socket?'));
  await once(socket, 'open');
  let heard = '';
  socket.on('message', (data: Buffer) => (heard += data.toString()));
  const send = (method: string, params: object): void => socket.send(JSON.stringify({ id: 1, method, params }));
  send('app.snapshot', {});
  await expect.poll(() => heard).toContain('pending');
  const [projectId, ...commandIds] = [...heard.matchAll(/"id":"(\w+)"/g)].map(([, id]) => id);
  send('project.trust', { projectId, commandIds });
  await expect.poll(() => heard).toContain('"state":"passed"');
  writeFiles(root, { 'src/a.ts': 'BUG saved' });
  await expect.poll(() => heard).toContain('"state":"failed"');
  socket.close();
}
