import path from 'node:path';
import { FailureError } from '#shared/domain/failure.ts';
import { isRecord } from '../../platform/json.ts';
import type { BuildDefinition, JobDefinition } from '../config/definitions.ts';
import { build, type Ecosystem, isUsableName } from './findings.ts';
import type { Folder } from './folder.ts';
import { type Fields, fieldsOf, listOf, nestsDeeperThan, readJson, textOf, textsOf } from './json-file.ts';
import { readManifest } from './package-json.ts';
import { expand, hasRiskyName, isSafeBuild, spaced, watches } from './steps.ts';
import { taskCommand } from './vscode-command.ts';
import { taskMatchers } from './vscode-matchers.ts';

interface Task {
  fields: Fields;
  /** Absent when it only groups others, or cannot run outside the editor. */
  job?: JobDefinition;
  background: boolean;
  safe: boolean;
}

const MOST_TASKS = 2000;
const DEEPEST = 32;
const SYSTEMS: Partial<Record<NodeJS.Platform, string>> = { win32: 'windows', darwin: 'osx' };
const NAMED_AS_A_CHECK = / (build|compile|tests?|lint|check|typecheck) /;

/** The task with this system's overrides, over the file's own options. */
function forThisSystem(folder: Folder, file: Fields, task: Fields): Fields {
  const system = SYSTEMS[folder.platform] ?? 'linux';
  const layers = [file, fieldsOf(file[system]), task, fieldsOf(task[system])];
  const merged = (...keys: string[]): Fields =>
    Object.fromEntries(layers.flatMap((layer) => Object.entries(fieldsOf(layer, ...keys))));
  return {
    type: file.type,
    ...task,
    ...fieldsOf(task[system]),
    options: { ...merged('options'), env: merged('options', 'env') },
  };
}

function labelOf({ label, taskName, type, script, command }: Fields): string {
  const fallback = type === 'npm' ? `npm: ${textOf(script)}` : textOf(command);
  return (textOf(label) ?? textOf(taskName) ?? fallback ?? '').trim().normalize();
}

async function toTask(folder: Folder, name: string, fields: Fields): Promise<Task> {
  const command = await taskCommand(folder, fields);
  if (!command) return { fields, background: false, safe: !hasRiskyName(name) };
  const cwd = await folder.open(path.posix.relative(`/${folder.dir}`, `/${command.cwd}`));
  const work = expand([command.command], (await readManifest(cwd).catch(() => undefined))?.scripts);
  const background = fields.isBackground === true || watches(work);
  const cleans = work.steps.some(({ line }) => /^(make|cargo|dotnet|mvnw?|gradlew?) (clean|install|run)$/.test(line));
  return {
    fields,
    job: { name, ...command, scriptBodies: [], matchers: taskMatchers(folder, fields.problemMatcher) },
    background,
    safe:
      !background &&
      !cleans &&
      isSafeBuild(work) &&
      !hasRiskyName(name.replace(/\b(release|ui)\b(?<=build.*|test.*)/i, '')),
  };
}

function isMeantAsBuild(name: string, { group, problemMatcher }: Fields): boolean {
  const kind = textOf(group) ?? textOf(fieldsOf(group).kind);
  if (kind && kind !== 'none') return kind === 'build' || kind === 'test';
  return listOf(problemMatcher).length > 0 || NAMED_AS_A_CHECK.test(spaced(name));
}

/** The builds among the tasks, with all that they depend on. */
function collectBuilds(folder: Folder, tasks: Map<string, Task>): BuildDefinition[] {
  const builds = new Map<string, BuildDefinition>();
  const results = new Map<string, string[]>();
  /** Returns the builds that stand for the task. `after` is what precedes it in a sequence. */
  const add = (name: string, after: string[]): string[] => {
    const task = tasks.get(name);
    if (!task?.safe) return [];
    const known = results.get(name);
    if (known) {
      builds.get(name)?.needs.push(...after);
      return known;
    }
    results.set(name, []);
    const needs = [...after];
    let previous = after;
    for (const label of listOf(task.fields.dependsOn).flatMap((need) =>
      isRecord(need) ? labelOf(need) : textsOf(need),
    )) {
      const added = add(label.trim().normalize(), previous);
      if (task.fields.dependsOrder === 'sequence' && added.length > 0) previous = added;
      needs.push(...added);
    }
    if (task.job) builds.set(name, build(folder, name, task.job.command, { ...task.job, needs }));
    results.set(name, task.job ? [name] : [...new Set(needs)]);
    return results.get(name) ?? [];
  };
  for (const [name, { fields }] of tasks) if (isMeantAsBuild(name, fields)) add(name, []);
  return [...builds.values()];
}

export const vscodeTasks: Ecosystem = {
  name: 'vscode',
  files: /^(tasks\.json|\.vscode)$/,
  async detect(folder) {
    const settings = folder.has('.vscode') ? await folder.open('.vscode') : undefined;
    if (!settings?.has('tasks.json')) return undefined;
    const file = await readJson(settings, 'tasks.json', 'jsonc');
    if (listOf(file.tasks).length > MOST_TASKS || nestsDeeperThan(DEEPEST, file)) {
      throw new FailureError('configTangled', { file: settings.pathOf('tasks.json') });
    }
    const tasks = new Map<string, Task>();
    for (const written of listOf(file.tasks).filter(isRecord)) {
      const fields = forThisSystem(folder, file, written);
      const name = labelOf(fields);
      if (isUsableName(name) && !tasks.has(name)) tasks.set(name, await toTask(folder, name, fields));
    }
    const builds = collectBuilds(folder, tasks);
    const others = [...tasks].filter(([name]) => !builds.some((taken) => taken.name === name)).map(([, task]) => task);
    return {
      builds,
      deploy: others.flatMap(({ job, background }) => (job && background ? { ...job, restart: false } : [])),
      scripts: others.flatMap(({ job, background }) => (job && !background ? job : [])),
    };
  },
};
