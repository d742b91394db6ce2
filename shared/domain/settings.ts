import { z } from 'zod';
import type { Failure } from './failure.ts';

export const LANGUAGES = ['en', 'ru'] as const;
export type Language = (typeof LANGUAGES)[number];

export const PROVIDERS = ['anthropic', 'openai', 'google', 'openai-compatible'] as const;
export type Provider = (typeof PROVIDERS)[number];

export const modelChoiceSchema = z.object({
  provider: z.enum(PROVIDERS),
  name: z.string().trim().min(1),
  baseUrl: z.url({ protocol: /^https?$/ }).optional(),
});
export type ModelChoice = z.infer<typeof modelChoiceSchema>;

export const settingsSchema = z.object({
  language: z.enum(['system', ...LANGUAGES]),
  theme: z.enum(['system', 'light', 'dark']),
  model: modelChoiceSchema.nullable(),
  /** Opens a problem outside Greenloop, as in `code --goto {file}:{line}:{column}`. Empty: the built-in viewer. */
  editorCommand: z.string(),
  parallelBuilds: z.int().min(1).max(32),
  debounceMs: z.int().min(0).max(10_000),
  showAutofixSwitch: z.boolean(),
  quietSeconds: z.int().min(0).max(3600),
  taskAttempts: z.int().min(1).max(100),
  taskTokens: z.int().min(1),
  taskMinutes: z.int().min(1).max(1440),
  dailyTokens: z.int().min(1),
});
export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = {
  language: 'system',
  theme: 'system',
  model: null,
  editorCommand: '',
  parallelBuilds: 3,
  debounceMs: 150,
  showAutofixSwitch: true,
  quietSeconds: 20,
  taskAttempts: 6,
  taskTokens: 500_000,
  taskMinutes: 30,
  dailyTokens: 3_000_000,
};

/** The model in force. The key itself never leaves the engine. */
export interface ModelStatus {
  choice: ModelChoice | null;
  /** `environment`: named by a flag or `GREENLOOP_MODEL`, which outrank the settings. */
  source: 'settings' | 'environment';
  key: 'none' | 'keychain' | 'file' | 'environment';
  /** Why no model can be used. */
  failure?: Failure;
}

export function resolveLanguage(setting: Settings['language'], systemLocale: string): Language {
  if (setting !== 'system') return setting;
  return systemLocale.toLowerCase().startsWith('ru') ? 'ru' : 'en';
}
