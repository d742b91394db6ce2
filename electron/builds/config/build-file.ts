import type { RE2JS } from 're2js';
import { type Failure, messageOf } from '#shared/domain/failure.ts';
import type { ProblemMatcher, ProblemPattern } from '../../diagnostics/problem-matcher.ts';
import { compilePattern } from '../../diagnostics/safe-pattern.ts';
import { closestName } from './closest-name.ts';
import {
  type BuildDefinition,
  type ConfigResult,
  DEFAULT_TIMEOUT_MS,
  type DeployDefinition,
  type JobDefinition,
  type ProjectConfig,
} from './definitions.ts';
import { dependencyOrder } from './dependency-order.ts';
import { isHeavyGlob, projectFolder, projectPath, watchGlobs } from './project-paths.ts';
import {
  type BuildEntry,
  type BuildFile,
  buildFileSchema,
  type DeployEntry,
  type ScriptEntry,
  SECTIONS,
} from './schema.ts';
import { type Path, type Report, reportIssues } from './schema-failures.ts';
import { parseYaml } from './yaml-tree.ts';

const MOST_ENTRIES = 2000;
const MOST_FAILURES = 20;

function checkPattern(compile: () => RE2JS, path: Path, report: Report): RE2JS | undefined {
  try {
    return compile();
  } catch (error) {
    report('configPattern', path, { detail: messageOf(error).replace(/\.$/, '') });
    return undefined;
  }
}

function checkGroups(pattern: ProblemPattern, path: Path, report: Report): void {
  const count =
    checkPattern(() => compilePattern(pattern.regexp), [...path, 'regexp'], report)?.groupCount() ??
    Number.POSITIVE_INFINITY;
  for (const [key, group] of Object.entries(pattern)) {
    if (typeof group === 'number' && group > count) report('configExpectedNumber', [...path, key]);
  }
}

async function toJob(root: string, at: [string, string], entry: ScriptEntry, report: Report): Promise<JobDefinition> {
  const [, name] = at;
  if (!/^\P{Cc}+$/u.test(name.trim())) report('configName', at);
  if (entry.command === undefined && !('prompt' in entry)) report('configNoCommand', at);
  const cwd = await projectFolder(root, entry.cwd ?? '.');
  if (cwd === undefined) report('configOutside', [...at, 'cwd'], { value: entry.cwd ?? '' });
  const env = (entry.env ?? []).map(([variable, value]) => [variable, value ?? ''] as const);
  for (const [variable, value] of env) {
    if (!/^[^=\0]+$/.test(variable) || value.includes('\0')) report('configVariable', [...at, 'env', variable]);
  }
  const matchers: ProblemMatcher[] = [];
  for (const [index, { patterns, severity = 'error', base }] of (entry.matchers ?? []).entries()) {
    const path = [...at, 'matchers', index];
    if (patterns.length === 0) report('configEmpty', [...path, 'patterns']);
    for (const [row, pattern] of patterns.entries()) checkGroups(pattern, [...path, 'patterns', row], report);
    const folder = base && projectPath(root, base);
    if (base && !folder) report('configOutside', [...path, 'base'], { value: base });
    matchers.push({ patterns, severity, ...(folder && { base: folder }) });
  }
  return {
    name,
    command: entry.command ?? '',
    cwd: cwd ?? '.',
    env: Object.fromEntries(env),
    scriptBodies: [],
    matchers,
  };
}

async function toBuild(root: string, name: string, entry: BuildEntry, report: Report): Promise<BuildDefinition> {
  if (entry.prompt !== undefined && entry.command !== undefined) report('configCommandAndPrompt', ['builds', name]);
  const watch = new Set<string>();
  for (const [index, value] of (entry.watch ?? []).entries()) {
    const globs = await watchGlobs(root, value);
    if (isHeavyGlob(value)) report('configHeavyGlob', ['builds', name, 'watch', index], { value: value.slice(0, 60) });
    else if (!globs) report('configOutside', ['builds', name, 'watch', index], { value });
    for (const glob of globs ?? []) watch.add(glob);
  }
  const onlyExcludes = [...watch].every((glob) => glob.startsWith('!'));
  return {
    ...(await toJob(root, ['builds', name], entry, report)),
    ...(watch.size > 0 && { watch: onlyExcludes ? ['**', ...watch] : [...watch] }),
    needs: [...new Set(entry.needs?.map((needed) => needed.normalize()))],
    ...(entry.fix !== undefined && { fix: entry.fix }),
    timeoutMs: entry.timeout ?? DEFAULT_TIMEOUT_MS,
    manual: entry.manual ?? false,
  };
}

async function toDeploy(root: string, name: string, entry: DeployEntry, report: Report): Promise<DeployDefinition> {
  const job = { ...(await toJob(root, ['deploy', name], entry, report)), restart: entry.restart ?? true };
  const { ready } = entry;
  if (ready === undefined) return job;
  if (/^https?:\/\/[^\s\\*]+$/i.test(ready) && URL.canParse(ready)) return { ...job, ready: { url: ready } };
  const re2 = await import('re2js');
  checkPattern(() => re2.RE2JS.compile(ready), ['deploy', name, 'ready'], report);
  return { ...job, ready: { pattern: ready } };
}

function checkNeeds(entries: Map<string, BuildEntry>, report: Report): void {
  // A guess compares with every name, so it is made only for faults that will be shown.
  let guesses = MOST_FAILURES;
  for (const [name, { needs = [], prompt }] of entries) {
    for (const [index, value] of needs.entries()) {
      const path = ['builds', name, 'needs', index];
      const needed = entries.get(value.normalize());
      const others = (): string[] => [...entries.keys()].filter((other) => other !== name);
      const meant = needed || guesses-- <= 0 ? undefined : closestName(value, others());
      if (meant) report('configMisspeltNeed', path, { name, value, meant });
      else if (!needed) report('configUnknownNeed', path, { name, value });
      else if (needed.prompt !== undefined && prompt === undefined) report('configNeedsPrompt', path, { name, value });
    }
  }
}

async function toConfig(root: string, file: BuildFile, report: Report): Promise<Omit<ProjectConfig, 'source'>> {
  const entries = new Map(file.builds);
  checkNeeds(entries, report);
  const { ordered, cycles } = dependencyOrder(
    await Promise.all([...entries].map(([name, entry]) => toBuild(root, name, entry, report))),
  );
  for (const cycle of cycles)
    report('configCycle', ['builds', cycle.at(-2) ?? '', 'needs'], { cycle: cycle.join(' → ') });
  const scripts = (file.scripts ?? []).map(async ([name, entry]) => ({
    ...(await toJob(root, ['scripts', name], entry, report)),
    ...(entry.timeout !== undefined && { timeoutMs: entry.timeout }),
  }));
  const promptBuilds = ordered.flatMap(({ name, watch, needs, timeoutMs, manual }) => {
    const prompt = entries.get(name)?.prompt;
    return prompt === undefined ? [] : { name, prompt, watch, needs, timeoutMs, manual };
  });
  return {
    builds: ordered.filter(({ name }) => entries.get(name)?.prompt === undefined),
    ...(promptBuilds.length > 0 && { promptBuilds }),
    deploy: await Promise.all((file.deploy ?? []).map(([name, entry]) => toDeploy(root, name, entry, report))),
    scripts: await Promise.all(scripts),
  };
}

/** The definitions in the text of a `build.yml`, still without their `scriptBodies`. Broken YAML throws. */
export async function parseBuildFile(root: string, file: string, text: string): Promise<ConfigResult> {
  const tree = parseYaml(file, text);
  const found: { line: number; failure: Failure }[] = [];
  const report: Report = (code, path, params) => {
    const line = tree.lineOf(path);
    const key = path.findLast((step) => typeof step === 'string') ?? file;
    found.push({ line, failure: { code, params: { file, line, key, ...params } } });
  };

  // A key that only holds an anchor for others to use is no section, unless it looks like a misspelt one.
  for (const key of tree.anchoredKeys)
    if (tree.value instanceof Map && !closestName(key, SECTIONS)) tree.value.delete(key);
  const parsed = buildFileSchema.safeParse(tree.value ?? new Map());
  if (parsed.success) {
    const crowded = Object.entries(parsed.data).find(([, entries]) => (entries?.length ?? 0) > MOST_ENTRIES);
    if (crowded) report('configTooMany', [crowded[0]], { limit: MOST_ENTRIES });
    const jobs = await toConfig(root, crowded ? {} : parsed.data, report);
    if (found.length === 0) return { ok: true, config: { source: 'file', ...jobs } };
  } else reportIssues(parsed.error.issues, [], report);

  // A fault behind an anchor is met once for every use of it.
  const distinct = new Map(
    found.toSorted((a, b) => a.line - b.line).map(({ failure }) => [JSON.stringify(failure), failure]),
  );
  return { ok: false, failures: [...distinct.values()].slice(0, MOST_FAILURES) };
}
