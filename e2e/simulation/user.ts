import type { Project } from '../../electron/app/project.ts';
import type { Chat } from '../../electron/chat/chat.ts';
import { type EventOf, openCard, openUndoRequests } from '../../electron/chat/log-queries.ts';
import type { Greenloop } from './greenloop.ts';
import type { Judge } from './judge.ts';
import { CONFIG, lineOf, linesOf, textOf, wordsIn } from './sources.ts';
import type { World } from './world.ts';

/** The person at the editor and at the window. */
export class User {
  readonly #world: World;
  readonly #judge: Judge;
  /** The editor's buffers. One that has not been reloaded is saved over whatever an agent has written since. */
  readonly #buffers = new Map<string, string>();

  constructor(world: World, judge: Judge) {
    this.#world = world;
    this.#judge = judge;
  }

  create(name: string, length: number, flawShare: number): void {
    this.#write(name, textOf(Array.from({ length }, () => this.#newLine(flawShare))));
  }

  save(): void {
    const { chance, sources } = this.#world;
    const name = chance.pick([...sources.keys()].sort()) ?? '';
    if (this.#world.announced.has(name)) return;
    const deed = chance.weighted({ insert: 10, change: 6, remove: 2, stale: 2, create: 1 });
    if (deed === 'create') return this.create(`src/${this.#world.coin('own')}.ts`, 2, 40);
    const lines = linesOf((deed === 'stale' ? this.#buffers.get(name) : undefined) ?? sources.get(name) ?? '');
    const removed = deed === 'change' || deed === 'remove' ? 1 : 0;
    const added = deed === 'remove' ? [] : [this.#newLine(40)];
    lines.splice(chance.between(0, Math.max(0, lines.length - removed)), removed, ...added);
    this.#write(name, textOf(lines));
  }

  editBuilds(): void {
    const { chance, files } = this.#world;
    this.#judge.userSaves(CONFIG, files.get(CONFIG)?.replace(/\d+m\b/, `${chance.between(10, 99)}m`));
  }

  useGit(): void {
    const world = this.#world;
    const { operation } = world.git;
    const merges = !operation && world.chance.percent(50);
    const branch = operation || merges ? world.git.branch : world.coin('topic');
    world.git = { ...world.git, branch, operation: merges ? 'merge' : undefined };
    world.tell(`git is on ${branch}${merges ? ', in a merge' : ''}`);
    world.hint('.git/HEAD');
  }

  click(greenloop: Greenloop, project: Project): void {
    const { chance } = this.#world;
    const chats = project.chats.all;
    const chat = chance.percent(70) ? chats.at(-1) : chance.pick(chats);
    const which = chat ? `in chat ${chats.indexOf(chat) + 1}` : '';
    const { enabled, suspects = {} } = project.autofix.view;
    const name = chance.pick(project.setup.config.builds)?.name ?? '';
    const changeSet = chance.pick(
      (chat?.log.events ?? []).flatMap((event) =>
        'changes' in event && event.changes.files[0] ? event.changes.id : [],
      ),
    );
    const suspect = Object.keys(suspects).find((id) => suspects[id] === 'open');
    const deed = chance.weighted({
      newChat: 3,
      reply: chat && chat.summary.origin !== 'promptBuild' ? 2 : 0,
      stop: chat ? 4 : 0,
      undo: changeSet ? 2 : 0,
      accept: suspect ? 15 : 0,
      flip: enabled ? 2 : 20,
      retry: 3,
      startNow: 1,
      stopBuild: 2,
      runBuild: 1,
    });
    const chatId = deed === 'newChat' ? project.chats.create({}).id : (chat?.id ?? '');
    if (deed === 'undo' || deed === 'accept') this.#judge.userTakesOver();
    const deeds = {
      newChat: () => greenloop.call('chat.send', { chatId, text: 'Add a feature.' }, 'in a new chat'),
      reply: () => greenloop.call('chat.send', { chatId, text: 'Go on.' }, which),
      stop: () => greenloop.call('chat.stop', { chatId }, which),
      undo: () => greenloop.call('chat.undo', { chatId, changeSet: changeSet ?? '' }, which),
      accept: () => greenloop.call('autofix.accept', { changeSet: suspect ?? '' }),
      flip: () => greenloop.call('autofix.set', { enabled: !enabled }, enabled ? 'off' : 'on'),
      retry: () => greenloop.call('autofix.retry', { build: name }, name),
      startNow: () => greenloop.call('autofix.startNow', {}),
      stopBuild: () => greenloop.call('job.stop', { kind: 'build', name }, name),
      runBuild: () => greenloop.call('job.run', { kind: 'build', name }, name),
    };
    deeds[deed]();
  }

  /** Answers one open card, if there is one. */
  answer(greenloop: Greenloop, project: Project): boolean {
    const { chance } = this.#world;
    const cards = project.chats.all.flatMap((chat: Chat) => {
      const card = chat.answerable ? openCard(chat.log.events) : undefined;
      return [...openUndoRequests(chat.log.events), ...(card ? [card] : [])].map((open) => ({ chatId: chat.id, open }));
    });
    const { chatId = '', open } = chance.pick(cards) ?? {};
    if (open?.type === 'undo.requested') {
      const undo = !this.#showsOwnText(project, open) && chance.percent(90);
      greenloop.call('chat.answerUndo', { chatId, requestId: open.requestId, undo }, undo ? 'undo' : 'keep');
    } else if (open) {
      const answer = chance.percent(70) ? 'approve' : 'reject';
      greenloop.call('chat.answer', { chatId, callId: open.callId, answer }, answer);
    }
    return open !== undefined;
  }

  /** They look at the changes in doubt, and keep them if a line of their own is among them. */
  #showsOwnText({ workspace }: Project, { undone }: EventOf<'undo.requested'>): boolean {
    const doubtful = [...workspace.ledger.byPath(undone).values()].flat().filter(({ unsure }) => unsure);
    const words = (hash: string | null): Set<string> => wordsIn([this.#world.versions.get(hash ?? '') ?? '']);
    const moved = new Set(doubtful.flatMap(({ before, after }) => (after === null ? [...words(before)] : [])));
    return doubtful.some(({ before, after }) =>
      [...words(after).difference(words(before))].some(
        (word) => /^u\d/.test(word) && !(before === null && moved.has(word)),
      ),
    );
  }

  #newLine(flawShare: number): string {
    const world = this.#world;
    return lineOf(world.coin('u'), world.chance.percent(flawShare) ? world.coinFlaw() : world.chance.between(1, 99));
  }

  #write(name: string, text: string): void {
    this.#buffers.set(name, text);
    this.#judge.userSaves(name, text);
  }
}
