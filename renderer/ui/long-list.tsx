import { type KeyboardEvent, type ReactNode, useRef } from 'react';
import { Virtuoso, type VirtuosoProps } from 'react-virtuoso';
import { moveByArrows } from './arrow-keys.ts';

const TAB_STOPS = ':is(button, [tabindex]):not([tabindex="-1"])';

type Props<Item> = Pick<VirtuosoProps<Item, unknown>, 'data' | 'itemContent' | 'computeItemKey'>;

/**
 * Draws only the rows in sight. The arrows go from one `data-row` to the next, and Tab leaves the list after a row's
 * own controls, since there may be thousands of rows to press it through.
 */
export function LongList<Item>(props: Props<Item>): ReactNode {
  const start = useRef<HTMLSpanElement>(null);
  const end = useRef<HTMLSpanElement>(null);

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    moveByArrows(event);
    const { key, shiftKey, target } = event;
    if (key !== 'Tab' || !(target instanceof Element)) return;
    const stops = Array.from(target.closest('[data-index]')?.querySelectorAll(TAB_STOPS) ?? []);
    // The browser then takes its own step, from there.
    if (target === stops.at(shiftKey ? 0 : -1)) (shiftKey ? start : end).current?.focus({ preventScroll: true });
  }

  return (
    <div role="presentation" onKeyDown={onKeyDown} className="flex min-h-0 flex-1 flex-col">
      <span ref={start} tabIndex={-1} />
      <Virtuoso {...props} className="flex-1" tabIndex={-1} increaseViewportBy={300} />
      <span ref={end} tabIndex={-1} />
    </div>
  );
}
