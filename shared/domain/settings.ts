import { z } from 'zod';
import { autofixSettings, DEFAULT_AUTOFIX_SETTINGS } from './autofix-settings.ts';
import { DEFAULT_MODEL_SETTINGS, modelSettings } from './models.ts';
import { DEFAULT_RIGOR_SETTINGS, rigorSettings } from './rigor.ts';

export const LANGUAGES = ['en', 'ru'] as const;
export type Language = (typeof LANGUAGES)[number];

export const settingsSchema = z.object({
  language: z.enum(['system', ...LANGUAGES]),
  theme: z.enum(['system', 'light', 'dark']),
  /** Opens a problem outside Greenloop, as in `code --goto {file}:{line}:{column}`. Empty: the built-in viewer. */
  editorCommand: z.string(),
  parallelBuilds: z.int().min(1).max(32),
  debounceMs: z.int().min(0).max(10_000),
  /** The size of one project's checkpoint store. */
  checkpointMegabytes: z.int().min(16).max(1_000_000),
  ...modelSettings,
  ...autofixSettings,
  ...rigorSettings,
});
export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = {
  language: 'system',
  theme: 'system',
  editorCommand: '',
  parallelBuilds: 3,
  debounceMs: 150,
  checkpointMegabytes: 2048,
  ...DEFAULT_MODEL_SETTINGS,
  ...DEFAULT_AUTOFIX_SETTINGS,
  ...DEFAULT_RIGOR_SETTINGS,
};

export function resolveLanguage(setting: Settings['language'], systemLocale: string): Language {
  if (setting !== 'system') return setting;
  return systemLocale.toLowerCase().startsWith('ru') ? 'ru' : 'en';
}
