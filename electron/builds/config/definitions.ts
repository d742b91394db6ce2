import type { Failure } from '#shared/domain/failure.ts';
import type { ProblemMatcher } from '../../diagnostics/problem-matcher.ts';

export const DEFAULT_TIMEOUT_MS = 10 * 60_000;

export interface JobDefinition {
  name: string;
  command: string;
  /** From the project root, with forward slashes. `.` is the root. */
  cwd: string;
  env: Record<string, string>;
  /** The bodies of the package scripts that the command runs. Trust and the cheat check cover them too. */
  scriptBodies: string[];
  matchers: ProblemMatcher[];
}

export interface BuildDefinition extends JobDefinition {
  /** Globs from the project root; one that starts with `!` excludes. Absent: every file that is not ignored. */
  watch?: string[];
  needs: string[];
  fix?: string;
  timeoutMs: number;
  manual: boolean;
}

export interface PromptBuildDefinition
  extends Pick<BuildDefinition, 'name' | 'watch' | 'needs' | 'timeoutMs' | 'manual'> {
  prompt: string;
}

export interface DeployDefinition extends JobDefinition {
  /** Absent: ready as soon as it has started. A pattern is valid RE2. */
  ready?: { url: string } | { pattern: string };
  restart: boolean;
}

export interface ScriptDefinition extends JobDefinition {
  timeoutMs?: number;
}

export interface ProjectConfig {
  source: 'file' | 'detected';
  /** Command builds, each after all that it needs. */
  builds: BuildDefinition[];
  /** In the same order. Absent when there are none. */
  promptBuilds?: PromptBuildDefinition[];
  deploy: DeployDefinition[];
  scripts: ScriptDefinition[];
}

export type ConfigResult =
  | {
      ok: true;
      config: ProjectConfig;
      /** Broken files that detection passed over, since other builds are fine. Absent when there are none. */
      skipped?: Failure[];
    }
  | { ok: false; failures: Failure[] };
