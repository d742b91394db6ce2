import { readFileSync } from 'node:fs';
import path from 'node:path';
import { inspect } from 'node:util';
import type { Settings } from '#shared/domain/settings.ts';
import type { Project } from '../../electron/app/project.ts';
import { Agent } from './agent.ts';
import { installBuilds } from './builds.ts';
import { Greenloop } from './greenloop.ts';
import { Judge } from './judge.ts';
import { type Build, CONFIG, configOf, resultOf } from './sources.ts';
import { User } from './user.ts';
import { World } from './world.ts';

/** The user is more likely to act just after one of these than at any other moment. */
const MOMENTS = [
  /a command writes/,
  /Greenloop writes/,
  /autofix: (preparing|checking)/,
  /verdict/,
  /turn \w+$/,
  /chat \d+: task/,
];
/** Left alone, the longest honest run takes a fraction of this many events. */
const MOST_EVENTS = 20_000;
const MOST_CARDS = 100;
const AT_REST = new Set(['off', 'green', 'idle', 'needsYou', 'untrusted']);

export interface Outcome {
  broken: Judge['broken'];
  story: string[];
}

/** One interleaving: the user acts at random moments, then leaves, and Greenloop has to come to rest. */
class Run {
  readonly #world: World;
  readonly #judge: Judge;
  readonly #user: User;
  /** Whether Greenloop is a window, or else one `greenloop fix` after another. */
  readonly #attended: boolean;
  readonly #commandShare: number;
  readonly #flaky: boolean;
  #greenloop: Greenloop;
  #interrupt?: AbortController;

  constructor(world: World, judge: Judge) {
    const { chance } = world;
    this.#world = world;
    this.#judge = judge;
    this.#user = new User(world, judge);
    this.#greenloop = new Greenloop(world, judge);
    this.#attended = chance.percent(85);
    this.#commandShare = chance.pick([0, 0, 25, 70]) ?? 0;
    world.engine = new Agent(world, judge, this.#commandShare);
    this.#flaky = chance.percent(10);
    installBuilds(world, { flaky: this.#flaky, formats: chance.percent(20) });
  }

  async play(): Promise<void> {
    const { chance } = this.#world;
    const fixer = this.#commandShare > 0 && chance.percent(50);
    this.#world.write('the user', CONFIG, configOf({ fixer, review: chance.percent(15), minutes: 10 }));
    for (const name of ['a', 'b']) this.#user.create(`src/${name}.ts`, chance.between(3, 7), 18);
    const settings: Partial<Settings> = {
      commitBeforeAutofix: false,
      autofixInNewChats: chance.percent(75),
      quietSeconds: chance.pick([0, 2, 20]),
      parallelBuilds: chance.between(1, 3),
      taskAttempts: chance.between(2, 6),
      taskTokens: chance.percent(85) ? 500_000 : 5000,
    };
    this.#greenloop.start(this.#attended, settings);
    await this.#finishRequests();
    this.#fixFromTerminal();

    for (let left = chance.between(3, 12); left > 0 && !this.#judge.broken; left--) {
      await this.#awaitMoment();
      await this.#act();
    }
    await this.#leaveAlone();
  }

  async #awaitMoment(): Promise<void> {
    const { chance, story } = this.#world;
    const moment = chance.percent(50) ? chance.pick(MOMENTS) : undefined;
    let read = story.length;
    const hasCome = (): boolean => story.slice(read, (read = story.length)).some((line) => moment?.test(line));
    if (moment) await this.#advance(300, hasCome);
    await this.#advance(chance.between(0, moment ? 6 : (chance.pick([10, 60, 200]) ?? 0)));
  }

  async #act(): Promise<void> {
    const { chance, clock } = this.#world;
    const greenloop = this.#greenloop;
    const { project } = greenloop;
    const window = this.#attended && project ? 1 : 0;
    // The command line undoes whatever changed while a command ran, as it says it does.
    const maySave = this.#attended || this.#commandShare === 0;
    const deed = chance.weighted({
      save: maySave ? 10 : 0,
      click: 7 * window,
      answer: 4 * window,
      git: window,
      editBuilds: window,
      interrupt: this.#attended || !project ? 0 : 4,
      quit: project ? 1 : 0,
      crash: 2,
    });
    if (deed === 'save') this.#user.save();
    if (deed === 'editBuilds') this.#user.editBuilds();
    if (deed === 'git') this.#user.useGit();
    if (deed === 'click' && project) this.#user.click(greenloop, project);
    if (deed === 'answer' && project) this.#user.answer(greenloop, project);
    if (deed === 'interrupt' && this.#interrupt) this.#pressCtrlC();
    else if (deed === 'interrupt') this.#fixFromTerminal();
    if (deed === 'quit') {
      this.#pressCtrlC();
      if (!this.#attended) await this.#finishRequests();
      greenloop.quit();
      await this.#finishRequests('quit');
    }
    if (deed === 'crash') this.#world.tell('Greenloop crashes');
    if (deed === 'quit' || deed === 'crash') await this.#restart(maySave);
    await clock.settle();
  }

  async #restart(maySave: boolean): Promise<void> {
    const world = this.#world;
    world.killProcess();
    this.#judge.processDied();
    this.#interrupt = undefined;
    world.clock.now += world.chance.delay(3000);
    if (maySave && world.chance.percent(35)) this.#user.save();
    world.clock.now += world.chance.delay(3000);
    this.#greenloop = new Greenloop(world, this.#judge);
    this.#greenloop.start(this.#attended);
    await world.clock.settle();
  }

  #fixFromTerminal(): void {
    const { project } = this.#greenloop;
    if (this.#attended || !project) return;
    const interrupt = new AbortController();
    this.#interrupt = interrupt;
    this.#greenloop.ask('greenloop fix', async () => {
      await project.autofix.fixAll(interrupt.signal).catch((error: unknown) => {
        if (!interrupt.signal.aborted) throw error;
      });
      this.#interrupt = undefined;
    });
  }

  #pressCtrlC(): void {
    if (this.#interrupt) this.#world.tell('the user: Ctrl-C');
    this.#interrupt?.abort();
  }

  /** Answers whether there were that many events. */
  async #advance(events: number, done = (): boolean => false): Promise<boolean> {
    const { clock, chance } = this.#world;
    await clock.settle();
    for (let left = events; left > 0; left--) {
      if (this.#judge.broken || done()) return false;
      if (await clock.step()) continue;
      clock.now += chance.delay(2000);
      return false;
    }
    return true;
  }

  async #finishRequests(only?: string): Promise<void> {
    const open = (): string[] =>
      [...this.#greenloop.pending].map(({ what }) => what).filter((what) => what === (only ?? what));
    await this.#advance(MOST_EVENTS, () => open().length === 0);
    if (open().length > 0) this.#judge.fail('every run ends', `no answer to: ${open().join(', ')}`);
  }

  /** From here on the user only answers cards. */
  async #leaveAlone(): Promise<void> {
    const greenloop = this.#greenloop;
    this.#world.tell('the user leaves');
    if (this.#world.git.operation) this.#user.useGit();
    if (!this.#attended) await this.#finishRequests();
    this.#fixFromTerminal();
    for (let cards = 0; !this.#judge.broken; cards++) {
      if (cards > MOST_CARDS || (await this.#advance(MOST_EVENTS)))
        this.#judge.fail('every run ends', 'it goes on for ever');
      if (!greenloop.project || !this.#user.answer(greenloop, greenloop.project)) break;
    }
    await this.#finishRequests();
    const { files, root } = this.#world;
    const unseen = [...files].find(([name, text]) => readFileSync(path.join(root, name), 'utf8') !== text);
    if (unseen) throw new Error(`${unseen[0]} was written in a way that the stand-ins do not see.`);
    this.#judge.checkRest();
    if (greenloop.project) this.#checkRest(greenloop.project);
  }

  #checkRest({ autofix, chats, workspace, jobs }: Project): void {
    const fail = (detail: string): void => this.#judge.fail('every run ends', `with nothing left to happen, ${detail}`);
    const { kind } = autofix.view.status;
    if (!AT_REST.has(kind) || autofix.busy) fail(`autofix is at ${kind}`);
    if (workspace.lease.held) fail('the write lease is held');
    if (this.#attended && chats.summaries.some(({ activity, queue }) => activity.kind !== 'idle' || queue.length > 0)) {
      fail('a chat is busy');
    }
    for (const { definition, state } of jobs.builds.statuses) {
      if (state === 'idle' || state === 'blocked' || !definition.command.startsWith('check')) continue;
      if (this.#flaky && definition.name === 'test') continue;
      const passes = resultOf(definition.name as Build, this.#world.sources).exitCode === 0;
      const truthful = passes ? ['passed', 'warnings'] : ['failed'];
      if (this.#attended && !truthful.includes(state)) fail(`${definition.name} is shown as ${state}`);
    }
  }
}

/** `folder` is empty, and the caller removes it. */
export async function runSeed(seed: number, folder: string): Promise<Outcome> {
  const world = new World(seed, path.join(folder, 'project'));
  const judge = new Judge(world);
  const onError = (error: unknown): void => judge.fail('nothing throws', inspect(error));
  World.current = world;
  world.clock.install();
  process.on('unhandledRejection', onError);
  await new Run(world, judge).play().catch(onError);
  world.killProcess();
  process.off('unhandledRejection', onError);
  return { broken: judge.broken, story: world.story };
}
