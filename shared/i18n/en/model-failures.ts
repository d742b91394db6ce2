export const modelFailures = {
  modelMissing: 'No model is chosen. Choose one in the settings, or name it with --model or GREENLOOP_MODEL.',
} as const;
