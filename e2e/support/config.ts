import { chmodSync } from 'node:fs';
import path from 'node:path';
import { describeFailure } from '#shared/domain/failure.ts';
import type { ConfigResult, JobDefinition, ProjectConfig } from '../../electron/builds/config/definitions.ts';
import { loadConfig } from '../../electron/builds/config/load-config.ts';
import { detect } from '../../electron/builds/detect/detect.ts';
import { Folder } from '../../electron/builds/detect/folder.ts';
import type { Files } from './folders.ts';
import { temporaryProject } from './project.ts';

export function configOf(result: ConfigResult): ProjectConfig {
  if (!result.ok) throw new Error(result.failures.map((failure) => describeFailure(failure)).join('\n'));
  return result.config;
}

export function load(files: Files): Promise<ConfigResult> {
  return loadConfig(temporaryProject(files), {});
}

/** An environment whose PATH holds empty programs with these names, and nothing else. */
export function environmentWith(tools: string[]): Record<string, string> {
  const files = tools.flatMap((tool) => [tool, `${tool}.exe`]);
  const folder = temporaryProject(Object.fromEntries(files.map((file) => [file, ''])));
  for (const file of files) chmodSync(path.join(folder, file), 0o755);
  return { PATH: folder };
}

/** Detection as it goes on the given system, whichever one the test runs on. */
export async function detected(
  files: Files,
  { tools = [], platform = 'linux' }: { tools?: string[]; platform?: NodeJS.Platform } = {},
): Promise<ProjectConfig> {
  return configOf(await detect(await Folder.openRoot(temporaryProject(files), environmentWith(tools), platform)));
}

/** One field of each job, by the job's name. */
export function fieldByName<Job extends JobDefinition, Key extends keyof Job>(
  jobs: Job[],
  key: Key,
): Record<string, Job[Key]> {
  return Object.fromEntries(jobs.map((job) => [job.name, job[key]]));
}

export function namesOf(jobs: JobDefinition[]): string[] {
  return jobs.map(({ name }) => name);
}

export function packageJson(scripts: Record<string, string>, more: object = {}): string {
  return JSON.stringify({ scripts, ...more }, null, 2);
}
