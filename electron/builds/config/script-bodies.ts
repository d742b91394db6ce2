import path from 'node:path';
import type { Folder } from '../detect/folder.ts';
import { type Manifest, readManifest, workspaceMembers } from '../detect/package-json.ts';
import { lineCalls, type ScriptCall, scriptsRun } from '../detect/script-calls.ts';
import type { BuildDefinition, JobDefinition, ProjectConfig } from './definitions.ts';
import { projectPath } from './project-paths.ts';

/** The packages at and above a folder, the nearest first. One that is broken runs no script. */
async function packagesAbove(root: Folder, dir: string): Promise<Manifest[]> {
  const folder = await root.open(dir);
  return folder.once('packages above', async () => {
    const manifest = await readManifest(folder).catch(() => undefined);
    const above = dir === '.' ? [] : await packagesAbove(root, path.posix.dirname(dir));
    return manifest ? [manifest, ...above] : above;
  });
}

async function packagesCalled(root: Folder, dir: string, { workspaces }: ScriptCall): Promise<Manifest[]> {
  const above = await packagesAbove(root, dir);
  if (!workspaces) return above.slice(0, 1);
  const folders = (await Promise.all(above.map((manifest) => workspaceMembers(manifest).catch(() => [])))).flat();
  const members = await Promise.all(folders.map((folder) => readManifest(folder).catch(() => undefined)));
  const all = [...above, ...members.filter((member) => member !== undefined)];
  const selected = workspaces.map((selector) =>
    all.find(({ name, folder }) => name === selector || folder.dir === path.posix.join(dir, selector)),
  );
  // A selector that is a pattern may pick any of them.
  return selected.length > 0 && selected.every((member) => member !== undefined) ? selected : all;
}

async function scriptBodies(
  root: Folder,
  { command, cwd, fix }: JobDefinition & Partial<BuildDefinition>,
): Promise<string[]> {
  const bodies = new Set<string>();
  let own: Promise<Manifest[]> | undefined;

  async function follow(text: string, from: string): Promise<void> {
    for (const call of lineCalls(text)) {
      const { dir = '.' } = call;
      const target = projectPath(root.absolute, path.isAbsolute(dir) ? dir : `${from}/${dir}`);
      own ??= packagesAbove(root, cwd);
      for (const { folder, scripts } of target ? await packagesCalled(root, target, call) : []) {
        const where = folder === (await own)[0]?.folder ? '' : ` (${folder.dir})`;
        for (const [name, body] of scriptsRun(scripts, call.script)) {
          const entry = `${name}${where}: ${body}`;
          if (bodies.has(entry)) continue;
          bodies.add(entry);
          await follow(body, folder.dir);
        }
      }
    }
  }

  await follow(command, cwd);
  await follow(fix ?? '', cwd);
  return [...bodies];
}

/** Adds to each job the package scripts that it runs, so that a change to one of them is a change to the job. */
export async function withScriptBodies(root: Folder, config: ProjectConfig): Promise<ProjectConfig> {
  const fill = <Job extends JobDefinition>(jobs: Job[]): Promise<Job[]> =>
    Promise.all(jobs.map(async (job) => ({ ...job, scriptBodies: await scriptBodies(root, job) })));
  return {
    ...config,
    builds: await fill(config.builds),
    deploy: await fill(config.deploy),
    scripts: await fill(config.scripts),
  };
}
