import { z } from 'zod';
import { errorsFirst } from '#shared/domain/diagnostics.ts';
import { FailureError } from '#shared/domain/failure.ts';
import { describeCheat } from '#shared/i18n/describe.ts';
import type { Project } from '../project.ts';

/** A client puts the whole answer into its model's context. */
const LISTED_PROBLEMS = 100;
const LISTED_FILES = 200;
const MAX_MESSAGE_LENGTH = 2000;

/** A tool of `greenloop mcp`. It is a function of an open project, whichever process holds that. */
export interface ProjectTool<Input = unknown> {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  readOnly: boolean;
  /** Resolves to plain data. Rejects with a failure that the caller can act on. */
  run(project: Project, input: Input, signal: AbortSignal): Promise<Record<string, unknown>>;
}

const listBuilds: ProjectTool = {
  name: 'list_builds',
  description: "List the project's builds, with their commands and what each needs. Nothing is run.",
  input: z.object({}),
  readOnly: true,
  run: async ({ setup }) => ({
    builds: setup.config.builds.map(({ name, command, cwd, needs, manual }) => ({ name, command, cwd, needs, manual })),
  }),
};

const runBuilds: ProjectTool<{ builds?: string[] }> = {
  name: 'run_builds',
  description:
    "Run the project's builds, and get whether it is green, and each build's state, test counts and parsed problems (file, line, code, message).",
  input: z.object({
    builds: z.array(z.string()).optional().describe('Report only these. A manual build runs only if it is named.'),
  }),
  readOnly: false,
  async run({ root, jobs: { builds } }, { builds: named = [] }, signal) {
    const known = builds.statuses.map(({ definition }) => definition.name);
    const unknown = named.find((name) => !known.includes(name));
    if (known.length === 0) throw new FailureError('noBuilds', { path: root });
    if (unknown !== undefined) throw new FailureError('buildNameUnknown', { name: unknown, builds: known.join(', ') });
    const statuses = await builds.settle(signal, named);
    // With nothing run, green would be a claim and no measurement.
    if (statuses.every(({ state }) => state === 'idle')) throw new FailureError('onlyManualBuilds', { path: root });
    const reported = statuses.filter(({ definition }) => named.length === 0 || named.includes(definition.name));
    return {
      status: builds.green ? 'green' : 'red',
      builds: reported.map(({ definition, state, diagnostics, tests }) => {
        const listed = errorsFirst(diagnostics)
          .slice(0, LISTED_PROBLEMS)
          .map((problem) => ({ ...problem, message: problem.message.slice(0, MAX_MESSAGE_LENGTH).toWellFormed() }));
        const more = diagnostics.length - listed.length;
        return { name: definition.name, state, tests, diagnostics: listed, ...(more > 0 && { more }) };
      }),
    };
  },
};

const checkCheats: ProjectTool<{ base?: string }> = {
  name: 'check_cheats',
  description:
    'Check the uncommitted diff for changes that silence a check and do not fix it: suppressions, skipped or weakened tests, loosened configuration. Nothing is run or undone.',
  input: z.object({
    base: z.string().min(1).optional().describe('The commit or branch to compare with. By default HEAD.'),
  }),
  readOnly: true,
  async run(project, { base }, signal) {
    const { files, cheats } = await (await import('./check-diff.ts')).checkDiff(project, base, signal);
    return {
      status: cheats.length > 0 ? 'suspect' : 'nothing flagged',
      cheats: cheats.map((cheat) => ({ ...cheat, message: describeCheat(cheat, 'en') })),
      files: files.slice(0, LISTED_FILES),
      ...(files.length > LISTED_FILES && { more: files.length - LISTED_FILES }),
    };
  },
};

export const projectTools: readonly ProjectTool[] = [listBuilds, runBuilds, checkCheats];

/** The tool's answer as JSON, with known keys hidden. */
export async function runProjectTool(
  project: Project,
  name: string,
  input: unknown,
  signal: AbortSignal,
): Promise<string> {
  const tool = projectTools.find((known) => known.name === name);
  if (!tool) throw new FailureError('notFound', { name });
  const answer = await tool.run(project, tool.input.parse(input ?? {}), signal);
  return JSON.stringify(answer, (_key, value: unknown) =>
    typeof value === 'string' ? project.chatServices.mask(value) : value,
  );
}
