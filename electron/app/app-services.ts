import type { AgentChoice } from '#shared/domain/agents.ts';
import type { Environment } from '../platform/paths.ts';
import type { GlobalStore } from '../settings/global-store.ts';
import type { Models } from '../settings/models.ts';
import type { Host } from './host.ts';
import type { LogFile } from './log-file.ts';

/** What all the projects of one app share. */
export interface AppServices {
  host: Host;
  dataFolder: string;
  global: GlobalStore;
  models: Models;
  log: LogFile;
  /** The environment that Greenloop was started in. Commands get the project's. */
  env: Environment;
  /** What takes a turn unless a chat names another. Null: the model in force. */
  agent(): AgentChoice | null;
}
