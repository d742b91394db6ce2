import type { Mode } from '#shared/domain/approval.ts';
import { isModelFailure } from '#shared/domain/failure.ts';
import type { RigorLevel } from '#shared/domain/rigor.ts';
import { type AgentOptions, callProject } from './call-project.ts';
import { EXIT, print, printFailures, printJson } from './output.ts';

export interface RunOptions extends AgentOptions {
  prompt: string;
  mode: Mode;
  rigor?: RigorLevel;
}

export async function run(dir: string, options: RunOptions): Promise<number> {
  const { prompt, mode, rigor } = options;
  const { result, ending, files, usage } = await callProject(dir, { command: 'run', prompt, mode, rigor }, options);
  const error = 'failure' in ending ? printFailures([ending.failure]) : undefined;
  if (options.json) printJson({ result, usage, ending: ending.kind, files, error });
  else if (result !== '') print(result);
  if (ending.kind === 'completed' || ending.kind === 'replied') return EXIT.done;
  return 'failure' in ending && isModelFailure(ending.failure) ? EXIT.unusable : EXIT.problems;
}
