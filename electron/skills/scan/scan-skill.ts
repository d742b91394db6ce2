import { realpath, stat } from 'node:fs/promises';
import { FailureError, messageOf } from '#shared/domain/failure.ts';
import type { ScanFinding, ScanRule } from '#shared/domain/skill-scan.ts';
import { isMissing } from '../../platform/paths.ts';
import { excerptOf } from './hidden-text.ts';
import { scanText } from './scan-text.ts';
import { skillFiles } from './skill-files.ts';

/** More would not be read by anyone, and must not push the findings of other rules out of sight. */
const MAX_PER_FILE_AND_RULE = 20;

/** Reads every file under `folder`, runs nothing and follows no link. No findings means "nothing flagged", not "safe". */
export async function scanSkill(folder: string, signal?: AbortSignal): Promise<ScanFinding[]> {
  const findings: ScanFinding[] = [];
  for await (const entry of skillFiles(await requireFolder(folder))) {
    signal?.throwIfAborted();
    const { file } = entry;
    if ('rule' in entry) {
      findings.push({ file, line: 1, rule: entry.rule, excerpt: excerptOf(entry.detail ?? '') });
      continue;
    }
    const lines = entry.text.split(/\r\n|\r|\n/);
    const flagged = new Map<ScanRule, Set<number>>();
    for await (const { rule, line, near } of scanText({ file, lines, binary: entry.binary }, signal)) {
      const known = flagged.get(rule) ?? new Set();
      if (known.has(line) || known.size === MAX_PER_FILE_AND_RULE) continue;
      flagged.set(rule, known.add(line));
      findings.push({ file, line, rule, excerpt: excerptOf(lines[line - 1] ?? '', near) });
    }
  }
  return findings.sort((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1));
}

async function requireFolder(given: string): Promise<string> {
  const root = await realpath(given).catch((error: unknown) => {
    throw isMissing(error)
      ? new FailureError('folderMissing', { path: given })
      : new FailureError('folderUnreadable', { path: given, detail: messageOf(error) });
  });
  if (!(await stat(root)).isDirectory()) throw new FailureError('scanNeedsFolder', { path: given });
  return root;
}
