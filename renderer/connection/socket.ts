import {
  type Reply,
  SOCKET_PATH,
  type SocketMessage,
  type SocketRequest,
  TOKEN_PARAMETER,
  type Transport,
} from '#shared/ipc/transport.ts';

export type SocketState = 'open' | 'lost' | 'refused';

const TOKEN_KEY = 'greenloop.token';
const RETRY_MS = { first: 250, longest: 3000 };
const DISCONNECTED: Reply = { ok: false, failure: { code: 'disconnected' } };

/** Moves the token from the address bar, where it could be seen or bookmarked, to this tab's own storage. */
export function takeToken(): string | null {
  const url = new URL(location.href);
  const given = url.searchParams.get(TOKEN_PARAMETER);
  try {
    if (given === null) return sessionStorage.getItem(TOKEN_KEY);
    sessionStorage.setItem(TOKEN_KEY, given);
  } catch {
    // With storage switched off, only the address can carry the token over a reload.
    return given;
  }
  url.searchParams.delete(TOKEN_PARAMETER);
  history.replaceState(null, '', url);
  return given;
}

async function serverAnswers(): Promise<boolean> {
  try {
    return (await fetch('/', { cache: 'no-store' })).ok;
  } catch {
    return false;
  }
}

/** The contract over a WebSocket that reconnects until the server turns its token down. */
export function openSocket(token: string, onState: (state: SocketState) => void): Transport {
  const url = new URL(SOCKET_PATH, location.href.replace(/^http/, 'ws'));
  url.searchParams.set(TOKEN_PARAMETER, token);
  const waiting = new Map<number, (reply: Reply) => void>();
  const listeners = new Set<Parameters<Transport['subscribe']>[0]>();
  let socket: WebSocket;
  let lastId = 0;
  let delay = RETRY_MS.first;
  let refusals = 0;

  function receive(message: SocketMessage): void {
    if ('event' in message) {
      for (const listener of listeners) listener(message.event);
      return;
    }
    waiting.get(message.id)?.(message.reply);
    waiting.delete(message.id);
  }

  async function recover(hadOpened: boolean): Promise<void> {
    for (const resolve of waiting.values()) resolve(DISCONNECTED);
    waiting.clear();
    // A browser never says why a socket did not open. If the page is served all the same, it was the token;
    // but once may be a server that came up between the two requests.
    refusals = !hadOpened && (await serverAnswers()) ? refusals + 1 : 0;
    if (refusals > 1) return onState('refused');
    if (refusals === 0) onState('lost');
    setTimeout(dial, refusals === 0 ? delay : 0);
    delay = Math.min(delay * 2, RETRY_MS.longest);
  }

  function dial(): void {
    let opened = false;
    socket = new WebSocket(url);
    socket.onopen = () => {
      opened = true;
      delay = RETRY_MS.first;
      onState('open');
    };
    socket.onmessage = ({ data }: MessageEvent<string>) => receive(JSON.parse(data) as SocketMessage);
    socket.onclose = () => void recover(opened);
  }

  dial();
  return {
    send(method, params) {
      if (socket.readyState !== WebSocket.OPEN) return Promise.resolve(DISCONNECTED);
      const request: SocketRequest = { id: ++lastId, method, params };
      socket.send(JSON.stringify(request));
      return new Promise((resolve) => waiting.set(request.id, resolve));
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}
