import { create } from 'zustand';
import { type Failure, toFailure } from '#shared/domain/failure.ts';
import type { GitDiscard } from '#shared/domain/git.ts';
import type { Method, Params, Result } from '#shared/ipc/requests.ts';
import { call } from '../../connection/engine.ts';
import { request } from '../../connection/request.ts';
import { currentWords } from '../../i18n/words.ts';
import { openTab } from '../../layout/navigation.ts';
import { baseName } from '../../ui/base-name.ts';
import { showToast } from '../../ui/toasts.tsx';

interface Panel {
  /** What stopped the latest operation. It stays, since a hook's output takes time to read. */
  failure?: Failure;
  sourceId?: string;
  drafting?: boolean;
}

const NO_STATE: Panel = {};
/** By project. Outside the components, since in a narrow window the panel is a drawer that comes and goes. */
const usePanels = create<Record<string, Panel>>(() => ({}));

export function usePanel(projectId: string): Panel {
  return usePanels((panels) => panels[projectId] ?? NO_STATE);
}

export function changePanel(projectId: string, change: Panel): void {
  usePanels.setState((panels) => ({ [projectId]: { ...panels[projectId], ...change } }));
}

/** As `request`, but a failure shows in the panel. */
export async function perform<M extends Extract<Method, `git.${string}`>>(
  method: M,
  params: Params<M> & { projectId: string },
): Promise<{ value: Result<M> } | null> {
  changePanel(params.projectId, { failure: undefined });
  try {
    return { value: await call(method, params) };
  } catch (error) {
    const failure = toFailure(error);
    if (failure.code !== 'gitStopped') changePanel(params.projectId, { failure });
    return null;
  }
}

export function describeDiscard({ path, count }: GitDiscard): string {
  return count === 1 ? baseName(path) : currentWords().t('git.files', { count });
}

export async function undoDiscard(projectId: string, { changeSet }: GitDiscard): Promise<void> {
  const words = currentWords();
  await call('git.undoDiscard', { projectId, changeSet }).catch((error: unknown) => {
    // What could not be put back can still be copied from the discard's own diff.
    const run = () => openTab(projectId, { kind: 'diff', changeSets: [changeSet] });
    const action = { label: words.t('git.showDiscarded'), run };
    showToast({ tone: 'bad', text: words.failure(toFailure(error)), lasting: true, action });
  });
}

export async function discard<M extends 'git.discard' | 'git.discardHunk'>(
  method: M,
  params: Params<M> & { projectId: string },
): Promise<void> {
  const made: GitDiscard | null | undefined = (await request(method, params))?.value;
  if (!made) return;
  const { t } = currentWords();
  const action = { label: t('git.undo'), run: () => void undoDiscard(params.projectId, made) };
  showToast({ tone: 'plain', text: t('git.discarded', { what: describeDiscard(made) }), action });
}
