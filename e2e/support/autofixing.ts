import { expect } from 'vitest';
import type { AutofixStatus, TaskReport, Verdict } from '#shared/domain/autofix.ts';
import { TestApp, type TestAppOptions } from './test-app.ts';

export async function autofixing(
  options: TestAppOptions,
  choices: { warnings?: boolean; newWarnings?: boolean; push?: boolean } = {},
): Promise<TestApp> {
  const app = await TestApp.open(options);
  await app.call('autofix.set', { enabled: true, warnings: false, ...choices });
  return app;
}

export function verdicts({ attempts }: TaskReport): Verdict[] {
  return attempts.map(({ verdict }) => verdict);
}

export function lastMessage({ model }: TestApp): string | undefined {
  return model.requests.at(-1)?.messages.at(-1)?.text;
}

export async function reaches(app: TestApp, kind: AutofixStatus['kind']): Promise<void> {
  await expect.poll(() => app.view.autofix.status.kind).toBe(kind);
}

export async function needsYou(app: TestApp, code: string): Promise<void> {
  await expect.poll(() => app.view.autofix.status).toMatchObject({ kind: 'needsYou', builds: [{ reason: { code } }] });
}

/** Saves, and waits until the build has run on what was saved. */
export async function saveAndBuild(app: TestApp, files: Record<string, string>, build = 'check'): Promise<void> {
  const last = app.job(build)?.run?.id;
  app.save(files);
  await expect.poll(() => app.job(build)?.run?.id !== last && app.job(build)?.run?.durationMs).toBeTypeOf('number');
}
