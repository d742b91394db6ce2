import path from 'node:path';
import { dataFolder, expandHome, relativeInside } from '../platform/paths.ts';
import { joinAsGiven, resolveLinks } from '../platform/real-path.ts';
import type { JudgedPath } from './action.ts';
import { isProtectedName } from './protected-paths.ts';

/** If one of these is a link, its target is the same file under a harmless name. */
const MAY_BE_LINKS = ['.greenloop/build.yml', '.greenloop/build.yaml', '.mcp.json', '.env', '.env.local'];

export type PathJudge = (file: string, from?: string) => Promise<JudgedPath>;

/** Where `file`, absolute or from the root, really leads. It need not exist. Rejects with ELOOP on a cycle of links. */
export async function judgePath(root: string, file: string): Promise<JudgedPath> {
  return (await createPathJudge(root))(file);
}

/** For many paths at one moment: the project's own links are looked up once. */
export async function createPathJudge(root: string): Promise<PathJudge> {
  const realRoot = await resolveLinks(root);
  const targetOf = (name: string): Promise<string> =>
    resolveLinks(path.join(realRoot, name)).catch(() => path.join(realRoot, name));
  const [gitFolder, targets] = await Promise.all([targetOf('.git'), Promise.all(MAY_BE_LINKS.map(targetOf))]);
  // In a project such as the home folder, Greenloop's own rules, keys and MCP servers would be ordinary files.
  const data = await resolveLinks(dataFolder(process.env)).catch(() => realRoot);
  const holdsData = Boolean(relativeInside(realRoot, data));
  const named = (absolute: string): boolean => isProtectedName(relativeInside(realRoot, absolute) ?? absolute);

  return async (file, from = realRoot) => {
    const given = joinAsGiven(from, expandHome(file));
    const absolute = isOtherShare(given, realRoot) ? given : await resolveLinks(given);
    const relative = relativeInside(realRoot, absolute);
    const linked = targets.includes(absolute) || relativeInside(gitFolder, absolute) !== undefined;
    const ours = holdsData && relativeInside(data, absolute) !== undefined;
    const guarded = ours || linked || named(absolute) || named(path.resolve(given));
    return relative === undefined ? { absolute, protected: guarded } : { absolute, relative, protected: guarded };
  };
}

/** Merely looking at `\\host\share` makes Windows sign in to that host. */
function isOtherShare(file: string, root: string): boolean {
  return file.startsWith('\\\\') && path.parse(file).root.toLowerCase() !== path.parse(root).root.toLowerCase();
}
