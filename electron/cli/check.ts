import { printBuildReport } from './build-report.ts';
import { callProject } from './call-project.ts';
import { EXIT, printJson } from './output.ts';

export interface CheckOptions {
  json?: boolean;
}

export async function check(dir: string, { json }: CheckOptions): Promise<number> {
  const report = await callProject(dir, { command: 'check' });
  (json ? printJson : printBuildReport)(report);
  return report.status === 'green' ? EXIT.done : EXIT.problems;
}
