import type { Notice } from '#shared/domain/project.ts';

/** All that differs between the fronts. Nothing below the app asks which front it is in. */
export interface Host {
  /** How another process names the holder of a project, such as "greenloop serve". */
  name: string;
  /**
   * Whether someone is there. If so, files are watched, builds start by themselves and cards wait for an answer.
   * If not, opening a folder is trust for this call, and what would ask is refused.
   */
  attended: boolean;
  notify?(notice: Notice): void;
  /** Null when the user cancels. */
  pickFolder?(): Promise<string | null>;
  openLink?(url: string): Promise<void>;
  /** For model requests, where the front knows the system's proxy settings better than Node does. */
  fetch?: typeof fetch;
}
