import path from 'node:path';
import { FailureError } from '#shared/domain/failure.ts';
import type { BuildDefinition, ConfigResult, JobDefinition } from '../config/definitions.ts';
import { withoutCycles } from '../config/dependency-order.ts';
import { folderGlob } from '../config/project-paths.ts';
import { cargo } from './cargo.ts';
import { cmake } from './cmake.ts';
import { dotnet } from './dotnet.ts';
import type { Ecosystem, Findings } from './findings.ts';
import type { Folder } from './folder.ts';
import { go } from './go.ts';
import { gradle } from './gradle.ts';
import { make } from './make.ts';
import { maven } from './maven.ts';
import { npm } from './npm.ts';
import { python } from './python.ts';
import { vscodeTasks } from './vscode-tasks.ts';

/** The earlier one keeps a name that two of them use. */
const ECOSYSTEMS: Ecosystem[] = [npm, cargo, go, python, maven, gradle, dotnet, cmake, make, vscodeTasks];

interface Found extends Findings {
  ecosystem: string;
  /** Goes before every name. */
  prefix: string;
}

/** Folders whose projects are not what the user is working on. */
const NOT_PROJECTS =
  /^(examples?|samples?|demos?|templates?|fixtures?|docs?|third[-_]?party|external|deps|build|dist|out|tmp)$/i;

async function detectIn(folder: Folder): Promise<Found[]> {
  const prefix = folder.dir === '.' ? '' : `${folder.dir.normalize()}:`;
  const watch = folder.dir === '.' ? {} : { watch: [folderGlob(folder.dir)] };
  const found: Found[] = [];
  for (const ecosystem of ECOSYSTEMS) {
    const earlier = found.filter(({ builds }) => builds.length > 0).map((other) => other.ecosystem);
    const findings = await ecosystem.detect(folder, earlier).catch((error: unknown): Findings => {
      if (error instanceof FailureError) return { builds: [], broken: [{ failure: error.failure }] };
      throw error;
    });
    if (!findings) continue;
    const builds = findings.builds.map((build) => ({ ...watch, ...build }));
    found.push({ ...findings, builds, ecosystem: ecosystem.name, prefix });
  }
  return found;
}

function identityOf({ command, cwd, env }: JobDefinition): string {
  return JSON.stringify([command.replace(/^(npm|pnpm|yarn) (run )?/, '$1 '), cwd, env]);
}

/** One list from those of all ecosystems, with unique names and without a command that is there already. */
function merge<Job extends JobDefinition & Partial<Pick<BuildDefinition, 'needs'>>>(
  all: Found[],
  pick: (found: Found) => Job[] | undefined,
): Job[] {
  const merged = new Map<string, Job>();
  const byCommand = new Map<string, Job>();
  for (const found of all) {
    const jobs = pick(found) ?? [];
    const clashes = jobs.some((job) => merged.has(found.prefix + job.name) && !byCommand.has(identityOf(job)));
    const renamed = new Map<string, string>();
    const added: Job[] = [];
    for (const job of jobs) {
      const identity = identityOf(job);
      const twin = byCommand.get(identity);
      const wanted = found.prefix + (clashes && job.name !== found.ecosystem ? `${found.ecosystem}:` : '') + job.name;
      let name = wanted;
      for (let number = 2; merged.has(name); number++) name = `${wanted} ${number}`;
      renamed.set(job.name, twin?.name ?? name);
      if (twin) {
        twin.matchers = [...twin.matchers, ...job.matchers];
        continue;
      }
      const copy = { ...job, name };
      added.push(copy);
      merged.set(name, copy);
      byCommand.set(identity, copy);
    }
    for (const job of added) if (job.needs) job.needs = job.needs.flatMap((name) => renamed.get(name) ?? []);
  }
  return [...merged.values()];
}

const hasBuilds = (all: Found[]): boolean => all.some(({ builds }) => builds.length > 0);

/** The project's jobs, from its files alone: nothing is run and nothing is written. */
export async function detect(root: Folder): Promise<ConfigResult> {
  const all = await detectIn(root);
  if (!hasBuilds(all)) {
    const children = (await root.children()).filter(({ dir }) => !NOT_PROJECTS.test(dir));
    all.push(...(await Promise.all(children.map(detectIn))).flat());
  }
  const failures = all.flatMap(({ broken = [] }) => broken.map(({ failure }) => failure));
  if (failures.length > 0 && !hasBuilds(all)) return { ok: false, failures };
  const builds = merge(all, ({ builds, broken = [] }) => [...broken.flatMap(({ build }) => build ?? []), ...builds]);
  const config = {
    source: 'detected' as const,
    builds: withoutCycles(builds),
    deploy: merge(all, ({ deploy }) => deploy),
    scripts: merge(all, ({ scripts }) => scripts),
  };
  return { ok: true, config, ...(failures.length > 0 && { skipped: failures }) };
}

export function affectsDetection(relativePath: string): boolean {
  if (/(^|\/)(node_modules|site-packages|CMakeFiles)\//.test(relativePath)) return false;
  return ECOSYSTEMS.some(({ files }) => files.test(path.posix.basename(relativePath)));
}
