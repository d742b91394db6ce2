import { z } from 'zod';
import { project, request, text } from './define.ts';

export const autofixRequests = {
  /** An answer that is left out stays as it was. With `warnings` alone, new warnings are fixed. */
  'autofix.set': request({
    ...project,
    enabled: z.boolean(),
    warnings: z.boolean().optional(),
    newWarnings: z.boolean().optional(),
    push: z.boolean().optional(),
  }).returns(),
  /** Puts a suspect attempt's change back into the files, and ends its task if that still runs. */
  'autofix.accept': request({ ...project, changeSet: text }).returns(),
  /** Starts what "Needs you" shows for this build, an offered test included. */
  'autofix.retry': request({ ...project, build: text }).returns(),
  /** Skips what is left of the quiet time. */
  'autofix.startNow': request(project).returns(),
};
