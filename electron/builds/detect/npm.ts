import path from 'node:path';
import { FailureError } from '#shared/domain/failure.ts';
import type { BuildDefinition } from '../config/definitions.ts';
import { withoutCycles } from '../config/dependency-order.ts';
import { folderGlob, literalGlob } from '../config/project-paths.ts';
import { build, type Ecosystem, type Findings, job } from './findings.ts';
import type { Folder } from './folder.ts';
import { fixCommand } from './npm-fixers.ts';
import {
  CHECK_KINDS,
  type CheckKind,
  classifyScripts,
  fansOut,
  hotReloads,
  isCheck,
  RUNS_TSC,
  type Script,
} from './npm-scripts.ts';
import { type Manifest, readManifest, workspaceMembers } from './package-json.ts';
import { type PackageManager, packageManager } from './package-manager.ts';
import { runs, workOf } from './steps.ts';
import { tscBuild } from './tsc.ts';

interface Package extends Required<Omit<Findings, 'broken'>> {
  manifest: Manifest;
  kinds: Map<BuildDefinition, CheckKind>;
}

const ROOT_CONFIGURATION = ['*.{json,jsonc,yaml,yml,toml,lock,js,cjs,mjs,ts,cts,mts}', '.*'];
const BUNDLES_AN_APP = /(^| )(vite|next|nuxt|nuxi|astro|ng|react-scripts|vue-cli-service) build/;

function buildsOf({ kinds }: Pick<Package, 'kinds'>, ...wanted: CheckKind[]): BuildDefinition[] {
  return [...kinds].filter(([, kind]) => wanted.includes(kind)).map(([definition]) => definition);
}

const namesOf = (builds: BuildDefinition[]): string[] => builds.map(({ name }) => name);

/** Whether the tests may read what this build writes. */
function feeds(compile: Script, test: Script): boolean {
  return test.role === 'e2e' || test.calls.has(compile.name) || !runs(compile, BUNDLES_AN_APP);
}

function toPackage(
  manifest: Manifest,
  scripts: Script[],
  manager: PackageManager,
  prefix: string,
  tsc?: BuildDefinition,
): Package {
  const { folder } = manifest;
  const withRole = (...roles: Script['role'][]): Script[] => scripts.filter(({ role }) => roles.includes(role));
  const kinds = new Map<BuildDefinition, CheckKind>();
  if (tsc) kinds.set({ ...tsc, name: prefix + tsc.name }, 'types');
  for (const kind of CHECK_KINDS) {
    for (const script of withRole(kind)) {
      const isTest = kind === 'test' || kind === 'e2e';
      const afterTypes = isTest || (kind === 'build' && runs(script, RUNS_TSC));
      const compiles = isTest ? withRole('build').filter((compile) => feeds(compile, script)) : [];
      const needs = [
        ...(afterTypes ? namesOf(buildsOf({ kinds }, 'types')) : []),
        ...compiles.map(({ name }) => prefix + name),
      ];
      // Angular's test runner watches even under CI.
      const once = /^ng test(?!.*watch)/.test(script.steps.at(-1)?.line ?? '') ? '--watch=false' : undefined;
      const fix = fixCommand(script, scripts, manager);
      const more = { needs, manual: kind === 'e2e', ...(fix && { fix }) };
      kinds.set(build(folder, prefix + script.name, manager.run(script.name, once), more), kind);
    }
  }
  const toJob = ({ name }: Script) => job(folder, prefix + name, manager.run(name));
  return {
    manifest,
    kinds,
    builds: [...kinds.keys()],
    deploy: withRole('server').map((script) => ({ ...toJob(script), restart: !hotReloads(script) })),
    scripts: withRole('task').map(toJob),
  };
}

function checksTypes(scripts: Script[]): boolean {
  return scripts.some(
    (script) => script.role === 'types' || (isCheck(script) && script.role !== 'e2e' && runs(script, RUNS_TSC)),
  );
}

/** Orders the packages, and has each wait for and watch those that it depends on. */
function linkPackages(root: Folder, packages: Package[]): Package[] {
  const byName = new Map(packages.map((member) => [member.manifest.name, member]));
  const direct = (member: Package): Package[] =>
    [...member.manifest.dependencies].flatMap((name) => byName.get(name) ?? []);
  const nodes = packages.map((member) => ({
    member,
    name: member.manifest.folder.dir,
    needs: direct(member).map(({ manifest }) => manifest.folder.dir),
  }));
  const rootFiles = ROOT_CONFIGURATION.map((glob) => path.posix.join(literalGlob(root.dir), glob));
  /** By folder: the builds after which a package can be used. */
  const readyAfter = new Map<string, string[]>();
  return withoutCycles(nodes).map(({ member, name, needs }) => {
    const upstream = needs.flatMap((dir) => readyAfter.get(dir) ?? []);
    const own = [buildsOf(member, 'build'), buildsOf(member, 'types')].find((builds) => builds.length > 0);
    readyAfter.set(name, own ? namesOf(own) : [...new Set(upstream)]);
    const used = new Set([member]);
    for (const user of used) for (const dependency of direct(user)) used.add(dependency);
    for (const [definition, kind] of member.kinds) {
      definition.watch = [...[...used].map(({ manifest }) => folderGlob(manifest.folder.dir)), ...rootFiles];
      if (kind !== 'lint' && kind !== 'format') definition.needs.push(...upstream);
    }
    return member;
  });
}

/** Whether a root script only runs what the packages have builds for. */
function repeatsPackages(script: Script, packages: Package[]): boolean {
  if (!isCheck(script) || !script.steps.some(fansOut)) return false;
  const kinds = script.role === 'check' ? CHECK_KINDS : [script.role];
  return workOf(script).every(fansOut) && packages.some((member) => buildsOf(member, ...kinds).length > 0);
}

/** The package manager itself fails on the file, so the project cannot show green while some builds are unknown. */
function brokenPackage(folder: Folder, error: unknown): NonNullable<Findings['broken']>[number] {
  if (!(error instanceof FailureError)) throw error;
  const file = String(error.failure.params?.file);
  const listScripts = file.endsWith('.yaml') ? 'pnpm run' : 'npm --prefix . run';
  return { failure: error.failure, build: build(folder, file, listScripts) };
}

async function detectPackages(root: Manifest): Promise<Findings> {
  const manager = await packageManager(root.folder, root);
  const broken: Findings['broken'] = [];
  const folders = await workspaceMembers(root);
  const rootScripts = classifyScripts(root.scripts);
  const members: Package[] = [];
  const shortName = (folder: Folder): string => path.posix.basename(folder.dir);
  for (const folder of folders) {
    const manifest = await readManifest(folder).catch(
      (error: unknown) => void broken.push(brokenPackage(folder, error)),
    );
    if (!manifest) continue;
    const scripts = classifyScripts(manifest.scripts);
    const checked = checksTypes(scripts) || checksTypes(rootScripts);
    const tsc = checked ? undefined : await tscBuild(folder, [manifest, root], manager, false);
    const shared = folders.some((other) => other !== folder && shortName(other) === shortName(folder));
    members.push(
      toPackage(manifest, scripts, manager, `${shared ? root.folder.pathTo(folder) : shortName(folder)}:`, tsc),
    );
  }

  const packages = linkPackages(root.folder, members);
  for (const script of rootScripts) if (repeatsPackages(script, packages)) script.role = 'task';
  // In a workspace, the root's tsconfig.json is usually just the base of the packages' own.
  const checked = checksTypes(rootScripts) || folders.some((folder) => folder.has('tsconfig.json'));
  const alone = packages.length === 0 && !rootScripts.some(isCheck);
  const tsc = checked ? undefined : await tscBuild(root.folder, [root], manager, alone);
  const own = toPackage(root, rootScripts, manager, '', tsc);
  for (const definition of buildsOf(own, 'types', 'build', 'test', 'e2e')) {
    definition.needs.push(...packages.flatMap((member) => namesOf(buildsOf(member, 'build'))));
  }
  const all = [...packages, own];
  return {
    builds: all.flatMap(({ builds }) => builds),
    deploy: [own, ...packages].flatMap(({ deploy }) => deploy),
    scripts: [own, ...packages].flatMap(({ scripts }) => scripts),
    broken,
  };
}

/** npm, pnpm, yarn and bun, and a bare tsconfig.json. */
export const npm: Ecosystem = {
  name: 'npm',
  files: /^(package(-lock)?\.json|pnpm-(lock|workspace)\.yaml|yarn\.lock|bun\.lockb?|tsconfig\.json|deno\.jsonc?)$/,
  async detect(folder) {
    try {
      const manifest = await readManifest(folder);
      if (manifest) return await detectPackages(manifest);
    } catch (error) {
      return { builds: [], broken: [brokenPackage(folder, error)] };
    }
    const tsc = await tscBuild(folder, [], await packageManager(folder), true);
    return tsc && { builds: [tsc] };
  },
};
