import { spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryProject } from '#e2e/support/project.ts';
import { listProcesses } from './process-table.ts';
import { succeedOwner } from './strays.ts';

const newTag = () => `GREENLOOP_OWNER_${randomBytes(12).toString('hex')}`;

async function start(tag) {
  const env = { ...process.env, [tag]: '1' };
  const child = spawn(process.execPath, ['-e', 'console.log(); setTimeout(() => {}, 60000)'], { env, detached: true });
  onTestFinished(() => void child.kill('SIGKILL'));
  await once(child.stdout, 'data');
  return child.pid;
}

test.skipIf(process.platform === 'win32')('only the processes of a dead owner are ended', async () => {
  const [tag, file] = [newTag(), path.join(temporaryProject(), 'owner.json')];
  const [stray, other] = await Promise.all([start(tag), start(newTag())]);
  const aliveAfter = async (owner) => {
    writeFileSync(file, owner);
    (await succeedOwner(file)).resign();
    const all = await listProcesses();
    return [stray, other].filter((pid) => all.some((entry) => entry.pid === pid));
  };
  const dead = spawnSync('true').pid;
  expect(await aliveAfter('{"pid":')).toEqual([stray, other]);
  expect(await aliveAfter(JSON.stringify({ pid: other, tag }))).toEqual([stray, other]);
  expect(await aliveAfter(JSON.stringify({ pid: dead, tag }))).toEqual([other]);
  expect(existsSync(file)).toBe(false);
});
