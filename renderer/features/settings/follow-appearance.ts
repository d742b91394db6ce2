import { resolveLanguage } from '#shared/domain/settings.ts';
import { useEngine } from '../../connection/engine.ts';
import { useLayout } from '../../layout/layout-store.ts';
import { useAppearance } from '../../ui/appearance.ts';

/** Keeps the page's theme and language in step with the settings and the system. */
export function followAppearance(): void {
  const systemDark = matchMedia('(prefers-color-scheme: dark)');

  function apply(): void {
    const chosen = useLayout.getState().lastAppearance;
    const systemTheme = systemDark.matches ? 'dark' : 'light';
    const theme = chosen.theme === 'system' ? systemTheme : chosen.theme;
    const language = resolveLanguage(chosen.language, navigator.language);
    document.documentElement.dataset.theme = theme;
    document.documentElement.lang = language;
    useAppearance.setState({ theme, language });
  }

  useEngine.subscribe(({ snapshot }, previous) => {
    if (!snapshot || snapshot.settings === previous.snapshot?.settings) return;
    const { theme, language } = snapshot.settings;
    useLayout.setState({ lastAppearance: { theme, language } });
    apply();
  });
  systemDark.addEventListener('change', apply);
  addEventListener('languagechange', apply);
  apply();
}
