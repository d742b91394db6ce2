import { loadCodeFont, useAppearance } from '../../ui/appearance.ts';

type Monaco = typeof import('./monaco.ts');

let loading: Promise<Monaco> | undefined;

async function load(): Promise<Monaco> {
  // Monaco words its labels once, as it loads.
  if (useAppearance.getState().language === 'ru') await import('monaco-editor/nls/lang/ru');
  const [monaco] = await Promise.all([import('./monaco.ts'), loadCodeFont()]);
  return monaco;
}

/** Monaco is several megabytes, so it comes on first use. */
export function loadMonaco(): Promise<Monaco> {
  loading ??= load();
  return loading;
}
