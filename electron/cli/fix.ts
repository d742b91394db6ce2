import type { TaskReport } from '#shared/domain/autofix.ts';
import { addUsage, NO_USAGE } from '#shared/domain/chat.ts';
import { describeFailure, isModelFailure } from '#shared/domain/failure.ts';
import { printBuildReport } from './build-report.ts';
import { type AgentOptions, callProject } from './call-project.ts';
import { EXIT, printFailures, printJson } from './output.ts';

export type FixOptions = AgentOptions;

const lacksModel = ({ reason }: TaskReport): boolean => isModelFailure(reason);

function taskDocument({ build, severity, outcome, reason, attempts }: TaskReport): object {
  return {
    build,
    severity,
    outcome,
    reason: reason && describeFailure(reason),
    attempts: attempts.map(({ verdict, by, left, cheats, changes }) => {
      return { verdict, by, left, cheats, files: changes.files.map(({ path }) => path) };
    }),
  };
}

export async function fix(dir: string, options: FixOptions): Promise<number> {
  const { report, tasks, notes: failures } = await callProject(dir, { command: 'fix' }, options);
  const notes = failures.map((failure) => describeFailure(failure));
  const usage = tasks.reduce((sum, task) => addUsage(sum, task.usage ?? NO_USAGE), NO_USAGE);
  const modelFailure = tasks.findLast(lacksModel)?.reason;
  if (!options.json) printBuildReport(report);
  // Last, where a long list of problems cannot bury it.
  const error = modelFailure && printFailures([modelFailure]);
  if (options.json) printJson({ ...report, tasks: tasks.map(taskDocument), usage, notes, error });
  if (report.status === 'green') return EXIT.done;
  return error ? EXIT.unusable : EXIT.problems;
}
