import { useEffect, useState } from 'react';
import { EMPTY_DRAFT } from '#shared/domain/chat.ts';
import type { Failure } from '#shared/domain/failure.ts';
import { call, onEvent, useEngine } from '../../connection/engine.ts';
import { follow } from '../../connection/follow.ts';
import { applyChatEvent, type ChatLog } from './chat-log.ts';

/** Streamed text is drawn at most this often, so that typing stays quick beside it. */
const REDRAW_MS = 50;

export function useChatLog(
  projectId: string,
  chatId: string,
): { log?: ChatLog; failure?: Failure; reload: () => void } {
  const epoch = useEngine((state) => state.epoch);
  const [reloads, setReloads] = useState(0);
  const [outcome, setOutcome] = useState<{ log?: ChatLog; failure?: Failure }>({});

  useEffect(() => {
    let log: ChatLog = { entries: [], draft: EMPTY_DRAFT, outputDropped: 0 };
    let timer: ReturnType<typeof setTimeout> | undefined;
    function draw(): void {
      clearTimeout(timer);
      timer = undefined;
      setOutcome({ log });
    }
    const stop = follow({
      subscribe: onEvent,
      load: () => call('chat.load', { projectId, chatId }),
      onLoaded({ entries, draft }) {
        log = { entries, draft, outputDropped: 0 };
        draw();
      },
      onEvent(event) {
        const next = applyChatEvent(log, event, { projectId, chatId });
        if (next === log) return;
        log = next;
        if (event.type === 'chat.streamed') timer ??= setTimeout(draw, REDRAW_MS);
        else draw();
      },
      onFailure: (failure) => setOutcome({ failure }),
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [projectId, chatId, epoch, reloads]);

  return { ...outcome, reload: () => setReloads(reloads + 1) };
}
