import { type ChildProcess, fork } from 'node:child_process';
import path from 'node:path';
import type { PageCommand } from './stand-in/browser-window.ts';
import type { Controls } from './stand-in/controls.ts';

type Message = { page: PageCommand } | { id: number; value?: unknown; error?: string };

/** The built main bundle, running on the stand-in in a process of its own. */
export class ShellProcess {
  readonly exited: Promise<number | null>;
  stderr = '';
  onPageCommand: (command: PageCommand) => void = () => {};
  readonly #child: ChildProcess;
  readonly #calls = new Map<number, PromiseWithResolvers<unknown>>();
  #lastId = 0;

  constructor(args: string[], options: { env: Record<string, string>; cwd?: string }) {
    this.#child = fork(path.join(import.meta.dirname, 'stand-in', 'run.ts'), ['--from-terminal', ...args], {
      ...options,
      execArgv: ['--disable-warning=ExperimentalWarning'],
      serialization: 'advanced',
      stdio: ['ignore', 'inherit', 'pipe', 'ipc'],
    });
    this.#child.stderr?.setEncoding('utf8').on('data', (text: string) => (this.stderr += text));
    this.#child.on('message', (message: Message) => {
      if ('page' in message) return this.onPageCommand(message.page);
      if (message.error === undefined) this.#calls.get(message.id)?.resolve(message.value);
      else this.#calls.get(message.id)?.reject(new Error(message.error));
      this.#calls.delete(message.id);
    });
    this.exited = new Promise((resolve) => {
      this.#child.once('exit', (code) => {
        for (const call of this.#calls.values()) call.reject(new Error(`The app has quit. ${this.stderr}`));
        resolve(code);
      });
    });
  }

  call<Name extends keyof Controls>(
    name: Name,
    ...args: Parameters<Controls[Name]>
  ): Promise<Awaited<ReturnType<Controls[Name]>>> {
    const id = ++this.#lastId;
    const call = Promise.withResolvers<unknown>();
    this.#calls.set(id, call);
    this.#child.send({ id, name, args }, (error) => error && call.reject(error));
    return call.promise as never;
  }

  async stop(): Promise<void> {
    if (this.#child.connected) this.#child.disconnect();
    await this.exited;
  }
}
