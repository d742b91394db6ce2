import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, mkdtemp, readdir, rm, rmdir, writeFile } from 'node:fs/promises';
import { createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { FailureError } from '#shared/domain/failure.ts';
import manifest from '../../package.json' with { type: 'json' };
import type { App } from '../app/app.ts';
import { failuresOf } from '../app/calls/call.ts';
import { performCall } from '../app/calls/perform.ts';
import type { Project } from '../app/project.ts';
import { unlessAborted } from '../platform/abortable.ts';
import { errorCode } from '../platform/paths.ts';
import { isToken } from './access.ts';
import { doorFile, type HandOverRequest, onMessage, post, readDoor, requestSchema } from './hand-over.ts';

/** Far more than the arguments of any command line. */
const MAX_REQUEST_LENGTH = 16 * 1024 * 1024;

/** A socket's path has room for about 100 bytes, which a data folder may not leave. */
async function newAddress(): Promise<string> {
  if (process.platform === 'win32') return `\\\\.\\pipe\\greenloop-${randomBytes(16).toString('hex')}`;
  return path.join(await mkdtemp(path.join(tmpdir(), 'greenloop-')), 'calls');
}

async function removeDoor(file: string): Promise<void> {
  const address = readDoor(file)?.address;
  if (address && path.basename(address) === 'calls') {
    await rm(address, { force: true });
    await rmdir(path.dirname(address)).catch(() => undefined);
  }
  await rm(file, { force: true });
}

function isGone(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'ESRCH';
  }
}

class CallServer {
  readonly #app: App;
  readonly #token = randomBytes(24).toString('hex');
  readonly #server = createServer((socket) => this.#accept(socket));
  readonly #sockets = new Set<Socket>();
  readonly #closing = new AbortController();
  /** By project, since its autofix can be on only one caller's terms at a time. */
  readonly #fixes = new WeakMap<Project, Promise<void>>();
  readonly #running = new Set<Promise<void>>();

  constructor(app: App) {
    this.#app = app;
  }

  async listen(): Promise<void> {
    const file = doorFile(this.#app.dataFolder, process.pid);
    const folder = path.dirname(file);
    await mkdir(folder, { recursive: true, mode: 0o700 });
    for (const name of await readdir(folder))
      if (isGone(Number.parseInt(name, 10))) await removeDoor(path.join(folder, name));
    const address = await newAddress();
    await once(this.#server.listen(address), 'listening');
    await writeFile(file, JSON.stringify({ address, token: this.#token }), { mode: 0o600 });
  }

  async close(): Promise<void> {
    this.#server.close();
    this.#closing.abort(new FailureError('taskInterrupted'));
    await Promise.all(this.#running);
    for (const socket of this.#sockets) socket.destroySoon();
    await removeDoor(doorFile(this.#app.dataFolder, process.pid));
  }

  #accept(socket: Socket): void {
    const stop = new AbortController();
    const abort = (): void => stop.abort(new FailureError('taskStopped'));
    let asked = false;
    this.#sockets.add(socket);
    socket.on('error', abort).on('close', () => {
      abort();
      this.#sockets.delete(socket);
    });
    const hear = (message: unknown): void => {
      if (asked) return abort();
      asked = true;
      const request = requestSchema.safeParse(message).data;
      const welcome = request && isToken(request.token, this.#token) && request.version === manifest.version;
      const project = welcome && this.#app.projects.all.find(({ root }) => root === request.root);
      // With no word from here, the caller names the holder.
      if (!project) return void socket.destroy();

      const unsubscribe = this.#app.subscribe(
        (event) => event.type === 'project.closed' && event.projectId === project.id && abort(),
      );
      const signal = AbortSignal.any([stop.signal, this.#closing.signal]);
      const answer = (): Promise<void> => this.#answer(socket, project, request, signal).finally(unsubscribe);
      const running = request.call.command === 'fix' ? this.#afterOtherFixes(project, signal, answer) : answer();
      this.#running.add(running);
      void running.finally(() => this.#running.delete(running));
    };
    onMessage(socket, hear, MAX_REQUEST_LENGTH);
  }

  /** One that is stopped while it waits is answered at once, and the next still waits for those before it. */
  #afterOtherFixes(project: Project, signal: AbortSignal, answer: () => Promise<void>): Promise<void> {
    const ahead = Promise.resolve(this.#fixes.get(project));
    const running = unlessAborted(ahead, signal).then(answer, answer);
    this.#fixes.set(
      project,
      Promise.all([ahead, running]).then(() => undefined),
    );
    return running;
  }

  async #answer(
    socket: Socket,
    project: Project,
    { call, caller }: HandOverRequest,
    signal: AbortSignal,
  ): Promise<void> {
    try {
      signal.throwIfAborted();
      post(socket, {
        result: await performCall(
          project,
          call,
          { signal, onProgress: (progress) => post(socket, { progress }) },
          caller,
        ),
      });
    } catch (error) {
      post(socket, { failures: failuresOf(error) });
    }
    socket.end();
  }
}

/** Takes the work of commands on the projects that this app holds. Resolves to the function that ends that. */
export async function serveCalls(app: App): Promise<() => Promise<void>> {
  const server = new CallServer(app);
  // The app works without it: commands then name the holder.
  await server.listen().catch((error: unknown) => app.log.error('calls cannot be handed over', error));
  return () => server.close().catch((error: unknown) => app.log.error('closing the socket', error));
}
