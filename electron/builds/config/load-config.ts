import { FailureError } from '#shared/domain/failure.ts';
import { affectsDetection, detect } from '../detect/detect.ts';
import { Folder } from '../detect/folder.ts';
import type { ConfigResult } from './definitions.ts';
import { withScriptBodies } from './script-bodies.ts';

export type { ConfigResult };

const BUILD_FILES = ['build.yml', 'build.yaml'];
const LARGEST_BUILD_FILE = 1024 * 1024;

async function loadDefinitions(root: Folder): Promise<ConfigResult> {
  const folder = await root.open('.greenloop');
  folder.assertReadable();
  const name = BUILD_FILES.find((candidate) => folder.has(candidate));
  if (!name) return detect(root);
  const text = await folder.read(name, LARGEST_BUILD_FILE);
  const { parseBuildFile } = await import('./build-file.ts');
  return parseBuildFile(root.absolute, folder.pathOf(name), text);
}

/** Reads `build.yml`, or else detects the builds. Nothing is run or written. `env` is for finding tools on PATH. */
export async function loadConfig(root: string, env: Record<string, string>): Promise<ConfigResult> {
  try {
    const folder = await Folder.openRoot(root, env);
    const result = await loadDefinitions(folder);
    return result.ok ? { ...result, config: await withScriptBodies(folder, result.config) } : result;
  } catch (error) {
    if (error instanceof FailureError) return { ok: false, failures: [error.failure] };
    throw error;
  }
}

/** Whether a change to this file (from the root, with forward slashes) calls for loading again. */
export function affectsConfig(relativePath: string): boolean {
  return /^\.greenloop(\/build\.ya?ml)?$/.test(relativePath) || affectsDetection(relativePath);
}
