import { rmSync, utimesSync } from 'node:fs';
import path from 'node:path';
import type { GitView } from '#shared/domain/git.ts';
import type { Engine } from '../../electron/engines/engine.ts';
import { contentHash } from '../../electron/platform/content-hash.ts';
import { writeFiles } from '../support/folders.ts';
import { Chance } from './chance.ts';
import { Clock, EPOCH } from './clock.ts';
import { CONFIG, type Kind, type Sources } from './sources.ts';

/** What a command does: `act` at some moment of its run, and `end` however it ends. */
export interface Program {
  act(): { output: string; exitCode: number };
  end?(): void;
}

/** All that lies outside Greenloop in one run. The stand-ins reach it as `World.current`. */
export class World {
  static current: World;
  readonly clock = new Clock();
  readonly chance: Chance;
  readonly root: string;
  readonly story: string[] = [];
  /** The files as they are on the disk, and every version there has been, by its hash. */
  readonly files = new Map<string, string>();
  readonly versions = new Map<string, string>();
  readonly writtenAt = new Map<string, number>();
  /** An external agent has said that it writes these, so a save just now could not be told from its write. */
  readonly announced = new Set<string>();
  readonly programs = new Map<string, () => Program>();
  /** What the system closes when the process dies. */
  readonly handles: (() => void)[] = [];
  git: GitView = { branch: 'main', ahead: 0, behind: 0, files: [], changedCount: 0 };
  diedAt?: number;
  engine?: Engine;
  watcher?: (paths: string[]) => void;
  #lastNumber = 0;

  constructor(seed: number, root: string) {
    this.chance = new Chance(seed);
    this.root = root;
  }

  get sources(): Sources {
    return new Map([...this.files].filter(([name]) => name !== CONFIG));
  }

  tell(text: string): void {
    this.story.push(`${((this.clock.now - EPOCH) / 1000).toFixed(3).padStart(9)}  ${text}`);
  }

  /** A word that has never been used. */
  coin(prefix: string): string {
    return `${prefix}${++this.#lastNumber}`;
  }

  coinFlaw(): string {
    return this.coin(this.chance.weighted<Kind>({ bug: 8, smell: 4, wrong: 3, syntax: 2, nit: 2 }));
  }

  pause(usual: number, signal?: AbortSignal): Promise<void> {
    return this.clock.sleep(this.chance.delay(usual), signal);
  }

  /** Undefined for what is not one of the project's files. */
  nameOf(file: string): string | undefined {
    const name = file.startsWith(this.root) ? file.slice(this.root.length + 1).replaceAll('\\', '/') : '';
    return name === CONFIG || /^src\/\w+\.ts$/.test(name) ? name : undefined;
  }

  /** A write by anyone but Greenloop. No text deletes the file. */
  write(who: string, name: string, text: string | undefined): void {
    if (text === undefined) rmSync(path.join(this.root, name));
    else writeFiles(this.root, { [name]: text });
    this.noteWrite(who, name, text);
  }

  noteWrite(who: string, name: string, text: string | undefined): void {
    const brief = text
      ?.replace(/export const |;|^ +/gm, '')
      .replaceAll(' = ', '=')
      .trim()
      .replaceAll('\n', ' | ');
    this.tell(brief === undefined ? `${who} deletes ${name}` : `${who} writes ${name}: ${brief}`);
    this.writtenAt.set(name, this.clock.now);
    if (text === undefined) this.files.delete(name);
    else {
      this.files.set(name, text);
      this.versions.set(contentHash(Buffer.from(text)), text);
      utimesSync(path.join(this.root, name), new Date(this.clock.now), new Date(this.clock.now));
    }
    this.hint(name);
  }

  /** The watcher's word comes late, at times after a whole build. */
  hint(name: string): void {
    const { watcher } = this;
    if (watcher) this.clock.after(this.chance.delay(100), () => this.watcher === watcher && watcher([name]));
  }

  killProcess(): void {
    this.clock.dropAll();
    this.diedAt = ++this.clock.now;
    this.watcher = undefined;
    this.announced.clear();
    for (const close of this.handles.splice(0)) close();
    process.removeAllListeners('uncaughtExceptionMonitor');
  }
}
