import { useCallback, useEffect, useRef, useState } from 'react';

const NEAR_END_PX = 24;
/** A scroll this soon after a wheel, a key or a touch is the user's. The list also scrolls as it measures its rows. */
const GESTURE_MS = 400;

interface Sticking {
  atEnd: boolean;
  goToEnd: () => void;
  setScroller: (scroller: HTMLElement | Window | null) => void;
  onGrowth: () => void;
}

/**
 * Keeps the end of a list in sight as its last row grows or its frame shrinks, until the user scrolls away or unfolds
 * something. A new `turn` brings them back.
 */
export function useStickToEnd(turn: string | undefined): Sticking {
  const scroller = useRef<HTMLElement>(null);
  const sticks = useRef(true);
  const [atEnd, setAtEnd] = useState(true);

  const onGrowth = useCallback(() => {
    requestAnimationFrame(() => {
      const element = scroller.current;
      if (!element) return;
      if (sticks.current) element.scrollTop = element.scrollHeight;
      sticks.current ||= isAtEnd(element);
      setAtEnd(sticks.current);
    });
  }, []);

  const goToEnd = useCallback(() => {
    sticks.current = true;
    onGrowth();
  }, [onGrowth]);

  const setScroller = useCallback((element: HTMLElement | Window | null) => {
    scroller.current = element instanceof HTMLElement ? element : null;
  }, []);

  useEffect(goToEnd, [goToEnd, turn]);

  useEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const listening = new AbortController();
    const options = { signal: listening.signal, passive: true };
    let gestureAt = -Infinity;
    let pressed = false;
    for (const type of ['wheel', 'keydown', 'touchmove', 'focusin']) {
      element.addEventListener(type, () => (gestureAt = performance.now()), options);
    }
    element.addEventListener('pointerdown', () => (pressed = true), options);
    window.addEventListener('pointerup', () => (pressed = false), options);
    window.addEventListener('pointercancel', () => (pressed = false), options);
    element.addEventListener(
      'click',
      ({ target }) => {
        if (target instanceof Element && target.closest('[aria-expanded="false"]')) sticks.current = false;
      },
      options,
    );
    let lastTop = element.scrollTop;
    element.addEventListener(
      'scroll',
      () => {
        const wentUp = element.scrollTop < lastTop;
        lastTop = element.scrollTop;
        if (isAtEnd(element)) sticks.current = true;
        else if (wentUp && (pressed || performance.now() - gestureAt < GESTURE_MS)) sticks.current = false;
        else if (sticks.current) onGrowth();
        setAtEnd(sticks.current);
      },
      options,
    );
    const observer = new ResizeObserver(onGrowth);
    observer.observe(element);
    return () => {
      listening.abort();
      observer.disconnect();
    };
  }, [onGrowth]);

  return { atEnd, goToEnd, setScroller, onGrowth };
}

function isAtEnd({ scrollHeight, scrollTop, clientHeight }: HTMLElement): boolean {
  return scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
}
