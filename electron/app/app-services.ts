import type { Engine } from '../engines/engine.ts';
import type { GlobalStore } from '../settings/global-store.ts';
import type { Models } from '../settings/models.ts';
import type { Host } from './host.ts';

/** What all the projects of one app share. */
export interface AppServices {
  host: Host;
  dataFolder: string;
  global: GlobalStore;
  models: Models;
  /** The engine of the model in force. Rejects with a failure when there is none. */
  engine(): Promise<Engine>;
}
