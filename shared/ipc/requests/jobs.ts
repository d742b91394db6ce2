import { z } from 'zod';
import type { Diagnostic } from '../../domain/diagnostics.ts';
import { job, message, project, request, text } from './define.ts';

export const jobRequests = {
  'builds.runAll': request(project).returns(),
  'job.run': request(job).returns(),
  'job.stop': request(job).returns(),
  'job.input': request({ ...job, data: z.string().max(65_536) }).returns(),
  /** The end of the latest run's terminal output. */
  'job.output': request(job).returns<{ seq: number; runId: string | null; data: string }>(),
  'job.problems': request(job).returns<Diagnostic[]>(),
  /** Posts a `build.log` message, to a new chat unless one is named. `indexes` point into `job.problems`. */
  'job.sendProblems': request({
    ...job,
    chatId: text.optional(),
    severity: z.enum(['error', 'warning']),
    indexes: z.array(z.int().min(0)).optional(),
  }).returns<{ chatId: string }>(),
  /** Asks the model for a parser rule that recognises `selection`. */
  'job.fixParser': request({ ...job, chatId: text.optional(), selection: message }).returns<{ chatId: string }>(),
};
