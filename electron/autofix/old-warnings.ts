import type { BuildStatus } from '../builds/builds.ts';
import { identityOf, withSeverity } from './problems.ts';
import type { AutofixServices } from './services.ts';

interface Baseline {
  branch?: string;
  /** By build. */
  warnings: [string, string[]][];
}

const KEY = 'oldWarnings';

/** The next run of each build sets its baseline anew. */
export function forgetOldWarnings({ tasks }: AutofixServices): void {
  tasks.remember(KEY, { warnings: [] } satisfies Baseline);
}

/**
 * By build, the warnings that were already there: those of its first run that passed, since errors can hide warnings.
 * The list never shrinks, because an incremental build prints a warning only now and then. Another branch has its own.
 */
export function oldWarnings({ tasks, git }: AutofixServices, statuses: readonly BuildStatus[]): Map<string, string[]> {
  const stored = tasks.recall<Baseline>(KEY);
  const branch = git()?.branch ?? stored?.branch;
  const known = new Map((stored?.branch ?? branch) === branch ? stored?.warnings : []);
  const fresh = statuses.filter(
    ({ definition, state }) => (state === 'passed' || state === 'warnings') && !known.has(definition.name),
  );
  for (const { definition, diagnostics } of fresh) {
    known.set(definition.name, withSeverity(diagnostics, 'warning').map(identityOf));
  }
  if (fresh.length > 0 || branch !== stored?.branch) tasks.remember(KEY, { branch, warnings: [...known] });
  return known;
}
