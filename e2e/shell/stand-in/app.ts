import { EventEmitter, once } from 'node:events';
import { existsSync, readFileSync, renameSync, rmSync, statSync, watch, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { desk, emitCancellable } from './desk.ts';

type Used = 'name' | 'isPackaged' | 'dock' | 'getLocale' | 'getPath' | 'setPath' | 'whenReady' | 'quit';
type UsedOnWindows = 'setAppUserModelId' | 'setToastActivatorCLSID';

class App extends EventEmitter implements Pick<Electron.App, Used | UsedOnWindows | 'requestSingleInstanceLock'> {
  name = 'Greenloop';
  readonly isPackaged = false;
  readonly dock = undefined;
  readonly #paths = new Map([['home', homedir()]]);

  getLocale(): string {
    return 'en-US';
  }

  getPath(name: string): string {
    const folder = this.#paths.get(name);
    if (!folder) throw new Error(`The path "${name}" was not set, so it would lie outside the test's folder`);
    return folder;
  }

  setPath(name: string, folder: string): void {
    statSync(folder);
    this.#paths.set(name, folder);
  }

  setAppUserModelId(): void {}
  setToastActivatorCLSID(): void {}

  async whenReady(): Promise<void> {
    if (!desk.ready) await once(this, 'ready');
  }

  /** As in Electron, the lock is per `userData`, and the loser's data reaches the holder. */
  requestSingleInstanceLock(additionalData?: Record<string, unknown>): boolean {
    const folder = this.getPath('userData');
    const [lock, letter] = [path.join(folder, 'lock'), path.join(folder, 'letter')];
    if (existsSync(lock)) {
      writeFileSync(`${letter}.part`, JSON.stringify(additionalData ?? null));
      renameSync(`${letter}.part`, letter);
      return false;
    }
    writeFileSync(lock, '');
    process.once('exit', () => rmSync(lock, { force: true }));
    watch(folder, () => {
      if (!existsSync(letter)) return;
      const data: unknown = JSON.parse(readFileSync(letter, 'utf8'));
      rmSync(letter);
      this.emit('second-instance', {}, [], '', data);
    });
    return true;
  }

  /** Like Electron's, it waits for no promise. */
  quit(): void {
    if (emitCancellable(this, 'before-quit')) return;
    if (desk.window && emitCancellable(desk.window, 'close')) return;
    process.exit(0);
  }
}

export const app: App = new App();
