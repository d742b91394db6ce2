import type { TaskReport } from '#shared/domain/autofix.ts';
import { addUsage, NO_USAGE } from '#shared/domain/chat.ts';
import { describeFailure, isModelFailure } from '#shared/domain/failure.ts';
import { buildReport, followBuilds, printBuildReport } from './build-report.ts';
import { followChats } from './chat-progress.ts';
import { EXIT, printFailures, printJson, progress } from './output.ts';
import { type AgentOptions, withProject } from './with-project.ts';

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

export function fix(dir: string, options: FixOptions): Promise<number> {
  return withProject({ ...options, command: 'fix', dir }, async ({ jobs: { builds }, chats, autofix }, signal) => {
    const tasks: TaskReport[] = [];
    const notes: string[] = [];
    chats.logged.on(({ event }) => {
      if (event.type === 'chat.appended' && event.entry.event.type === 'note')
        notes.push(describeFailure(event.entry.event.failure));
    });
    followBuilds(builds);
    followChats(chats);
    autofix.taskEnded.on((task) => {
      tasks.push(task);
      // A missing model is said once, at the end, not for every build.
      if (!task.reason || lacksModel(task)) return;
      progress(`Autofix of ${task.build}: ${task.outcome}. ${describeFailure(task.reason)}`, 'yellow');
    });
    await autofix.fixAll(signal).catch(async (error: unknown) => {
      if (!signal.aborted) throw error;
      await builds.stopAll();
    });

    const report = buildReport(builds);
    const usage = tasks.reduce((sum, task) => addUsage(sum, task.usage ?? NO_USAGE), NO_USAGE);
    const modelFailure = tasks.findLast(lacksModel)?.reason;
    if (!options.json) printBuildReport(report);
    // Last, where a long list of problems cannot bury it.
    const error = modelFailure && printFailures([modelFailure]);
    if (options.json) printJson({ ...report, tasks: tasks.map(taskDocument), usage, notes, error });
    if (report.status === 'green') return EXIT.done;
    return error ? EXIT.unusable : EXIT.problems;
  });
}
