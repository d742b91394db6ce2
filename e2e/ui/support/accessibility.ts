import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

export const DIALOG = '[role=dialog]';
export const MENU = '[role=menu]';

/**
 * axe finds nothing serious in either theme. The tests of each screen call it on their way, so no app is started for
 * it, and name in `within` only the part that is new there.
 */
export async function expectAccessible(page: Page, within = 'html', { minorToo = false } = {}): Promise<void> {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await expect(page.locator('html')).toHaveCSS('color-scheme', colorScheme);
    // The legacy mode needs no second page, which Electron cannot open.
    const axe = new AxeBuilder({ page })
      .setLegacyMode()
      .include(within)
      .options({ resultTypes: ['violations'] });
    // A theme changes only colours.
    const { violations } = await (colorScheme === 'dark' ? axe.withRules('color-contrast') : axe).analyze();
    const serious = violations
      .filter(({ impact }) => minorToo || impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map((node) => `${colorScheme} ${id}: ${node.html} ${node.failureSummary}`));
    expect.soft(serious).toEqual([]);
  }
}
