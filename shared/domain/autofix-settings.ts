import { z } from 'zod';
import { engineChoiceSchema } from './models.ts';

export const autofixSettings = {
  showAutofixSwitch: z.boolean(),
  autofixInNewChats: z.boolean(),
  commitBeforeAutofix: z.boolean(),
  /** `side`: a branch of its own, which leaves HEAD and the index alone. */
  commitTarget: z.enum(['side', 'current']),
  /** Null: the one last used. */
  autofixModel: engineChoiceSchema.nullable(),
  quietSeconds: z.int().min(0).max(3600),
  taskAttempts: z.int().min(1).max(100),
  taskTokens: z.int().min(1),
  taskMinutes: z.int().min(1).max(1440),
  dailyTokens: z.int().min(1),
  /** In US dollars, for one task. */
  taskCost: z.number().min(0.01).max(100_000).nullable(),
  /** After this long with no answer, a task's approval card counts as rejected. */
  cardMinutes: z.int().min(1).max(1440),
};

export const DEFAULT_AUTOFIX_SETTINGS = {
  showAutofixSwitch: true,
  autofixInNewChats: true,
  commitBeforeAutofix: true,
  commitTarget: 'side' as const,
  autofixModel: null,
  quietSeconds: 20,
  taskAttempts: 6,
  taskTokens: 500_000,
  taskMinutes: 30,
  dailyTokens: 3_000_000,
  taskCost: null,
  cardMinutes: 10,
};

/** Kept for each project. Whatever cannot be read falls back on the careful choice. */
export const autofixPreferences = {
  autofix: z.boolean().catch(false),
  warnings: z.boolean().optional().catch(undefined),
  newWarnings: z.boolean().optional().catch(undefined),
  push: z.boolean().optional().catch(undefined),
};
