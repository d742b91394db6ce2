import { buildReport, followBuilds, printBuildReport } from './build-report.ts';
import { EXIT, printJson } from './output.ts';
import { withProject } from './with-project.ts';

export interface CheckOptions {
  json?: boolean;
}

export function check(dir: string, { json }: CheckOptions): Promise<number> {
  return withProject({ command: 'check', dir }, async ({ jobs: { builds } }, signal) => {
    followBuilds(builds);
    await builds.settle(signal).catch(async (error: unknown) => {
      if (!signal.aborted) throw error;
      await builds.stopAll();
    });
    const report = buildReport(builds);
    (json ? printJson : printBuildReport)(report);
    return report.status === 'green' ? EXIT.done : EXIT.problems;
  });
}
