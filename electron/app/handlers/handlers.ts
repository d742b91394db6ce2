import type { Destination } from '#shared/domain/project.ts';
import type { Method, Params, Result } from '#shared/ipc/requests.ts';
import type { Snapshot } from '#shared/ipc/snapshot.ts';
import type { AppServices } from '../app-services.ts';
import type { Projects } from '../projects.ts';

export interface HandlerContext extends AppServices {
  projects: Projects;
  commandEnvironment(): Promise<Record<string, string>>;
  /** The number of the latest event. */
  seq(): number;
  snapshot(): Snapshot;
  reveal(destination: Destination): void;
  announceSettings(): Promise<void>;
}

/** The handlers of the requests whose names start with `Area`. Their parameters arrive validated. */
export type Handlers<Area extends string = string> = {
  [M in Extract<Method, `${Area}.${string}`>]: (
    params: Params<M>,
    app: HandlerContext,
  ) => Result<M> | Promise<Result<M>>;
};
