import type { ChatEvent } from '#shared/domain/chat.ts';

type Mask = (text: string) => string;

/** Shorter output is the echo of what the user types, which must not lag. */
const ECHO_LENGTH = 8;
const LONGEST_KEY = 512;
const HOLD_MS = 200;

/** By type, the fields that hold the words of the user or the text of files. A model's reply can hold no key. */
const FIELDS: { [Event in ChatEvent as Event['type']]?: (keyof Event)[] } = {
  user: ['text', 'attached'],
  'approval.requested': ['preview'],
  'approval.answered': ['reason'],
  'card.answered': ['answer'],
  'tool.finished': ['card'],
  'plan.written': ['text'],
  'turn.ended': ['cheats'],
};
/** These name things, and a placeholder key may be an ordinary word. */
const NAMES = new Set(['kind', 'mode', 'path']);

function maskWithin(value: unknown, mask: Mask): unknown {
  if (typeof value === 'string') return mask(value);
  if (Array.isArray(value)) return value.map((item) => maskWithin(item, mask));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, inner]) => [name, NAMES.has(name) ? inner : maskWithin(inner, mask)]),
  );
}

export function maskEvent(event: ChatEvent, mask: Mask): ChatEvent {
  const fields: readonly string[] = FIELDS[event.type] ?? [];
  const masked = Object.entries(event).filter(([name]) => fields.includes(name));
  return masked.length > 0 ? { ...event, ...(maskWithin(Object.fromEntries(masked), mask) as object) } : event;
}

/** Masks output that comes in pieces. A piece may end inside a key, so its last word waits a moment for the rest. */
export class MaskedStream {
  readonly #mask: Mask;
  readonly #onData: (data: string) => void;
  #held = '';
  #timer?: NodeJS.Timeout;
  #lastLongAt = 0;

  constructor(mask: Mask, onData: (data: string) => void) {
    this.#mask = mask;
    this.#onData = onData;
  }

  write(data: string): void {
    clearTimeout(this.#timer);
    const text = this.#mask(this.#held + data);
    let cut = text.length;
    if (data.length >= ECHO_LENGTH) this.#lastLongAt = Date.now();
    // In the midst of other output, a short piece is no echo.
    const isEcho = text.length < ECHO_LENGTH && Date.now() - this.#lastLongAt > HOLD_MS;
    const earliest = isEcho ? cut : Math.max(0, cut - LONGEST_KEY);
    while (cut > earliest && /[!-~]/.test(text.charAt(cut - 1))) cut--;
    this.#held = text.slice(cut);
    // After a stall timers run before input is read, so the second one lets the rest come in first.
    const flushSoon = (): void => void (this.#timer = setTimeout(() => this.flush(), 1));
    if (this.#held !== '') this.#timer = setTimeout(flushSoon, HOLD_MS - 1);
    if (cut > 0) this.#onData(text.slice(0, cut));
  }

  flush(): void {
    clearTimeout(this.#timer);
    const held = this.#held;
    this.#held = '';
    if (held !== '') this.#onData(held);
  }
}
