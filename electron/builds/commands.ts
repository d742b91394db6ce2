import type { JobKind } from '#shared/domain/jobs.ts';
import type { ConfiguredCommand } from '#shared/domain/project.ts';
import { digest } from '../platform/content-hash.ts';
import type { JobDefinition, ProjectConfig } from './config/definitions.ts';

/** A job as the user is asked to trust it: all that decides what it runs, and nothing else. */
export function configuredCommand(kind: JobKind, definition: JobDefinition & { fix?: string }): ConfiguredCommand {
  const { name, command, cwd, env, scriptBodies, fix } = definition;
  const details = [
    ...scriptBodies,
    ...(fix === undefined ? [] : [`fix: ${fix}`]),
    ...(cwd === '.' ? [] : [`cwd: ${cwd}`]),
    ...Object.entries(env).map(([variable, value]) => `env: ${variable}=${value}`),
  ];
  return { kind, name, command, details, id: digest([kind, command, details]) };
}

export function configuredCommands({ builds, deploy, scripts }: ProjectConfig): ConfiguredCommand[] {
  return [
    ...builds.map((definition) => configuredCommand('build', definition)),
    ...deploy.map((definition) => configuredCommand('deploy', definition)),
    ...scripts.map((definition) => configuredCommand('script', definition)),
  ];
}
