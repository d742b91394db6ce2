import path from 'node:path';
import type { AutofixStatus } from '#shared/domain/autofix.ts';
import type { ChatEvent } from '#shared/domain/chat.ts';
import { toFailure } from '#shared/domain/failure.ts';
import type { Settings } from '#shared/domain/settings.ts';
import type { Method, Params } from '#shared/ipc/requests.ts';
import { type App, createApp } from '../../electron/app/app.ts';
import type { Project } from '../../electron/app/project.ts';
import type { Chat } from '../../electron/chat/chat.ts';
import { Chats } from '../../electron/chat/chats.ts';
import { openTurn } from '../../electron/chat/log-queries.ts';
import { scrubbedEnvironment } from '../support/environment.ts';
import { ALLOWED } from './agent.ts';
import type { Judge } from './judge.ts';
import type { World } from './world.ts';

const WRITING_TOOLS = new Set(['write_to_file', 'apply_diff', 'execute_command']);

function describe(event: ChatEvent): string | undefined {
  if (event.type === 'user') return `a message from ${event.from}`;
  if (event.type === 'assistant') return event.calls[0]?.name;
  if (event.type === 'tool.finished' && event.status !== 'ok') return `${event.status}: ${event.output.slice(0, 70)}`;
  if (event.type === 'turn.ended') return `turn ${event.ending.kind}`;
  if (event.type === 'attempt.judged') return `verdict ${event.attempt.verdict}`;
  if (event.type === 'task.ended') return `task ${event.report.outcome} ${event.report.reason?.code ?? ''}`.trim();
  if (event.type === 'undo.done')
    return event.conflicts.length > 0 ? `conflict in ${event.conflicts.join()}` : 'undone';
  if (event.type === 'undo.requested') return `asks to undo ${event.paths.join()}`;
  return event.type === 'approval.requested' ? 'asks for approval' : undefined;
}

/** One process of the real app, from its start to its quit or its crash. */
export class Greenloop {
  /** Set while it is open and takes requests. */
  project?: Project;
  /** What it has been asked to do, and has not yet answered. */
  readonly pending = new Set<{ what: string }>();
  readonly #world: World;
  readonly #judge: Judge;
  #app?: App;

  constructor(world: World, judge: Judge) {
    this.#world = world;
    this.#judge = judge;
  }

  /** With `settings`, it is the first start, at which the user trusts the project. */
  start(attended: boolean, settings?: Partial<Settings>): void {
    this.ask(attended ? 'start' : 'start from a terminal', async () => {
      const { root } = this.#world;
      const env = scrubbedEnvironment(path.dirname(root));
      const app = await createApp({ host: { name: 'a simulation', attended }, env });
      this.#app = app;
      if (settings) await app.call('settings.update', settings);
      const { project } = await this.#open(app);
      this.#followStatus(project);
      if (settings) {
        project.confirm(project.trust.view(project.setup.config).pending.map(({ id }) => id));
        project.trust.addRules([{ kind: 'command', prefix: ALLOWED }]);
        await app.call('autofix.set', { projectId: project.id, enabled: true, warnings: settings.quietSeconds === 0 });
      }
      this.project = project;
    });
  }

  quit(): void {
    this.project = undefined;
    this.ask('quit', async () => this.#app?.dispose());
  }

  call<M extends Method>(method: M, params: Omit<Params<M>, 'projectId'>, note = ''): void {
    const whole = { projectId: this.project?.id, ...params } as unknown as Params<M>;
    this.ask(`${method} ${note}`.trim(), async () => this.#app?.call(method, whole));
  }

  /** The user does not wait for the answer. A refusal in words is fine, and an exception is not. */
  ask(what: string, work: () => Promise<unknown>): void {
    const request = { what };
    this.#world.tell(`the user: ${what}`);
    this.pending.add(request);
    void work()
      .catch((error: unknown) => {
        const { code, params } = toFailure(error);
        this.#world.tell(`${what} is refused: ${code}`);
        if (code === 'unexpected' || what.startsWith('start')) {
          this.#judge.fail('nothing throws', `${what}: ${code} ${JSON.stringify(params)}`);
        }
      })
      .finally(() => this.pending.delete(request));
  }

  /** What a new holder rolls back is logged before the project is handed out, so the listening starts earlier. */
  #open(app: App): ReturnType<App['projects']['open']> {
    const recover: Chats['recover'] = Reflect.get(Chats.prototype, 'recover');
    const follow = (chats: Chats): void => this.#followChats(chats);
    const restore = (): void => void (Chats.prototype.recover = recover);
    this.#world.handles.unshift(restore);
    Chats.prototype.recover = function (this: Chats) {
      restore();
      follow(this);
      return recover.call(this);
    };
    return app.projects.open(this.#world.root);
  }

  #followChats(chats: Chats): void {
    // The storage has recovered already, and may have had something to say in an open turn.
    for (const { events } of chats.all.map(({ log }) => log)) {
      for (const event of openTurn(events)?.events ?? []) if (event.type === 'note') this.#judge.noteEvent(event);
    }
    chats.logged.on(({ chat, event: logged }) => {
      if (logged.type !== 'chat.appended') return;
      const { event } = logged.entry;
      const line = describe(event);
      if (line) this.#world.tell(`chat ${chats.all.indexOf(chat) + 1}: ${line}`);
      this.#judge.noteEvent(event);
      if (event.type === 'tool.started') this.#noteCall(chat, event.callId);
      if (event.type === 'tool.finished') this.#judge.fixerEnds(event.callId);
    });
  }

  #noteCall({ log }: Chat, callId: string): void {
    const name = log.events.findLast((event) => event.type === 'assistant')?.calls[0]?.name ?? '';
    const from = log.events.findLast((event) => event.type === 'user')?.from;
    if (from !== 'user' || !WRITING_TOOLS.has(name)) return;
    this.#judge.userTakesOver();
    this.#judge.fixerStarts(callId, false);
  }

  #followStatus({ autofix }: Project): void {
    let before: AutofixStatus = { kind: 'off' };
    const note = (): void => {
      const { status } = autofix.view;
      const why = status.kind === 'needsYou' ? status.builds.map(({ reason }) => reason.code).join() : '';
      if (status.kind !== before.kind)
        this.#world.tell(`autofix: ${status.kind} ${'build' in status ? status.build : why}`);
      this.#judge.noteStatus(status, before);
      if (why.includes('unexpected')) this.#judge.fail('nothing throws', JSON.stringify(status));
      before = status;
    };
    autofix.changed.on(note);
    note();
  }
}
