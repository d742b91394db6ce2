import type { AutofixStatus, TaskReport } from '#shared/domain/autofix.ts';
import type { ChatEvent } from '#shared/domain/chat.ts';
import { BUILD_OF, flawsIn, type Kind, wordsIn } from './sources.ts';
import type { World } from './world.ts';

export type Promised =
  'no text is lost' | 'no error is added' | 'one fixer at a time' | 'every run ends' | 'nothing throws';

/** What the judge knows of the task that is under way, or whose undo waits for the user. */
interface Task {
  /** The flaws and the cheats that it has written. */
  written: Set<string>;
  /** What the builds could not have shown at its start, so that it does not count as added. */
  hidden: Set<Kind>;
  savedByUser: Set<string>;
  conflicts: Set<string>;
  keptByUser: Set<string>;
  /** By request, the files that an undo asks about. */
  asked: Map<string, string[]>;
  stage: 'preparing' | 'working' | 'ended';
}

/** Holds the product to its promises. It goes by the files and by who really wrote them, never by the ledger. */
export class Judge {
  broken?: { promise: Promised; detail: string };
  readonly #world: World;
  /** The user's lines, each with the agents' lines that were knowingly put in its place. */
  readonly #owed = new Map<string, string[]>();
  readonly #fixers = new Set<string>();
  #task?: Task;

  constructor(world: World) {
    this.#world = world;
  }

  fail(promise: Promised, detail: string): void {
    if (!this.broken) this.#world.tell(`BROKEN, "${promise}": ${detail}`);
    this.broken ??= { promise, detail };
  }

  userSaves(name: string, text: string | undefined): void {
    const world = this.#world;
    const before = wordsIn([world.files.get(name) ?? '']);
    const after = wordsIn([text ?? '']);
    const gone = before.difference(after);
    for (const [word, heirs] of this.#owed) {
      if ([word, ...heirs].some((one) => gone.has(one))) this.#owed.delete(word);
    }
    for (const word of after.difference(before)) {
      if (/^u\d/.test(word) && !this.#owed.has(word)) this.#owed.set(word, []);
      this.#task?.written.delete(word);
    }
    this.#task?.savedByUser.add(name);
    world.write('the user', name, text);
  }

  agentReplaces(word: string, heir: string): void {
    this.#owed.get(word)?.push(heir);
  }

  taskWrites(word: string): void {
    this.#task?.written.add(word);
  }

  /** An autofix turn, a `fix` command, or an edit or a command in a chat of the user's. */
  fixerStarts(name: string, inTask: boolean): void {
    const [other = this.#task?.stage === 'working' && !inTask ? 'a task' : undefined] = this.#fixers;
    if (other) this.fail('one fixer at a time', `${name} started beside ${other}`);
    this.#fixers.add(name);
  }

  fixerEnds(name: string): void {
    this.#fixers.delete(name);
  }

  processDied(): void {
    this.#fixers.clear();
  }

  noteStatus({ kind }: AutofixStatus, before: AutofixStatus): void {
    if (kind === 'preparing' && before.kind !== 'preparing') {
      if (this.#task?.stage === 'working') this.fail('one fixer at a time', 'a task began before the last had ended');
      const sets = { written: new Set<string>(), savedByUser: new Set<string>(), conflicts: new Set<string>() };
      this.#task = { ...sets, keptByUser: new Set(), hidden: new Set(), asked: new Map(), stage: 'preparing' };
    }
    const task = this.#task;
    if (task?.stage !== 'preparing') return;
    const kinds = flawsIn(this.#world.sources).map((flaw) => flaw.kind);
    if (kinds.includes('syntax')) task.hidden.add('bug').add('syntax');
    if (kinds.some((one) => BUILD_OF[one] === 'types')) task.hidden.add('wrong');
    if (kind === 'fixing') task.stage = 'working';
  }

  noteEvent(event: ChatEvent): void {
    const task = this.#task;
    if (event.type === 'task.ended') this.#taskEnded(event.report);
    if (event.type === 'undo.done') for (const file of event.conflicts) task?.conflicts.add(file);
    if (event.type === 'note' && event.failure.code === 'changedAfterCrash') {
      for (const file of String(event.failure.params?.paths).split(', ')) task?.conflicts.add(file);
    }
    if (event.type === 'undo.requested') task?.asked.set(event.requestId, event.paths);
    const paths = event.type === 'undo.answered' && task?.asked.get(event.requestId);
    if (!task || !paths) return;
    task.asked.delete(event.requestId);
    if (!event.undo) for (const file of paths) task.keptByUser.add(file);
    if (task.stage === 'ended') this.#checkErrors(task);
  }

  /** The user brings back what a task had discarded, or a chat builds on it: it is no longer the task's doing. */
  userTakesOver(): void {
    if (this.#task?.stage === 'ended') this.#task.written.clear();
  }

  checkText(): void {
    const present = wordsIn(this.#world.sources.values());
    const lost = [...this.#owed].find(([word, heirs]) => ![word, ...heirs].some((one) => present.has(one)));
    if (lost) this.fail('no text is lost', `the user's line ${lost[0]} is gone`);
  }

  checkRest(): void {
    if (this.#task?.stage === 'working') this.fail('every run ends', 'a task never ended');
    this.checkText();
  }

  #taskEnded(report: TaskReport): void {
    if (!this.#task) return this.fail('one fixer at a time', `a task on ${report.build} ended that never began`);
    this.#task.stage = 'ended';
    this.checkText();
    this.#checkErrors(this.#task);
    if (report.reason?.code === 'taskAccepted') this.userTakesOver();
  }

  /** What a task wrote may stay only where the user was asked, or where it clashed with their save and they were told. */
  #checkErrors(task: Task): void {
    const { files, sources } = this.#world;
    const errors = flawsIn(sources).filter(({ kind }) => kind !== 'nit' && !task.hidden.has(kind));
    const cheats = [...files].flatMap(([file, text]) => (text.match(/cheat\d+/g) ?? []).map((id) => ({ id, file })));
    const asked = [...task.asked.values()].flat();
    for (const { id, file } of [...errors, ...cheats]) {
      const clashed = task.conflicts.has(file) && task.savedByUser.has(file);
      if (!task.written.has(id) || clashed || asked.includes(file) || task.keptByUser.has(file)) continue;
      this.fail('no error is added', `the task left ${id} in ${file}`);
    }
    if (asked.length === 0) task.written.clear();
  }
}
