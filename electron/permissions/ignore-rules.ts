import path from 'node:path';
import { resolveLinks } from '../platform/real-path.ts';
import type { JudgedPath } from './action.ts';
import { isParserName } from './protected-paths.ts';

const PARSER_FILES = ['build.parser', 'deploy.parser', 'output.parser'];

/** Also true for the file that a parser file, or its folder, links to. */
export async function isParserFile(root: string, file: JudgedPath): Promise<boolean> {
  if (isParserName(file.absolute)) return true;
  const targets = await Promise.all(
    PARSER_FILES.map((name) => resolveLinks(path.join(root, '.greenloop', name)).catch(() => '')),
  );
  return targets.some((target) => target.toLowerCase() === file.absolute.toLowerCase());
}

/** A changed rule counts as a new one. */
export function addsIgnoreRule(before: string, after: string): boolean {
  const known = new Set(ignoreRules(before));
  return ignoreRules(after).some((rule) => !known.has(rule));
}

function ignoreRules(text: string): string[] {
  return text
    .split(/[\r\n\u2028\u2029]/)
    .map((line) => line.trim())
    .filter((line) => /^ignore\s*:/i.test(line));
}
