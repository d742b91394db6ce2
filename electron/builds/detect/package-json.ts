import { FailureError } from '#shared/domain/failure.ts';
import { isHeavyGlob } from '../config/project-paths.ts';
import type { Folder } from './folder.ts';
import { type Fields, fieldsOf, readJson, textOf, textsOf } from './json-file.ts';

export interface Manifest {
  folder: Folder;
  name?: string;
  scripts: Map<string, string>;
  /** Of every kind. */
  dependencies: Set<string>;
  fields: Fields;
}

const DEPENDENCY_KEYS = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];

/** Undefined when the folder has no package.json. A broken one throws. */
export function readManifest(folder: Folder): Promise<Manifest | undefined> {
  return folder.once('manifest', async () => {
    if (!folder.has('package.json')) return undefined;
    const fields = await readJson(folder, 'package.json', 'json');
    const scripts = Object.entries(fieldsOf(fields.scripts)).filter(
      (entry): entry is [string, string] => typeof entry[1] === 'string',
    );
    const dependencies = new Set(DEPENDENCY_KEYS.flatMap((key) => Object.keys(fieldsOf(fields[key]))));
    return { folder, name: textOf(fields.name), scripts: new Map(scripts), dependencies, fields };
  });
}

async function workspacePatterns({ folder, fields }: Manifest): Promise<string[]> {
  if (!folder.has('pnpm-workspace.yaml')) return textsOf(fieldsOf(fields.workspaces).packages ?? fields.workspaces);
  const { parseYaml } = await import('../config/yaml-tree.ts');
  const { value } = parseYaml(folder.pathOf('pnpm-workspace.yaml'), await folder.read('pnpm-workspace.yaml'));
  return value instanceof Map ? textsOf(value.get('packages')) : [];
}

/** The folders of a workspace's packages, without its root. */
export function workspaceMembers(manifest: Manifest): Promise<Folder[]> {
  const { folder } = manifest;
  return folder.once('members', async () => {
    const patterns = (await workspacePatterns(manifest)).map((pattern) =>
      pattern
        .replaceAll('\\', '/')
        .replace(/^(!?)\.?\//, '$1')
        .replace(/\/$/, ''),
    );
    const heavy = patterns.find(isHeavyGlob);
    if (heavy !== undefined) {
      const file = folder.pathOf(folder.has('pnpm-workspace.yaml') ? 'pnpm-workspace.yaml' : 'package.json');
      throw new FailureError('configHeavyGlob', { file, value: heavy.slice(0, 60) });
    }
    const included = patterns.filter((pattern) => /^[^!]/.test(pattern));
    if (included.length === 0) return [];
    const { default: picomatch } = await import('picomatch');
    const ignore = patterns.filter((pattern) => /^!./.test(pattern)).map((pattern) => pattern.slice(1));
    const members = new Set<Folder>();
    for (const pattern of included) {
      const { base, glob } = picomatch.scan(pattern);
      if (base.split('/').includes('..')) continue;
      const isMember = picomatch(pattern, { ignore });
      const depth = glob.includes('**') ? 6 : glob.split('/').filter(Boolean).length;
      for (const candidate of await (await folder.open(base)).walk(depth)) {
        if (candidate !== folder && candidate.has('package.json') && isMember(folder.pathTo(candidate)))
          members.add(candidate);
      }
    }
    return [...members];
  });
}
