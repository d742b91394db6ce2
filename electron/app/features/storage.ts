import path from 'node:path';
import type { DatabaseSync } from 'node:sqlite';
import { TaskStore } from '../../autofix/task-store.ts';
import type { Chat } from '../../chat/chat.ts';
import { notePaths } from '../../chat/chat-undo.ts';
import { callsOfTurn, eventsOf, openTurn } from '../../chat/log-queries.ts';
import { closeOpenCalls } from '../../chat/tool-calls.ts';
import { takeBackForbidden } from '../../chat/turn-writes.ts';
import { openCheckpoints } from '../../checkpoints/open-checkpoints.ts';
import type { Store } from '../../checkpoints/worker-messages.ts';
import { succeedOwner } from '../../platform/strays.ts';
import { CleanUp } from '../../workspace/clean-up.ts';
import { Ledger } from '../../workspace/ledger.ts';
import { trimFolder } from '../../workspace/trim-folder.ts';
import { Workspace } from '../../workspace/workspace.ts';
import type { Project } from '../project.ts';

const MEGABYTE = 1024 * 1024;
/** The kept output of commands may take this share of the checkpoints' limit, beside it. */
const OUTPUT_SHARE = 0.1;
const MOST_OUTPUT_FILES = 200;

/** The change sets of a chat that has an open turn or an open undo card. */
function changeSetsInUse({ log }: Chat): string[] {
  const turn = openTurn(log.events);
  // A review can send the work back to a version of an earlier turn.
  const messages = (log.record.rigor ?? 'off') === 'off' ? [turn?.message ?? []].flat() : eventsOf(log.events, 'user');
  const asked = eventsOf(log.events, 'undo.requested').flatMap(({ undone }) => undone);
  return [...messages.map(({ turnId }) => turnId), ...asked];
}

/** A project's checkpoints, and the workspace on top of them. */
export class Storage {
  readonly workspace: Workspace;
  readonly #project: Project;
  readonly #checkpoints: Store;
  readonly #tasks: TaskStore;
  readonly #cleanUp: CleanUp;
  #cleaning = Promise.resolve();
  #closing: (() => void)[] = [];

  /** `scansSoon`: the files are about to be indexed, whatever the user says. */
  constructor(project: Project, db: DatabaseSync, scansSoon: boolean) {
    const { root, folder, app } = project;
    const storeFolder = path.join(folder, 'checkpoints');
    this.#project = project;
    this.#tasks = new TaskStore(db);
    this.#checkpoints = openCheckpoints({ root, storeFolder, dataFolder: app.dataFolder }, scansSoon);
    this.workspace = new Workspace({
      root,
      ledger: new Ledger(db),
      checkpoints: this.#checkpoints,
      attribute: (sighting) => project.jobs.attribute(sighting),
    });
    this.#cleanUp = new CleanUp({
      workspace: this.workspace,
      store: this.#checkpoints,
      limitBytes: () => this.#limitBytes,
      needed: () => this.#users().flatMap(({ changeSets }) => changeSets),
    });
  }

  /** For a new holder, before the chats and autofix recover. */
  async open(): Promise<void> {
    // First, since a stray may still be writing.
    const { diedAt, resign } = await succeedOwner(path.join(this.#project.folder, 'owner.json'));
    this.#closing.push(resign);
    // On a full disk the project opens all the same, and what is open stays so for the next try.
    await this.#recover(diedAt).catch(() => undefined);
    this.#closing.push(
      this.workspace.lease.changed.on(() => this.#cleanSoon()),
      // A turn that only reads takes no lease, but may leave output.
      this.#project.chats.logged.on(({ event }) => {
        if (event.type === 'chat.appended' && event.entry.event.type === 'turn.ended') this.#cleanSoon();
      }),
    );
  }

  async dispose(): Promise<void> {
    for (const close of this.#closing.splice(0)) close();
    await this.#cleaning;
    this.workspace.dispose();
    await this.#checkpoints.dispose();
  }

  get #limitBytes(): number {
    return this.#project.app.global.settings.checkpointMegabytes * MEGABYTE;
  }

  /** Who still needs which change sets. */
  #users(): { chatId?: string; changeSets: string[] }[] {
    const chats = this.#project.chats.all.filter(({ log }) => log.record.unsettled);
    return [
      ...this.workspace.ledger.openWork
        .forbidden()
        .map(({ chatId, changeSet }) => ({ chatId, changeSets: [changeSet] })),
      ...this.#tasks.running().map(({ report: { chatId, kept, attempts }, provisional }) => ({
        chatId,
        changeSets: [...kept, ...provisional, ...attempts.map(({ changes }) => changes.id)],
      })),
      ...chats.map((chat) => ({ chatId: chat.id, changeSets: changeSetsInUse(chat) })),
    ];
  }

  async #recover(diedAt?: number): Promise<void> {
    const { chats, chatServices } = this.#project;
    for (const { changeSet, later, outOfReach } of await this.workspace.recover(diedAt)) {
      const chatId = this.#users().find(({ changeSets }) => changeSets.includes(changeSet))?.chatId;
      if (chatId === undefined) continue;
      notePaths(chats.get(chatId).log, 'changedAfterCrash', later);
      notePaths(chats.get(chatId).log, 'undoOutOfReach', outOfReach);
    }
    for (const { changeSet, chatId } of this.workspace.ledger.openWork.forbidden()) {
      const { log } = chats.get(chatId);
      // An undo card keeps the turn open, and its answer must not run the call that was cut short again.
      if (callsOfTurn(log.events).some(({ started, result }) => started && !result)) closeOpenCalls(log);
      await takeBackForbidden(log, chatServices, changeSet);
    }
  }

  /** One that fails is tried again after the next change. */
  #cleanSoon(): void {
    if (this.workspace.lease.held) return;
    const most = { bytes: this.#limitBytes * OUTPUT_SHARE, files: MOST_OUTPUT_FILES };
    this.#cleaning = this.#cleaning.then(async () => {
      await Promise.allSettled([this.#cleanUp.run(), trimFolder(this.#project.chatServices.outputFolder, most)]);
    });
  }
}
