import { z } from 'zod';
import { optional } from './parameters.ts';
import type { Tool } from './tool.ts';

const input = z.object({ result: z.string(), blocked: optional(z.boolean()) });

export const attemptCompletion: Tool<z.infer<typeof input>> = {
  name: 'attempt_completion',
  description: 'End the task with a short result. Set blocked if it cannot be done, and give the reason.',
  input,
  action: () => Promise.resolve({ kind: 'none' }),
  run: ({ result, blocked = false }) =>
    Promise.resolve({
      output: 'Reported to the user.',
      card: { kind: 'completion', result, blocked },
      endsTurn: { kind: blocked ? 'blocked' : 'completed', result },
    }),
};
