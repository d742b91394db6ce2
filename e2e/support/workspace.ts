import { execSync } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { CheckpointStore } from '../../electron/checkpoints/checkpoint-store.ts';
import type { Reach } from '../../electron/checkpoints/checkpoints.ts';
import { contentHash } from '../../electron/platform/content-hash.ts';
import { openDatabase } from '../../electron/platform/database.ts';
import { LEDGER_SCHEMA, LEDGER_SCHEMA_V2, Ledger, type Writer } from '../../electron/workspace/ledger.ts';
import { type UndoOptions, type UndoResult, undoChanges } from '../../electron/workspace/undo.ts';
import { Workspace } from '../../electron/workspace/workspace.ts';
import { type Files, writeFiles } from './folders.ts';

export const agent = (changeSet = 'turn'): Writer => ({ author: 'agent', changeSet });

/** Every entry under `root`, with its kind, permissions and content. */
export function entriesOf(root: string, folder = ''): Record<string, string> {
  const entries: Record<string, string> = {};
  for (const name of readdirSync(path.join(root, folder))) {
    const [entry, file] = [path.posix.join(folder, name), path.join(root, folder, name)];
    const stats = lstatSync(file);
    if (stats.isDirectory()) Object.assign(entries, { [entry]: 'folder' }, entriesOf(root, entry));
    else if (stats.isSymbolicLink()) entries[entry] = `link to ${readlinkSync(file)}`;
    else entries[entry] = `${stats.mode.toString(8)} ${contentHash(readFileSync(file))}`;
  }
  return entries;
}

/** A real workspace, with its store in this thread. A second one on the same folders is the start after a crash. */
export class TestWorkspace {
  readonly root: string;
  readonly storeFolder: string;
  readonly store: CheckpointStore;
  readonly workspace: Workspace;

  constructor(root: string, dataFolder: string = path.join(root, '..', 'data')) {
    const db = openDatabase(path.join(dataFolder, 'test.db'), [LEDGER_SCHEMA, LEDGER_SCHEMA_V2]);
    this.root = root;
    this.storeFolder = path.join(dataFolder, 'store');
    this.store = new CheckpointStore({ root, dataFolder, storeFolder: this.storeFolder });
    this.workspace = new Workspace({ root, ledger: new Ledger(db), checkpoints: this.store, attribute: () => 'user' });
    onTestFinished(() => {
      this.workspace.dispose();
      db.close();
    });
  }

  read(file: string): string | null {
    return existsSync(path.join(this.root, file)) ? readFileSync(path.join(this.root, file), 'utf8') : null;
  }

  save(files: Files): void {
    writeFiles(this.root, files);
  }

  shell(command: string): void {
    execSync(command, { cwd: this.root });
  }

  write(file: string, content: string | Uint8Array, writer: Writer = agent()): Promise<void> {
    const absolute = path.join(this.root, file);
    const expectedHash = existsSync(absolute) ? contentHash(readFileSync(absolute)) : null;
    return this.workspace.write(writer, { file, content: Buffer.from(content), expectedHash });
  }

  /** Runs it as the agent's command. Resolves to what changed out of reach. */
  async run(command: string, reach?: Reach): Promise<string[]> {
    const observation = await this.workspace.startObserving(agent(), reach);
    this.shell(command);
    await observation.end();
    return [...observation.outOfReach];
  }

  undo(changeSet = 'turn', unsure: UndoOptions['unsure'] = 'undo'): Promise<UndoResult> {
    return undoChanges(this.workspace, [changeSet], { unsure });
  }

  /** The paths of a change set, with a `?` after each unsure entry. */
  recorded(changeSet = 'turn'): string[] {
    const entries = [...this.workspace.ledger.byPath([changeSet]).values()].flat();
    return entries.map((entry) => `${entry.path}${entry.unsure ? '?' : ''}`);
  }
}
