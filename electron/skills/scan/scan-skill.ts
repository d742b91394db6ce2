import { realpath, stat } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { FailureError, messageOf } from '#shared/domain/failure.ts';
import type { ScanFinding, ScanRule } from '#shared/domain/skill-scan.ts';
import { isMissing } from '../../platform/paths.ts';
import { excerptOf } from './hidden-text.ts';
import { type Hit, scanText } from './scan-text.ts';
import { skillFiles } from './skill-files.ts';

/** More would not be read by anyone, and must not push the findings of other rules out of sight. */
const MAX_PER_FILE_AND_RULE = 20;
const TIME_LIMIT_MS = 60_000;
/** The longest that the scan keeps the app waiting at a stretch. */
const SLICE_MS = 10;

/** Reads every file under `folder`, runs nothing and follows no link. No findings means "nothing flagged", not "safe". */
export async function scanSkill(folder: string, signal?: AbortSignal): Promise<ScanFinding[]> {
  signal?.throwIfAborted();
  const findings: ScanFinding[] = [];
  const deadline = performance.now() + TIME_LIMIT_MS;
  let pauseAt = 0;
  for await (const entry of skillFiles(await requireFolder(folder))) {
    const { file } = entry;
    const counts = new Map<ScanRule, number>();
    const hits = 'rule' in entry ? [{ rule: entry.rule, line: 1, source: entry.detail ?? '' }] : scanText(entry);
    for (const hit of hits as Iterable<Hit | undefined>) {
      if (hit) {
        const { line, rule, source, near } = hit;
        const count = (counts.get(rule) ?? 0) + 1;
        counts.set(rule, count);
        if (count <= MAX_PER_FILE_AND_RULE) findings.push({ file, line, rule, excerpt: excerptOf(source, near) });
      }
      if (performance.now() < pauseAt) continue;
      await setImmediate();
      signal?.throwIfAborted();
      pauseAt = performance.now() + SLICE_MS;
      if (pauseAt > deadline) return sorted([...findings, { file: '.', line: 1, rule: 'not-scanned', excerpt: '' }]);
    }
  }
  return sorted(findings);
}

function sorted(findings: ScanFinding[]): ScanFinding[] {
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
