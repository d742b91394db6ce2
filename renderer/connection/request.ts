import { useEffect, useEffectEvent, useState } from 'react';
import { type Failure, toFailure } from '#shared/domain/failure.ts';
import type { Method, Params, Result } from '#shared/ipc/requests.ts';
import { showFailure } from '../ui/toasts.tsx';
import { call, useEngine } from './engine.ts';

/** Does what the user asked for. A failure shows as a toast, and gives null. */
export async function request<M extends Method>(method: M, params: Params<M>): Promise<{ value: Result<M> } | null> {
  try {
    return { value: await call(method, params) };
  } catch (error) {
    showFailure(toFailure(error));
    return null;
  }
}

interface Query<Value> {
  value?: Value;
  failure?: Failure;
  reload: () => void;
}

/** Loads what a view shows, and again when `revision` changes. The last value stays until the next has come. */
export function useQuery<M extends Method>(method: M, params: Params<M> | null, revision = ''): Query<Result<M>> {
  const epoch = useEngine((state) => state.epoch);
  const [reloads, setReloads] = useState(0);
  const [outcome, setOutcome] = useState<{ value?: Result<M>; failure?: Failure }>({});
  const load = useEffectEvent(() => params && call(method, params));
  const key = JSON.stringify([method, params, revision, epoch, reloads]);

  useEffect(() => {
    let wanted = true;
    load()?.then(
      (value) => wanted && setOutcome({ value }),
      (error: unknown) => wanted && setOutcome({ failure: toFailure(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [key]);

  return { ...(params && outcome), reload: () => setReloads(reloads + 1) };
}

export function isWebLink(url: string): boolean {
  return /^https?:\/\//i.test(url) && URL.canParse(url);
}

/** The only way out of the window: web addresses only, and never in this page. */
export function openLink(url: string): void {
  if (!isWebLink(url)) return;
  if (useEngine.getState().snapshot?.host.opensLinks) void request('app.openLink', { url });
  else window.open(url, '_blank', 'noopener,noreferrer');
}
