import { type ComponentProps, type RefObject, useEffect, useEffectEvent, useRef, useState } from 'react';
import { classes } from './classes.ts';

function hiddenEnds({ scrollLeft, scrollWidth, clientWidth }: HTMLElement): { before: boolean; after: boolean } {
  return { before: scrollLeft > 1, after: scrollLeft + clientWidth < scrollWidth - 1 };
}

type StripProps = Pick<ComponentProps<'div'>, 'onWheel' | 'onScroll' | 'className'> & {
  ref: RefObject<HTMLDivElement | null>;
};

/**
 * A row that any wheel scrolls sideways, and whose ends fade out where more lies beyond them. `onResize` is called
 * when it or an item changes size, and when `revision` changes, as it must with the items.
 */
export function useStrip(revision: string, onResize?: () => void): StripProps {
  const ref = useRef<HTMLDivElement>(null);
  const [hidden, setHidden] = useState({ before: false, after: false });
  const resized = useEffectEvent(() => onResize?.());

  useEffect(() => {
    const strip = ref.current;
    if (!strip) return;
    const observer = new ResizeObserver(() => {
      resized();
      setHidden(hiddenEnds(strip));
    });
    // An item may grow, though a full strip does not.
    for (const element of [strip, ...strip.children]) observer.observe(element);
    return () => observer.disconnect();
  }, [revision]);

  return {
    ref,
    onWheel: ({ currentTarget, deltaY }) => currentTarget.scrollBy({ left: deltaY }),
    onScroll: ({ currentTarget }) => setHidden(hiddenEnds(currentTarget)),
    className: classes(
      'flex min-w-0 scroll-px-6 gap-0.5 overflow-x-auto [scrollbar-width:none]',
      hidden.before && 'mask-l-from-[calc(100%-24px)]',
      hidden.after && 'mask-r-from-[calc(100%-24px)]',
    ),
  };
}
