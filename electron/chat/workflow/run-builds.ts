import { z } from 'zod';
import { errorsFirst, formatDiagnostic } from '#shared/domain/diagnostics.ts';
import { isRed } from '#shared/domain/jobs.ts';
import type { BuildStatus, Builds } from '../../builds/builds.ts';
import { optional } from '../../tools/parameters.ts';
import { type Tool, ToolError } from '../../tools/tool.ts';
import { cutMiddle } from '../cut-middle.ts';
import type { ChatExtension } from '../services.ts';

const LISTED_PROBLEMS = 30;
const MAX_PROBLEM_LENGTH = 1500;

const input = z.object({ builds: optional(z.array(z.string())) });

function describeBuild({ definition, state, diagnostics, tests }: BuildStatus): string {
  const problems = errorsFirst(diagnostics)
    .slice(0, LISTED_PROBLEMS)
    .map((problem) => cutMiddle(formatDiagnostic(problem), MAX_PROBLEM_LENGTH));
  const more = diagnostics.length > LISTED_PROBLEMS ? [`… and ${diagnostics.length - LISTED_PROBLEMS} more.`] : [];
  const counts = tests ? ` (tests: ${tests.passed} passed, ${tests.failed} failed, ${tests.skipped} skipped)` : '';
  return [`${definition.name}: ${state === 'idle' ? 'not run' : state}${counts}`, ...problems, ...more].join('\n');
}

function runBuilds(builds: Builds): Tool<z.infer<typeof input>> {
  return {
    name: 'run_builds',
    description:
      "Bring the project's builds up to date, and get their states and parsed problems. Prefer it to running their commands. Builds that you name run again even if no file changed.",
    input,
    action: () => Promise.resolve({ kind: 'builds' }),
    async run({ builds: named = [] }, { signal }) {
      const known = builds.statuses.map(({ definition }) => definition.name);
      const unknown = named.find((name) => !known.includes(name));
      if (unknown !== undefined)
        throw new ToolError(`There is no build "${unknown}". The builds are: ${known.join(', ')}.`);
      const statuses = await builds.settle(signal, named);
      return { output: statuses.map(describeBuild).join('\n\n'), failed: statuses.some(isRed) };
    },
  };
}

export function building(builds: Builds): ChatExtension {
  return {
    tools: (chat) => [
      { ...runBuilds(builds), unlisted: chat.supervisor !== undefined || builds.statuses.length === 0 },
    ],
    essentials: () => {
      const red = builds.statuses.filter(({ state }) => state === 'failed');
      return red.length > 0 ? `The builds' open problems:\n${red.map(describeBuild).join('\n\n')}` : undefined;
    },
  };
}
