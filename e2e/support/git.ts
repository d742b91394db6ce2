import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { type Files, git, writeFiles } from './folders.ts';

/** A repository whose owner has told git their name. Whatever is in the folder becomes its first commit. */
export function initRepository(root: string, { commit = true } = {}): string {
  git(root, 'init');
  const config = path.join('.git', 'config');
  const identity = '[user]\nname = Test User\nemail = test.user@example.invalid\n';
  writeFiles(root, { [config]: readFileSync(path.join(root, config), 'utf8') + identity });
  if (commit) commitFiles(root, {}, 'Start');
  return root;
}

export function commitFiles(root: string, files: Files, message = 'Change'): void {
  writeFiles(root, files);
  git(root, 'add', '--all');
  git(root, 'commit', '--message', message);
}

/** A bare `origin` beside `root`, with `main` pushed and followed. */
export function addRemote(root: string): string {
  const remote = path.join(root, '..', 'remote.git');
  git(root, 'init', '--bare', remote);
  git(root, 'remote', 'add', 'origin', remote);
  git(root, 'push', '--set-upstream', 'origin', 'main');
  return remote;
}

/** Someone else commits these files in a clone of their own, and pushes them to `branch`. */
export function pushFromElsewhere(remote: string, files: Files, branch = 'main'): string {
  const clone = path.join(remote, '..', 'elsewhere');
  if (!existsSync(clone)) git(remote, 'clone', remote, clone);
  commitFiles(clone, files, 'From elsewhere');
  git(clone, 'push', 'origin', `HEAD:refs/heads/${branch}`);
  return git(clone, 'rev-parse', 'HEAD').trim();
}

export function writeScript(file: string, script: string): string {
  writeFiles(path.dirname(file), { [path.basename(file)]: `#!/bin/sh\n${script}\n` });
  chmodSync(file, 0o755);
  return file;
}

export function writeHook(root: string, name: string, script: string): void {
  writeScript(path.join(root, '.git', 'hooks', name), script);
}

/** A remote on loopback that turns everyone away. `logins` are the `user:password` pairs that it was offered. */
export async function passwordRemote(): Promise<{ url: string; logins: string[] } & AsyncDisposable> {
  const logins: string[] = [];
  const server = createServer(({ headers: { authorization } }, response) => {
    if (authorization) logins.push(Buffer.from(authorization.replace('Basic ', ''), 'base64').toString());
    response.writeHead(401, { 'WWW-Authenticate': 'Basic realm="git"' }).end();
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/shop.git`;
  return { url, logins, [Symbol.asyncDispose]: () => server[Symbol.asyncDispose]() };
}
