import type { TestCounts } from './diagnostics.ts';
import type { Failure } from './failure.ts';

/** A job is anything that a project runs in a terminal of its own. */
export const JOB_KINDS = ['build', 'deploy', 'script'] as const;
export type JobKind = (typeof JOB_KINDS)[number];

export interface JobRef {
  kind: JobKind;
  name: string;
}

export type BuildState = 'idle' | 'queued' | 'running' | 'passed' | 'warnings' | 'failed' | 'blocked';
export type DeployState = 'stopped' | 'starting' | 'ready' | 'failed';
export type ScriptState = 'idle' | 'running' | 'passed' | 'warnings' | 'failed';

/** The latest run of a job: the one under way, or else the last. */
export interface RunView {
  id: string;
  startedAt: number;
  /** Absent while it runs. */
  durationMs?: number;
  errors: number;
  warnings: number;
  tests?: TestCounts;
  /** Grows whenever the run's problems change, so that a view knows when to load them again. */
  revision: number;
}

interface JobViewBase {
  name: string;
  command: string;
  run?: RunView;
}

export interface BuildView extends JobViewBase {
  kind: 'build';
  state: BuildState;
  needs: string[];
  manual: boolean;
  /** Set for a prompt build, whose `command` is its prompt. It is never red: with findings, its state is `warnings`. */
  prompt?: { chatId?: string; failure?: Failure };
}

export interface DeployView extends JobViewBase {
  kind: 'deploy';
  state: DeployState;
  url?: string;
}

export interface ScriptView extends JobViewBase {
  kind: 'script';
  state: ScriptState;
}

export type JobView = BuildView | DeployView | ScriptView;

export const PARSER_FILES: Record<JobKind, string> = {
  build: '.greenloop/build.parser',
  deploy: '.greenloop/deploy.parser',
  script: '.greenloop/output.parser',
};

export function isRed({ state }: { state: BuildState }): boolean {
  return state === 'failed' || state === 'blocked';
}

export function isPending({ state }: { state: BuildState }): boolean {
  return state === 'queued' || state === 'running';
}
