import { FailureError } from '#shared/domain/failure.ts';
import type { GitArea } from '#shared/domain/git.ts';
import { initRepository } from './git.ts';
import { TestApp, type TestAppOptions } from './test-app.ts';

/** The app on a repository whose first commit holds `files`. `prepare` runs after that commit. */
export function openRepositoryApp({
  files = { a: '1\n' },
  prepare,
  ...rest
}: Partial<TestAppOptions> = {}): Promise<TestApp> {
  return TestApp.open({
    ...rest,
    files,
    prepare(root) {
      initRepository(root);
      prepare?.(root);
    },
  });
}

export async function listed(app: TestApp, area: GitArea, sourceId?: string): Promise<string[]> {
  return (await app.call('git.changes', { sourceId }))[area].files.map(({ status, path }) => `${status} ${path}`);
}

/** The code of the failure that it ends with. */
export function refusal(work: Promise<unknown>): Promise<string | undefined> {
  return work.then(
    () => undefined,
    (error: unknown) => (error instanceof FailureError ? error.failure.code : String(error)),
  );
}
