import path from 'node:path';
import type { DatabaseSync } from 'node:sqlite';
import type { Rule } from '#shared/domain/approval.ts';
import type { TaskReport } from '#shared/domain/autofix.ts';
import { FailureError } from '#shared/domain/failure.ts';
import type { JobRef } from '#shared/domain/jobs.ts';
import type { Autofix } from '../autofix/autofix.ts';
import { Jobs } from '../builds/jobs.ts';
import { namedFiles } from '../builds/watched-files.ts';
import { ChatStore } from '../chat/chat-store.ts';
import { Chats } from '../chat/chats.ts';
import type { ChatServices } from '../chat/services.ts';
import type { Engine } from '../engines/engine.ts';
import { LiveStatus } from '../git/live-status.ts';
import { digest } from '../platform/content-hash.ts';
import { Emitter } from '../platform/emitter.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { AppServices } from './app-services.ts';
import { createChatServices } from './chat-services.ts';
import { AgentsFeature } from './features/agents.ts';
import { createAutofix, openAutofix } from './features/autofix.ts';
import type { Feature } from './features/feature.ts';
import { GitFeature } from './features/git.ts';
import { McpFeature } from './features/mcp.ts';
import { RigorFeature } from './features/rigor.ts';
import { SkillsFeature } from './features/skills.ts';
import { Storage } from './features/storage.ts';
import { WebFeature } from './features/web.ts';
import { workflowFeatures } from './features/workflow.ts';
import { holdProject } from './hold.ts';
import { ProjectSetup } from './project-setup.ts';
import { ProjectTrust } from './project-trust.ts';
import { ProjectWatch } from './project-watch.ts';

export interface ProjectOptions {
  /** For this call only. */
  rules?: readonly Rule[];
  /** The builds will run once and nothing will be edited, so the files need no index. */
  runsOnce?: boolean;
}

/** One open project: it makes the parts, and connects them. */
export class Project {
  readonly id: string;
  readonly root: string;
  readonly name: string;
  readonly app: AppServices;
  /** Its place in the data folder. */
  readonly folder: string;
  readonly env: Record<string, string>;
  /** Something in its view may have changed. */
  readonly changed = new Emitter();
  readonly output = new Emitter<{ job: JobRef; runId: string; data: string }>();
  readonly setup: ProjectSetup;
  readonly trust: ProjectTrust;
  readonly workspace: Workspace;
  readonly jobs: Jobs;
  readonly chats: Chats;
  readonly autofix: Autofix;
  readonly git: LiveStatus;
  readonly chatServices: ChatServices;
  readonly skills: SkillsFeature;
  readonly web: WebFeature;
  readonly mcp: McpFeature;
  readonly rigor: RigorFeature;
  readonly agents: AgentsFeature;
  readonly gitPanel: GitFeature;
  /** Once it is trusted, and only where someone is there. */
  watch?: ProjectWatch;
  /** Set while a `fix` from a terminal runs with a model or an agent of its own. */
  namedByFix?: { engine: () => Promise<Engine>; isAgent: boolean };
  readonly #attended: boolean;
  readonly #runsOnce: boolean;
  readonly #db: DatabaseSync;
  readonly #storage: Storage;
  readonly #features: Feature[];

  constructor(
    app: AppServices,
    root: string,
    env: Record<string, string>,
    { rules = [], runsOnce = false }: ProjectOptions,
  ) {
    const { global, dataFolder, host } = app;
    const { attended } = host;
    this.id = digest(root);
    this.root = root;
    this.name = path.basename(root) || root;
    this.env = env;
    this.#attended = attended;
    this.#runsOnce = runsOnce;

    this.app = app;
    this.folder = path.join(dataFolder, 'projects', this.id);
    this.#db = holdProject(root, this.folder, host.name);
    this.#storage = new Storage(this, this.#db, !attended && !runsOnce);
    this.workspace = this.#storage.workspace;
    this.setup = new ProjectSetup(root, env);
    this.trust = new ProjectTrust(global, root, attended ? undefined : { rules });
    this.git = new LiveStatus(root, env);
    this.jobs = new Jobs(
      {
        root,
        env,
        logFolder: path.join(this.folder, 'logs'),
        rules: (kind) => this.setup.rules(kind),
        isConfigCurrent: () => this.setup.isCurrent,
        isConfirmed: (kind, definition) => this.trust.isConfirmed(kind, definition),
        onOutput: (job, runId, data) => this.output.emit({ job, runId, data }),
      },
      { attended, settings: () => global.settings, sync: () => this.sync(), flux: () => this.watch },
    );
    this.chatServices = createChatServices(this, () => this.#features);
    this.chats = new Chats(new ChatStore(this.#db), this.chatServices);
    this.autofix = createAutofix(this, this.#db);
    this.skills = new SkillsFeature(this);
    this.web = new WebFeature(this);
    this.mcp = new McpFeature(this);
    this.rigor = new RigorFeature(this);
    this.agents = new AgentsFeature(this);
    this.gitPanel = new GitFeature(this);
    // The order of the tools and of the instructions.
    this.#features = [this.skills, this.web, ...workflowFeatures(this), this.rigor, this.mcp, this.gitPanel];
    this.#connect();
  }

  /** Reads the configuration, and settles what the last holder left open. Resolves to the tasks that it rolled back. */
  async open(): Promise<TaskReport[]> {
    await this.setup.reload();
    await this.#storage.open();
    await this.jobs.removeOldLogs();
    await this.chats.recover();
    const recovered = await openAutofix(this);
    for (const feature of this.#features) await feature.open?.();
    this.#startIfTrusted();
    return recovered;
  }

  confirm(commandIds: readonly string[]): void {
    this.trust.confirm(commandIds);
    this.jobs.configure(this.setup.config);
    this.#startIfTrusted();
  }

  /** The files that a `watch` names outright count even if they are ignored. */
  followNamedFiles(): Promise<void> {
    return this.workspace.follow(this.setup.config.builds.flatMap(({ watch }) => namedFiles(watch)));
  }

  requireTrust(): void {
    if (!this.trust.trusted) throw new FailureError('projectUntrusted');
  }

  async dispose(): Promise<void> {
    // Autofix goes first: it needs the chats, the checkpoints and the database to put the files back.
    const rolledBack = Promise.all([this.autofix.dispose(), this.chats.dispose()]);
    await this.jobs.dispose();
    await rolledBack;
    await Promise.all(this.#features.map(async (feature) => feature.dispose?.()));
    await this.watch?.dispose();
    await Promise.all([this.setup.loaded, this.git.dispose()]);
    await this.#storage.dispose();
    this.#db.close();
  }

  #connect(): void {
    const { setup, workspace, jobs, autofix, git } = this;
    for (const part of [jobs, autofix, git]) part.changed.on(() => this.changed.emit());
    setup.configChanged.on(() => jobs.configure(setup.config));
    setup.configRead.on(() => jobs.builds.resume());
    setup.rulesChanged.on((kind) => void jobs.group(kind).reparse());
    git.changed.on(() => autofix.review());
    workspace.changed.on((changes) => {
      void setup.reload(changes.map((change) => change.path));
      jobs.noteChanges(changes);
    });
    this.changed.on(() => {
      // In the middle of a task, green may yet turn out to be a cheat.
      if (!autofix.busy && jobs.builds.settledGreen) jobs.deploys.restartOutdated();
    });
  }

  #startIfTrusted(): void {
    if (!this.#attended || !this.trust.trusted || this.watch) return;
    this.watch = new ProjectWatch(this);
    void this.watch.started.then(() => {
      this.changed.emit();
      this.jobs.builds.runAutomatically();
      for (const chat of this.chats.all) chat.sendQueued();
    });
  }

  /** Brings the workspace and the configuration up to date. Resolves to whether the configuration could be read. */
  async sync(): Promise<boolean> {
    if (!this.#runsOnce) await this.workspace.refresh().then(() => this.followNamedFiles());
    await this.setup.loaded;
    return this.setup.configFailures.length === 0;
  }
}
