import { startTransition, useCallback, useEffect, useRef, useState } from 'react';
import type { Failure } from '#shared/domain/failure.ts';
import { call, onEvent, useEngine } from '../../connection/engine.ts';
import { follow } from '../../connection/follow.ts';
import { request } from '../../connection/request.ts';
import { applyChatEvent, type ChatLog, withEarlierPage, withLatestPage } from './chat-log.ts';
import { deriveFeed, type Feed } from './feed/derive-feed.ts';

/** Streamed text is drawn at most this often, so that typing stays quick beside it. */
const REDRAW_MS = 50;
const PAGE_ENTRIES = 100;
/** After an earlier page has failed to come, scrolling does not ask again for this long. */
const RETRY_MS = 3000;

export interface ShownChat {
  log: ChatLog;
  feed: Feed;
}

interface Loaded {
  shown?: ShownChat;
  failure?: Failure;
}

/** The end of a chat's log, kept current, and as much before it as `loadEarlier` has been asked for. */
export function useChatLog(
  projectId: string,
  chatId: string,
): Loaded & { reload: () => void; loadEarlier: () => void } {
  const epoch = useEngine((state) => state.epoch);
  const [reloads, setReloads] = useState(0);
  const [outcome, setOutcome] = useState<Loaded>({});
  /** Ahead of `outcome` while a redraw is due. */
  const latest = useRef<ShownChat>(undefined);
  const loadingEarlier = useRef(false);

  const take = useCallback((log: ChatLog): Loaded => {
    const before = latest.current;
    const feed = before?.log.entries === log.entries ? before.feed : deriveFeed(log.entries, before?.feed);
    latest.current = { log, feed };
    return { shown: latest.current };
  }, []);

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    function drawStream(): void {
      timer = undefined;
      // As a transition it gives way to every key.
      startTransition(() => setOutcome({ shown: latest.current }));
    }
    const stop = follow({
      subscribe: onEvent,
      load: () => call('chat.load', { projectId, chatId, last: PAGE_ENTRIES }),
      onLoaded: (page) => setOutcome(take(withLatestPage(latest.current?.log, page))),
      onEvent(event) {
        const log = latest.current && applyChatEvent(latest.current.log, event, { projectId, chatId });
        if (!log || log === latest.current?.log) return;
        const next = take(log);
        if (event.type === 'chat.streamed') timer ??= setTimeout(drawStream, REDRAW_MS);
        else setOutcome(next);
      },
      onFailure: (failure) => setOutcome({ failure }),
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [projectId, chatId, epoch, reloads, take]);

  const loadEarlier = useCallback(() => {
    const before = latest.current?.log.entries[0]?.index;
    if (!before || loadingEarlier.current) return;
    loadingEarlier.current = true;
    void request('chat.load', { projectId, chatId, last: PAGE_ENTRIES, before }).then((page) => {
      if (page && latest.current) setOutcome(take(withEarlierPage(latest.current.log, page.value.entries)));
      setTimeout(() => (loadingEarlier.current = false), page ? 0 : RETRY_MS);
    });
  }, [projectId, chatId, take]);

  return { ...outcome, reload: () => setReloads(reloads + 1), loadEarlier };
}
