import { z } from 'zod';

export const autofixSettings = {
  showAutofixSwitch: z.boolean(),
  quietSeconds: z.int().min(0).max(3600),
  taskAttempts: z.int().min(1).max(100),
  taskTokens: z.int().min(1),
  taskMinutes: z.int().min(1).max(1440),
  dailyTokens: z.int().min(1),
};

export const DEFAULT_AUTOFIX_SETTINGS = {
  showAutofixSwitch: true,
  quietSeconds: 20,
  taskAttempts: 6,
  taskTokens: 500_000,
  taskMinutes: 30,
  dailyTokens: 3_000_000,
};

/** Kept for each project. Whatever cannot be read falls back on the careful choice. */
export const autofixPreferences = {
  autofix: z.boolean().catch(false),
  warnings: z.boolean().optional().catch(undefined),
};
