import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import type { ChatEvent } from '#shared/domain/chat.ts';
import type { JobView } from '#shared/domain/jobs.ts';
import type { Notice, ProjectView } from '#shared/domain/project.ts';
import type { Settings } from '#shared/domain/settings.ts';
import type { NumberedEvent } from '#shared/ipc/events.ts';
import type { Method, Params, Result } from '#shared/ipc/requests.ts';
import { applyEvent, type Snapshot } from '#shared/ipc/snapshot.ts';
import { type App, createApp } from '../../electron/app/app.ts';
import { type Script, type ScriptedModel, startScriptedModel } from '../model/scripted-model.ts';
import { type Files, writeFiles } from './folders.ts';
import { temporaryProject } from './project.ts';

export interface TestAppOptions {
  files: Files;
  script?: Script;
  settings?: Partial<Settings>;
  /** Default: true. */
  trusted?: boolean;
  env?: Record<string, string | undefined>;
  prepare?: (root: string) => void;
}

/** The real app with one project open, seen as a window sees it: through the contract and its events alone. */
export class TestApp {
  readonly root: string;
  readonly model: ScriptedModel;
  readonly events: NumberedEvent[] = [];
  readonly notices: Notice[] = [];
  app!: App;
  readonly #options: TestAppOptions;
  #snapshot!: Snapshot;

  private constructor(root: string, model: ScriptedModel, options: TestAppOptions) {
    this.root = root;
    this.model = model;
    this.#options = options;
  }

  static async open(options: TestAppOptions): Promise<TestApp> {
    const root = temporaryProject(options.files);
    options.prepare?.(root);
    const test = new TestApp(root, await startScriptedModel(options.script ?? []), options);
    await test.#start();
    onTestFinished(async () => {
      await test.app.dispose();
      await test.model.close();
      expect(test.model.rejections.filter((why) => !why.includes('no reply left'))).toEqual([]);
    });
    if (options.trusted ?? true) await test.trust();
    return test;
  }

  get view(): ProjectView {
    const [project] = this.#snapshot.projects;
    if (!project) throw new Error('No project is open.');
    return project;
  }

  /** A request about the open project. */
  call<M extends Method>(method: M, params: Omit<Params<M>, 'projectId'>): Promise<Result<M>> {
    return this.app.call(method, { projectId: this.view.id, ...params } as unknown as Params<M>);
  }

  trust(): Promise<void> {
    return this.call('project.trust', { commandIds: this.view.trust.pending.map(({ id }) => id) });
  }

  async restart(): Promise<void> {
    await this.app.dispose();
    await this.#start();
  }

  job(name: string): JobView | undefined {
    return this.view.jobs.find((job) => job.name === name);
  }

  async expectStates(states: Record<string, JobView['state']>): Promise<void> {
    await expect
      .poll(() => Object.fromEntries(this.view.jobs.map(({ name, state }) => [name, state])))
      .toMatchObject(states);
  }

  /** How many runs of a job have been seen. */
  runCount(name: string): number {
    const jobs = this.events.flatMap((event) => (event.type === 'project.changed' ? (event.patch.jobs ?? []) : []));
    return new Set(jobs.flatMap((job) => (job.name === name && job.run ? job.run.id : []))).size;
  }

  save(files: Files): void {
    writeFiles(this.root, files);
  }

  read(file: string): string {
    return readFileSync(path.join(this.root, file), 'utf8');
  }

  /** The events of one type in a chat, by default the latest chat. */
  async logged<Type extends ChatEvent['type']>(
    type: Type,
    chatId = this.view.chats[0]?.id,
  ): Promise<Extract<ChatEvent, { type: Type }>[]> {
    const { entries } = chatId ? await this.call('chat.load', { chatId }) : { entries: [] };
    return entries
      .map(({ event }) => event)
      .filter((event): event is Extract<ChatEvent, { type: Type }> => event.type === type);
  }

  /** Waits for the latest chat's `nth` event of a type. */
  async waitFor<Type extends ChatEvent['type']>(type: Type, nth = 1): Promise<Extract<ChatEvent, { type: Type }>> {
    await expect.poll(async () => (await this.logged(type)).length).toBeGreaterThanOrEqual(nth);
    return (await this.logged(type))[nth - 1] as Extract<ChatEvent, { type: Type }>;
  }

  async #start(): Promise<void> {
    const host = { name: 'a test', attended: true, notify: (notice: Notice) => void this.notices.push(notice) };
    const home = { GREENLOOP_HOME: path.join(this.root, '..', 'data') };
    this.app = await createApp({ host, env: { ...process.env, ...home, ...this.model.env(), ...this.#options.env } });
    this.#snapshot = await this.app.call('app.snapshot', {});
    this.app.subscribe((event) => {
      this.events.push(event);
      this.#snapshot = applyEvent(this.#snapshot, structuredClone(event));
    });
    await this.app.call('settings.update', { quietSeconds: 0, debounceMs: 30, ...this.#options.settings });
    await this.app.call('project.open', { path: this.root });
  }
}
