import { use } from 'react';
import type { Language } from '#shared/domain/settings.ts';
import { loadCodeFont, useAppearance } from '../../ui/appearance.ts';

type Monaco = typeof import('./monaco.ts');

declare global {
  /** Where Monaco looks its labels up. Without it they are English. */
  var _VSCODE_NLS_MESSAGES: string[] | undefined;
}

let russian: string[] | undefined;
let loading: Promise<Monaco> | undefined;

function speak(language: Language): void {
  globalThis._VSCODE_NLS_MESSAGES = language === 'ru' ? russian : undefined;
}

async function load(): Promise<Monaco> {
  await import('monaco-editor/nls/lang/ru');
  russian = globalThis._VSCODE_NLS_MESSAGES;
  // Some labels, such as those of the search box, are worded once, as Monaco loads.
  speak(useAppearance.getState().language);
  useAppearance.subscribe(({ language }) => speak(language));
  const [monaco] = await Promise.all([import('./monaco.ts'), loadCodeFont()]);
  return monaco;
}

/** Monaco is several megabytes, so it comes on first use. */
export function loadMonaco(): Promise<Monaco> {
  loading ??= load();
  return loading;
}

export function useMonaco(): Monaco {
  return use(loadMonaco());
}
