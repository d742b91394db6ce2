import type { Failure } from '#shared/domain/failure.ts';
import {
  type BuildDefinition,
  DEFAULT_TIMEOUT_MS,
  type DeployDefinition,
  type JobDefinition,
  type ScriptDefinition,
} from '../config/definitions.ts';
import type { Folder } from './folder.ts';

/** What one ecosystem found in one folder. Names are unique within it, and `needs` stay within it. */
export interface Findings {
  builds: BuildDefinition[];
  deploy?: DeployDefinition[];
  scripts?: ScriptDefinition[];
  /** Files that could not be read, each with a build that fails for as long as that lasts. */
  broken?: { failure: Failure; build?: BuildDefinition }[];
}

export interface Ecosystem {
  /** Goes before a job's name when another ecosystem has taken it. */
  name: string;
  /** Matches the names of the files that decide what it finds. */
  files: RegExp;
  /** `earlier` names the ecosystems before it that have builds in this folder. */
  detect(folder: Folder, earlier: string[]): Promise<Findings | undefined>;
}

export function job(folder: Folder, name: string, command: string): JobDefinition {
  return { name, command, cwd: folder.dir, env: {}, scriptBodies: [], matchers: [] };
}

export function build(
  folder: Folder,
  name: string,
  command: string,
  more: Partial<BuildDefinition> = {},
): BuildDefinition {
  return { ...job(folder, name, command), needs: [], timeoutMs: DEFAULT_TIMEOUT_MS, manual: false, ...more };
}

/** Whether a name from a project's file can be shown, and passed to its tool without being taken for an option. */
export function isUsableName(name: string): boolean {
  return /^[^\s\p{Cc}-]\P{Cc}*$/u.test(name) && name === name.trim().normalize();
}
