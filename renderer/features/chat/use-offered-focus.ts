import { type KeyboardEvent, type RefObject, useEffect, useRef } from 'react';
import { isComposing } from '../../ui/keys.ts';
import { focusMessageBox } from './message-box.tsx';

/** A key that follows another this closely was aimed at what had the focus before. */
const PAUSE_MS = 600;

function isFocusIdle(): boolean {
  const active = document.activeElement;
  if (active instanceof HTMLTextAreaElement) return active.value === '' && !active.closest('.xterm, [role="dialog"]');
  return active === null || active === document.body;
}

/**
 * A card's `data-first` control takes the focus once the keyboard is at rest and no message is being written.
 * Whoever then types on has not seen the card, so their text, and the Enter after it, go to the message box.
 */
export function useOfferedFocus(card: RefObject<HTMLElement | null>): (event: KeyboardEvent) => void {
  const offered = useRef(false);

  useEffect(() => {
    let timer = setTimeout(offer, PAUSE_MS);
    function postpone(): void {
      clearTimeout(timer);
      timer = setTimeout(offer, PAUSE_MS);
    }
    function stop(): void {
      clearTimeout(timer);
      document.removeEventListener('keydown', postpone, true);
    }
    function offer(): void {
      stop();
      const first = card.current?.querySelector<HTMLElement>('[data-first]');
      offered.current = Boolean(first) && isFocusIdle();
      if (offered.current) first?.focus();
    }
    document.addEventListener('keydown', postpone, true);
    return stop;
  }, [card]);

  return (event) => {
    const { key, keyCode, repeat, ctrlKey, metaKey, target } = event;
    if (key === 'Enter' && (repeat || isComposing(event))) return event.preventDefault();
    if (key === 'Tab' || key.startsWith('Arrow')) offered.current = false;
    const command = (ctrlKey || metaKey) && key !== 'v';
    const types =
      keyCode === 229 || key === 'Backspace' || (key.length === 1 && !command) || (key === 'Enter' && event.shiftKey);
    const chooses = key === ' ' && target instanceof HTMLElement && target.hasAttribute('aria-checked');
    const inField = target instanceof HTMLInputElement && target.type === 'text';
    if (types && !inField && !chooses && (offered.current || key !== ' ')) focusMessageBox();
  };
}
