import { type ChatEvent, NO_USAGE, type Usage } from '#shared/domain/chat.ts';
import type { FailureCode } from '#shared/domain/failure.ts';
import type { Turn } from '../engine.ts';
import { latestCompaction } from './context.ts';
import type { ContextRoom } from './context-room.ts';
import type { ModelRequest } from './model-client.ts';
import { estimateTokens } from './prompt-size.ts';
import { RequestError } from './request-error.ts';
import { composeSummary, summaryPrompt, transcribe } from './summary.ts';
import { cutEvents, cutToTokens, STUB } from './trimming.ts';

/** Makes one request, with its retries, and shows nothing of the reply. */
export type AskAside = (request: Pick<ModelRequest, 'prompt' | 'outputCap'>) => Promise<{ text: string; usage: Usage }>;

/** Shares of the space for messages. */
const KEPT_SHARE = 0.25;
const NOTES_SHARE = 0.15;
const WORTHWHILE_SHARE = 0.1;

const LONGEST_NOTES = 4000;
/** A model may think at length before it writes them. */
const SUMMARY_OUTPUT_CAP = 12_000;
const MOST_TRIES = 4;

/** These would fail the next request too, and pass once they are seen to. The history is not given up for them. */
const OUTAGES = new Set<FailureCode>([
  'modelKeyRefused',
  'modelKeyNeeded',
  'modelQuota',
  'modelRateLimit',
  'modelUnreachable',
  'modelNotFound',
  'modelNotApi',
  'modelRedirected',
]);

/** The entries after `from` at which an exchange starts while no earlier call still waits for its result. */
export function cutPoints(history: readonly ChatEvent[], from: number): number[] {
  const results = new Map(history.flatMap((event, at) => (event.type === 'tool.finished' ? [[event.callId, at]] : [])));
  let openUntil = from;
  return history.flatMap((event, at) => {
    const starts = event.type === 'assistant' || (event.type === 'user' && Boolean(event.text || event.images));
    const isCut = starts && at > openUntil;
    if (event.type === 'assistant')
      openUntil = Math.max(openUntil, ...event.calls.map(({ id }) => results.get(id) ?? 0));
    return isCut ? [at] : [];
  });
}

/** Where the kept part starts. Undefined when too little lies before it to be worth a summary. */
function chooseCut(history: readonly ChatEvent[], from: number, room: ContextRoom, space: number): number | undefined {
  const size = (events: readonly ChatEvent[]): number =>
    room.measure(events.filter(({ type }) => type !== 'context.compacted'));
  const scale = Math.min(space, size(history.slice(from)));
  const points = cutPoints(history, from);
  let cut = history.length;
  let kept = 0;
  for (const point of points.toReversed()) {
    kept += size(history.slice(point, cut));
    if (kept > scale * KEPT_SHARE) break;
    cut = point;
  }
  // The latest exchange stays even if it is long, provided that it can be trimmed.
  const last = points.at(-1) ?? from;
  if (cut === history.length && size(cutEvents(history.slice(last), 0, STUB, 0)) <= space * KEPT_SHARE) cut = last;
  return cut > from && size(history.slice(from, cut)) >= scale * WORTHWHILE_SHARE ? cut : undefined;
}

async function writeNotes(
  ask: AskAside,
  transcript: (tokens: number) => string,
  space: number,
): Promise<{ notes?: string; usage: Usage }> {
  for (let tries = 1, tokens = space; ; tries++) {
    const prompt = summaryPrompt(transcript(tokens));
    try {
      const { text, usage } = await ask({ prompt, outputCap: Math.min(SUMMARY_OUTPUT_CAP, Math.ceil(space / 4)) });
      return { notes: text.trim() || undefined, usage };
    } catch (error) {
      if (!(error instanceof RequestError) || OUTAGES.has(error.failure.code)) throw error;
      if (error.failure.code !== 'modelContextTooLong' || tries === MOST_TRIES) {
        return { usage: NO_USAGE };
      }
      tokens = estimateTokens(prompt) / 2;
    }
  }
}

/** Replaces the older part of the chat by a summary. Answers whether there was such a part. */
export async function compact(turn: Turn, room: ContextRoom, space: number, ask: AskAside): Promise<boolean> {
  // A copy, since the log may grow while the model writes.
  const history = [...turn.history()];
  const earlier = latestCompaction(history);
  const from = earlier?.keptFrom ?? 0;
  const keptFrom = chooseCut(history, from, room, space);
  if (keptFrom === undefined) return false;

  const transcript = (tokens: number): string => transcribe(earlier?.summary, history.slice(from, keptFrom), tokens);
  const { notes, usage } = await writeNotes(ask, transcript, space);
  turn.signal.throwIfAborted();
  if (!notes) turn.record({ type: 'note', failure: { code: 'modelSummaryFailed' } });

  const longest = Math.min(LONGEST_NOTES, space * NOTES_SHARE);
  const account = notes ? cutToTokens(notes, longest) : transcript(longest);
  const summary = composeSummary(history.slice(0, keptFrom), account, turn.essentials(), space);
  const event = { type: 'context.compacted', summary, keptFrom, usage } as const;
  turn.record({ ...event, context: room.use(room.overhead() + room.measure([...history, event])) });
  return true;
}
