import { z } from 'zod';
import { agentChoiceSchema } from '#shared/domain/agents.ts';
import { MODES } from '#shared/domain/approval.ts';
import type { AutofixStatus, TaskReport } from '#shared/domain/autofix.ts';
import type { ChatActivity, ChatEvent, TurnEnding, Usage } from '#shared/domain/chat.ts';
import type { Diagnostic, TestCounts } from '#shared/domain/diagnostics.ts';
import { type Failure, toFailure } from '#shared/domain/failure.ts';
import type { BuildState, BuildView } from '#shared/domain/jobs.ts';
import { modelChoiceSchema } from '#shared/domain/models.ts';
import { RIGOR_LEVELS } from '#shared/domain/rigor.ts';

/** What a command asks of a project. It is plain data, so that the process which holds the project can do it. */
export const callSchema = z.discriminatedUnion('command', [
  z.object({ command: z.literal('check') }),
  z.object({ command: z.literal('fix') }),
  z.object({ command: z.literal('mcp'), tool: z.string(), input: z.unknown().optional() }),
  z.object({
    command: z.literal('run'),
    prompt: z.string(),
    mode: z.enum(MODES),
    rigor: z.enum(RIGOR_LEVELS).optional(),
  }),
]);
export type Call = z.infer<typeof callSchema>;

/** What the caller's flags and environment say, which another process cannot know. */
export const callerSchema = z.object({
  allow: z.array(z.string()),
  agent: agentChoiceSchema.optional(),
  model: z.object({ choice: modelChoiceSchema, key: z.string().optional() }).optional(),
});
export type Caller = z.infer<typeof callerSchema>;

export type Progress =
  | { type: 'warning'; failure: Failure }
  | { type: 'builds'; views: BuildView[] }
  | { type: 'autofix'; status: AutofixStatus }
  | { type: 'task'; report: TaskReport }
  | { type: 'chat'; event: ChatEvent }
  | { type: 'activity'; activity: ChatActivity };

export interface BuildReport {
  status: 'green' | 'red';
  builds: { name: string; state: BuildState; diagnostics: Diagnostic[]; tests?: TestCounts }[];
}

export interface Results {
  check: BuildReport;
  fix: { report: BuildReport; tasks: TaskReport[]; notes: Failure[] };
  /** JSON. */
  mcp: string;
  run: { result: string; ending: TurnEnding; files: string[]; usage: Usage };
}

/** Of a call that was rejected: a configuration can have several faults. */
export function failuresOf(error: unknown): Failure[] {
  return error instanceof AggregateError ? error.errors.map(toFailure) : [toFailure(error)];
}

export interface CallHooks {
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
}
