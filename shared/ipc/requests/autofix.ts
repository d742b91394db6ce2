import { z } from 'zod';
import { project, request, text } from './define.ts';

export const autofixRequests = {
  'autofix.set': request({ ...project, enabled: z.boolean(), warnings: z.boolean().optional() }).returns(),
  'autofix.retry': request({ ...project, build: text }).returns(),
  /** Skips what is left of the quiet time. */
  'autofix.startNow': request(project).returns(),
};
