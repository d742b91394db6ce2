import { type RefObject, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { boundsOf, type Drawn, firstRows, rowsInReach } from './drawn-rows.ts';

/** Scroll positions are fractions of a pixel. */
const AT_END_PX = 2;
const NEAR_END_PX = 48;
/** A scroll this soon after a wheel, a key or a touch is the user's. The feed also scrolls as its rows change. */
const GESTURE_MS = 400;

interface FeedScroll<Row> {
  /** Goes on the element that scrolls. Its one child holds the rows, each marked `data-row`. */
  frame: RefObject<HTMLDivElement | null>;
  drawnRows: Row[];
  atEnd: boolean;
  goToEnd: () => void;
}

/** Makes a change to the rows above the frame without moving those that are in it. */
function keepingPlace(list: HTMLElement, anchor: Element | undefined, change: () => void): void {
  const before = anchor?.getBoundingClientRect().top ?? 0;
  flushSync(change);
  // Browsers mostly see to this themselves, but not at the very top.
  const moved = anchor?.isConnected ? anchor.getBoundingClientRect().top - before : 0;
  if (Math.abs(moved) >= 1) list.scrollTop += moved;
}

/**
 * Draws only the rows near the frame. They lie in the page's own flow and no height is ever guessed, so nothing jumps.
 * The end stays in sight until the user scrolls away or unfolds something, and a new `message` of theirs brings it back.
 */
export function useFeedScroll<Row extends { key: string }>(
  rows: Row[],
  message: number | undefined,
  loadEarlier: () => void,
): FeedScroll<Row> {
  const frame = useRef<HTMLDivElement>(null);
  const [drawn, setDrawn] = useState<Drawn>({});
  const [atEnd, setAtEnd] = useState(true);
  const user = useRef({ follows: true, pressed: false, gestureAt: -Infinity, lastTop: 0 });
  const [start, end] = boundsOf(rows, drawn);

  function distanceToEnd({ scrollHeight, scrollTop, clientHeight }: HTMLElement): number {
    return end < rows.length ? Infinity : scrollHeight - scrollTop - clientHeight;
  }

  function follow(): void {
    if (user.current.follows && frame.current) frame.current.scrollTop = frame.current.scrollHeight;
  }

  function goToEnd(): void {
    user.current.follows = true;
    if (drawn.last !== undefined) setDrawn({});
    follow();
  }

  const settle = useEffectEvent((list: HTMLElement) => {
    if (distanceToEnd(list) <= AT_END_PX) user.current.follows = true;
    const { follows, pressed } = user.current;
    setAtEnd(follows);
    const elements = Array.from(list.querySelectorAll('[data-row]'));
    const { top, height } = list.getBoundingClientRect();
    const boxes = elements
      .map((row) => row.getBoundingClientRect())
      .map((box) => ({ top: box.top - top, bottom: box.bottom - top }));
    const { next, runsOut } = rowsInReach(rows, drawn, { boxes, height, following: follows, held: pressed });
    if (runsOut) loadEarlier();
    if (next.first === drawn.first && next.last === drawn.last) return;
    keepingPlace(list, elements[boxes.findIndex(({ bottom }) => bottom > 0)], () => setDrawn(next));
    follow();
    user.current.lastTop = list.scrollTop;
  });

  const onScroll = useEffectEvent((list: HTMLElement) => {
    const { follows, pressed, gestureAt, lastTop } = user.current;
    user.current.lastTop = list.scrollTop;
    if (list.scrollTop === lastTop || (!pressed && performance.now() - gestureAt > GESTURE_MS)) return;
    const distance = distanceToEnd(list);
    user.current.follows = list.scrollTop < lastTop ? distance <= AT_END_PX : follows || distance <= NEAR_END_PX;
  });

  const onKeyDown = useEffectEvent((list: HTMLElement, event: KeyboardEvent) => {
    if (event.defaultPrevented || (event.key !== 'Home' && event.key !== 'End')) return;
    event.preventDefault();
    if (event.key === 'End') return goToEnd();
    user.current.follows = false;
    flushSync(() => setDrawn(firstRows(rows)));
    list.scrollTop = 0;
  });

  const onMessage = useEffectEvent(goToEnd);
  const onResize = useEffectEvent(follow);
  useEffect(() => {
    const request = requestAnimationFrame(() => onMessage());
    return () => cancelAnimationFrame(request);
  }, [message]);

  useEffect(() => {
    const list = frame.current;
    const request = requestAnimationFrame(() => list && settle(list));
    return () => cancelAnimationFrame(request);
  }, [rows.length, drawn]);

  useLayoutEffect(() => {
    const list = frame.current;
    if (!list) return;
    const listening = new AbortController();
    const options = { signal: listening.signal };
    let request = 0;
    const settleSoon = () => {
      cancelAnimationFrame(request);
      request = requestAnimationFrame(() => settle(list));
    };
    for (const type of ['wheel', 'keydown', 'touchmove', 'focusin']) {
      list.addEventListener(type, () => (user.current.gestureAt = performance.now()), { ...options, passive: true });
    }
    // On a busy machine the scroll may be reported before the wheel that made it.
    list.addEventListener(
      'wheel',
      ({ deltaY }) => {
        if (deltaY < 0 && list.scrollHeight - list.scrollTop - list.clientHeight > AT_END_PX)
          user.current.follows = false;
        settleSoon();
      },
      { ...options, passive: true },
    );
    list.addEventListener('pointerdown', () => (user.current.pressed = true), options);
    for (const type of ['pointerup', 'pointercancel'])
      window.addEventListener(type, () => (user.current.pressed = false), options);
    list.addEventListener('scroll', () => onScroll(list), options);
    list.addEventListener('scroll', settleSoon, options);
    list.addEventListener('keydown', (event) => onKeyDown(list, event), options);
    list.addEventListener(
      'click',
      ({ target }) => {
        if (target instanceof Element && target.closest('[aria-expanded="false"]')) user.current.follows = false;
        settleSoon();
      },
      options,
    );
    const observer = new ResizeObserver(() => {
      onResize();
      settleSoon();
    });
    for (const element of [list, ...list.children]) observer.observe(element);
    return () => {
      listening.abort();
      observer.disconnect();
      cancelAnimationFrame(request);
    };
  }, []);

  return { frame, drawnRows: rows.slice(start, end), atEnd, goToEnd };
}
