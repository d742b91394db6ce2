import type { AgentChoice } from '#shared/domain/agents.ts';
import { type Failure, toFailure } from '#shared/domain/failure.ts';
import type { Destination } from '#shared/domain/project.ts';
import { type Call, createCall } from '#shared/ipc/client.ts';
import type { AppEvent, NumberedEvent } from '#shared/ipc/events.ts';
import type { Transport } from '#shared/ipc/transport.ts';
import manifest from '../../package.json' with { type: 'json' };
import { Emitter } from '../platform/emitter.ts';
import { dataFolder, type Environment } from '../platform/paths.ts';
import { userEnvironment } from '../platform/shell-environment.ts';
import { limitYoungGeneration } from '../platform/young-generation.ts';
import { GlobalStore } from '../settings/global-store.ts';
import { Models } from '../settings/models.ts';
import type { AppServices } from './app-services.ts';
import { dispatch } from './dispatch.ts';
import type { HandlerContext } from './handlers/handlers.ts';
import type { Host } from './host.ts';
import { LogFile, loggedOf } from './log-file.ts';
import { viewOf } from './project-events.ts';
import { Projects } from './projects.ts';

export interface App extends Transport {
  call: Call;
  /** For the command line, which drives a project by direct calls. */
  projects: Projects;
  models: Models;
  dataFolder: string;
  log: LogFile;
  /** Never rejects: the window finds a failure in its snapshot. */
  openAtStartup(folder: string): Promise<void>;
  reveal(destination: Destination): void;
  /** Ends every process tree, and rolls back a running autofix task. */
  dispose(): Promise<void>;
}

export interface AppOptions {
  host: Host;
  env: Environment;
  /** The value of `--model`. */
  model?: string;
  /** From `--agent` and its kin. */
  agent?: AgentChoice;
  /** For an app started from a desktop icon, which has not got the user's `PATH`. */
  askLoginShell?: boolean;
}

function createServices({ host, env, model, agent }: AppOptions): AppServices {
  const folder = dataFolder(env);
  const global = new GlobalStore(folder);
  const models = new Models({ env, dataFolder: folder, flag: model, stored: () => global.settings.model });
  // What a flag or the environment names outranks the settings.
  const namesModel = model !== undefined || Boolean(env.GREENLOOP_MODEL?.trim());
  return {
    host,
    dataFolder: folder,
    global,
    models,
    log: new LogFile(folder, (text) => models.mask(text)),
    env,
    agent: () => agent ?? (namesModel ? null : global.settings.agent),
  };
}

/** The engine behind the contract. */
export async function createApp(options: AppOptions): Promise<App> {
  const services = createServices(options);
  const { host, global, models, log } = services;
  if (host.attended) limitYoungGeneration();
  const logCrash = (error: Error): void => log.error('crash', error);
  process.on('uncaughtExceptionMonitor', logCrash);
  if (host.attended)
    log.write(`${host.name} ${manifest.version} on ${process.platform} ${process.arch}, Node ${process.versions.node}`);
  const events = new Emitter<NumberedEvent>();
  const startupFailures: Failure[] = [];
  let seq = 0;
  let revealedProjectId: string | null = null;
  let model = await models.status();
  let disposing: Promise<void> | undefined;

  const emit = (event: AppEvent): void => {
    if (event.type === 'notice') host.notify?.(event.notice);
    const line = event.type === 'chat.appended' && loggedOf(event.entry.event);
    if (line) log.write(line);
    events.emit({ ...event, seq: ++seq });
  };
  const commandEnvironment = userEnvironment({ env: options.env, askLoginShell: options.askLoginShell ?? false });
  const projects = new Projects(services, emit, () => commandEnvironment);
  const context: HandlerContext = {
    ...services,
    projects,
    commandEnvironment: () => commandEnvironment,
    seq: () => seq,
    snapshot: () => ({
      seq,
      version: manifest.version,
      host: { picksFolders: 'pickFolder' in host, opensLinks: 'openLink' in host, notifies: 'notify' in host },
      settings: global.settings,
      model,
      projects: projects.all.map(viewOf),
      recent: global.recentProjects(),
      revealedProjectId,
      startupFailures: [...startupFailures],
    }),
    reveal: (destination) => {
      revealedProjectId = destination.projectId;
      emit({ type: 'reveal', destination });
    },
    announceSettings: async () => {
      model = await models.status();
      emit({ type: 'settings.changed', settings: global.settings, model });
    },
  };

  const transport: Transport = {
    send: (method, params) =>
      disposing ? Promise.resolve({ ok: false, failure: { code: 'disconnected' } }) : dispatch(context, method, params),
    subscribe: (listener) => events.on(listener),
  };
  const call = createCall(transport);
  return {
    ...transport,
    call,
    projects,
    models,
    dataFolder: services.dataFolder,
    log,
    openAtStartup: async (folder) => {
      await call('project.open', { path: folder }).catch((error: unknown) => startupFailures.push(toFailure(error)));
    },
    reveal: (destination) => context.reveal(destination),
    dispose: () =>
      (disposing ??= projects.dispose().finally(() => {
        process.off('uncaughtExceptionMonitor', logCrash);
        global.dispose();
      })),
  };
}
