import type { Reporter, TestCase, TestResult } from '@playwright/test/reporter';

/** Playwright's own reporters count skipped tests and leave out why. */
export default class SkipReporter implements Reporter {
  readonly #counts = new Map<string, number>();

  onTestEnd(test: TestCase, result: TestResult): void {
    const reason = result.annotations.find(({ type }) => type === 'skip')?.description;
    if (result.status !== 'skipped' || !reason) return;
    const line = `[${test.parent.project()?.name}] ${reason}`;
    this.#counts.set(line, (this.#counts.get(line) ?? 0) + 1);
  }

  onEnd(): void {
    for (const [line, count] of this.#counts) console.log(`  ${count} skipped: ${line}`);
  }
}
