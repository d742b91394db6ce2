import type { ChatEvent } from '#shared/domain/chat.ts';
import { estimateTokens } from './prompt-size.ts';

/** In tokens: enough to tell what a text was. */
export const STUB = 60;

/** Of the space for messages: how much of the user's own words, and of a summary, stays when all else is cut. */
const USER_SHARE = 0.4;
const SUMMARY_SHARE = 0.6;

export function cutToTokens(text: string, tokens: number): string {
  const size = estimateTokens(text);
  if (size <= tokens) return text;
  const half = Math.max(1, Math.floor((text.length * tokens) / size / 2));
  const gap = `\n[… ${text.length - 2 * half} characters are left out to fit the context …]\n`;
  const cut = text.slice(0, half).toWellFormed() + gap + text.slice(-half).toWellFormed();
  return cut.length < text.length ? cut : text;
}

function cutEvent(event: ChatEvent, cap: number, space: number): ChatEvent {
  const cut = (text: string, share = 0): string => cutToTokens(text, Math.max(cap, space * share));
  if (event.type === 'tool.finished') return { ...event, output: cut(event.output) };
  if (event.type === 'context.compacted') return { ...event, summary: cut(event.summary, SUMMARY_SHARE) };
  if (event.type === 'user')
    return { ...event, text: cut(event.text, USER_SHARE), attached: cut(event.attached ?? '') };
  if (event.type !== 'assistant') return event;
  const cutString = (_key: string, value: unknown): unknown => (typeof value === 'string' ? cut(value) : value);
  const calls = event.calls.map((call) => ({
    ...call,
    input: JSON.parse(JSON.stringify(call.input ?? {}), cutString) as unknown,
  }));
  return { ...event, text: cut(event.text), calls };
}

/** The log with no text from the entry `from` on longer than `cap` tokens. The user's words give way last. */
export function cutEvents(history: readonly ChatEvent[], from: number, cap: number, space: number): ChatEvent[] {
  return history.map((event, index) => (index < from ? event : cutEvent(event, cap, space)));
}

/** About the highest cap up to `space` that `fits`, or else the lowest there is. */
export function highestCap(space: number, fits: (cap: number) => boolean): number {
  let [low, high] = [STUB, space];
  while (high > low * 1.05) {
    const middle = (low + high) / 2;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return low;
}
