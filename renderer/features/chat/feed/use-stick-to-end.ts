import { type RefObject, useCallback, useEffect, useRef, useState } from 'react';

/** Scroll positions are fractions of a pixel. */
const AT_END_PX = 2;
const NEAR_END_PX = 48;
const NEAR_TOP_PX = 1500;
/** A scroll this soon after a wheel, a key or a touch is the user's. The list also scrolls as it measures its rows. */
const GESTURE_MS = 400;

interface Sticking {
  atEnd: boolean;
  goToEnd: () => void;
  setScroller: (scroller: HTMLElement | Window | null) => void;
  onGrowth: () => void;
}

function distanceToEnd({ scrollHeight, scrollTop, clientHeight }: HTMLElement): number {
  return scrollHeight - scrollTop - clientHeight;
}

/** Sets `sticks` by what the user does in the list, and calls `settle` whenever it may have to move. */
function watchUser(list: HTMLElement, sticks: RefObject<boolean>, settle: () => void): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal };
  let gestureAt = -Infinity;
  let pressed = false;
  let lastTop = list.scrollTop;

  function onScroll(): void {
    const wentUp = list.scrollTop < lastTop;
    lastTop = list.scrollTop;
    if (pressed || performance.now() - gestureAt < GESTURE_MS) {
      if (wentUp) sticks.current = distanceToEnd(list) <= AT_END_PX;
      else sticks.current ||= distanceToEnd(list) <= NEAR_END_PX;
    }
    settle();
  }

  function onClick({ target }: MouseEvent): void {
    if (target instanceof Element && target.closest('[aria-expanded="false"]')) sticks.current = false;
  }

  // The browser glides to either end, and the measuring of rows on the way stops it short.
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Home' && event.key !== 'End') return;
    event.preventDefault();
    sticks.current = event.key === 'End';
    if (event.key === 'Home') list.scrollTop = 0;
    settle();
  }

  for (const type of ['wheel', 'keydown', 'touchmove', 'focusin']) {
    list.addEventListener(type, () => (gestureAt = performance.now()), { ...options, passive: true });
  }
  list.addEventListener('pointerdown', () => (pressed = true), options);
  window.addEventListener('pointerup', () => (pressed = false), options);
  window.addEventListener('pointercancel', () => (pressed = false), options);
  list.addEventListener('scroll', onScroll, options);
  list.addEventListener('click', onClick, options);
  list.addEventListener('keydown', onKeyDown, options);
  const observer = new ResizeObserver(settle);
  observer.observe(list);
  return () => {
    listening.abort();
    observer.disconnect();
  };
}

/**
 * Keeps the end of a list in sight as its last row grows or its frame shrinks, until the user scrolls away or unfolds
 * something. A new `message` of theirs brings them back. `onNearTop` asks for what comes before the first row.
 */
export function useStickToEnd(message: number | undefined, onNearTop: () => void): Sticking {
  const scroller = useRef<HTMLElement>(null);
  const sticks = useRef(true);
  const [atEnd, setAtEnd] = useState(true);

  const settle = useCallback(() => {
    requestAnimationFrame(() => {
      const list = scroller.current;
      if (!list) return;
      if (distanceToEnd(list) <= AT_END_PX) sticks.current = true;
      else if (sticks.current) list.scrollTop = list.scrollHeight;
      setAtEnd(sticks.current);
      // A list that is on its way to the end also passes the top.
      const cannotScroll = list.scrollHeight <= list.clientHeight && list.querySelector('[data-index]') !== null;
      if (sticks.current ? cannotScroll : list.scrollTop < NEAR_TOP_PX) onNearTop();
    });
  }, [onNearTop]);

  const goToEnd = useCallback(() => {
    sticks.current = true;
    settle();
  }, [settle]);

  const setScroller = useCallback((element: HTMLElement | Window | null) => {
    scroller.current = element instanceof HTMLElement ? element : null;
  }, []);

  useEffect(goToEnd, [goToEnd, message]);
  useEffect(() => (scroller.current ? watchUser(scroller.current, sticks, settle) : undefined), [settle]);

  return { atEnd, goToEnd, setScroller, onGrowth: settle };
}
