import { shallow } from 'zustand/shallow';
import type { Attempt, Cheat, TaskReport } from '#shared/domain/autofix.ts';
import type { Card, CardAnswer } from '#shared/domain/cards.ts';
import type { ChangeSet } from '#shared/domain/changes.ts';
import type { ChatEntry, ChatEvent, ToolCall, ToolCard, ToolStatus, TurnEnding } from '#shared/domain/chat.ts';
import type { Failure } from '#shared/domain/failure.ts';
import type { ImageRef } from '#shared/domain/images.ts';

type EventOf<Type extends ChatEvent['type']> = Extract<ChatEvent, { type: Type }>;

export interface ToolItem {
  kind: 'tool';
  call: ToolCall;
  state: 'queued' | 'asking' | 'running' | ToolStatus;
  output: string;
  card?: ToolCard;
  images?: ImageRef[];
  /** What the user said on rejecting it. */
  reason?: string;
  /** What it waited for, apart from an approval. */
  opened?: Card;
  answer?: CardAnswer;
}

export interface UndoItem {
  kind: 'undo';
  changes: ChangeSet;
  conflicts: string[];
  /** It undid an undo, so the discarded edits came back. */
  reapplies: boolean;
  /** It has itself been undone. */
  undone: boolean;
}

type Content =
  | { kind: 'user'; text: string; from: EventOf<'user'>['from']; images?: ImageRef[] }
  | { kind: 'note'; failure: Failure }
  | { kind: 'compacted'; summary: string }
  | { kind: 'forbidden'; paths: string[] }
  | { kind: 'reply'; text: string; reasoning: string }
  | ToolItem
  | { kind: 'changes'; changes: ChangeSet; undone: boolean; cheats?: Cheat[] }
  | { kind: 'journal'; event: EventOf<'rigor.recorded'> }
  | { kind: 'ending'; ending: Extract<TurnEnding, { kind: 'stopped' | 'limit' | 'failed' }>; canRetry: boolean }
  | { kind: 'attempt'; build: string; attempt: Attempt }
  | { kind: 'task'; report: TaskReport }
  | UndoItem
  | { kind: 'undoDeclined'; paths: string[] };

/** `index` is that of the entry that brought it. */
export type FeedItem = Content & { key: string; index: number };

export type ApprovalRequest = EventOf<'approval.requested'> & { call: ToolCall };
export type UndoRequest = EventOf<'undo.requested'>;
type Waiting = ApprovalRequest | UndoRequest | EventOf<'card.opened'>;

export interface Feed {
  items: FeedItem[];
  /** The cards that wait for an answer, oldest first. */
  waiting: Waiting[];
  turnIsOpen: boolean;
  /** The user's own latest message. */
  lastTyped?: { index: number; text: string };
}

/** A change set is undone while any undo of it stands, which is while that undo is not undone in turn. */
function undoneCheck(entries: ChatEntry[]): (changeSet: string) => boolean {
  const undos = entries.flatMap(({ event }) =>
    event.type === 'undo.done' && event.changes.files.length > 0 ? [event] : [],
  );
  const isUndone = (id: string, from = 0): boolean =>
    undos.some((undo, index) => index >= from && undo.undone.includes(id) && !isUndone(undo.changes.id, index + 1));
  return isUndone;
}

/** A stage of rigor that went through has its line of the journal, which says the same. */
function isToldByJournal(item: FeedItem): boolean {
  return item.kind === 'tool' && item.state === 'ok' && /^rigor_(?!read_skill$)/.test(item.call.name);
}

/** An item that has not changed stays the same object, so that its row is not drawn again. */
function keepUnchanged(items: FeedItem[], previous: FeedItem[]): FeedItem[] {
  const known = new Map(previous.map((item) => [item.key, item]));
  return items.map((item) => {
    const before = known.get(item.key);
    return before && shallow(before, item) ? before : item;
  });
}

/** What a chat shows, from its log alone. */
export function deriveFeed(entries: ChatEntry[], previous?: Feed): Feed {
  const items: FeedItem[] = [];
  const isUndone = undoneCheck(entries);
  const openCalls = new Map<string, ToolItem>();
  const waiting = new Map<string, Waiting>();
  const listedChanges = new Set<string>();
  const discards = new Set<string>();
  let turnIsOpen = false;
  let lastTyped: Feed['lastTyped'];
  let lastEnding: { canRetry: boolean } | undefined;

  for (const { index, event } of entries) {
    const add = <Item extends Content>(content: Item, part = ''): Item => {
      const item = { ...content, index, key: `${index}${part}` };
      items.push(item);
      return item;
    };
    const addChanges = (changes: ChangeSet, cheats?: Cheat[]) => {
      if (changes.files.length === 0 || listedChanges.has(changes.id)) return;
      listedChanges.add(changes.id);
      add({ kind: 'changes', changes, cheats, undone: isUndone(changes.id) }, ':changes');
    };
    const updateCall = (callId: string, change: Partial<ToolItem>) => {
      Object.assign(openCalls.get(callId) ?? {}, change);
      waiting.delete(callId);
    };

    switch (event.type) {
      case 'user':
        turnIsOpen = true;
        if (lastEnding) lastEnding.canRetry = false;
        if (!event.text && !event.images?.length) break;
        add({ kind: 'user', text: event.text, from: event.from, images: event.images });
        if (event.from === 'user') lastTyped = { index, text: event.text };
        break;
      case 'assistant':
        if (event.text.trim() || event.reasoning.trim())
          add({ kind: 'reply', text: event.text, reasoning: event.reasoning });
        for (const call of event.calls) {
          openCalls.set(
            call.id,
            add<ToolItem>({ kind: 'tool', call, state: 'queued', output: '' }, `:call:${call.id}`),
          );
        }
        break;
      case 'approval.requested': {
        const call = openCalls.get(event.callId)?.call;
        updateCall(event.callId, { state: 'asking' });
        if (call) waiting.set(event.callId, { ...event, call });
        break;
      }
      case 'approval.answered':
        updateCall(event.callId, { state: event.answer === 'reject' ? 'rejected' : 'queued', reason: event.reason });
        break;
      case 'card.opened':
        updateCall(event.callId, { state: 'asking', opened: event.card, answer: undefined });
        if (event.card.kind !== 'subtask') waiting.set(event.callId, event);
        break;
      case 'card.answered':
        updateCall(event.callId, { state: 'running', answer: event.answer });
        break;
      case 'note':
        add({ kind: 'note', failure: event.failure });
        break;
      case 'context.compacted':
        add({ kind: 'compacted', summary: event.summary });
        break;
      case 'writes.forbidden':
        add({ kind: 'forbidden', paths: event.paths });
        break;
      case 'rigor.recorded':
        add({ kind: 'journal', event });
        break;
      case 'tool.started':
        updateCall(event.callId, { state: 'running' });
        break;
      case 'tool.finished':
        updateCall(event.callId, { state: event.status, output: event.output, card: event.card, images: event.images });
        openCalls.delete(event.callId);
        break;
      case 'turn.ended': {
        turnIsOpen = false;
        for (const callId of openCalls.keys()) updateCall(callId, { state: 'interrupted' });
        openCalls.clear();
        addChanges(event.changes, event.cheats);
        const { ending } = event;
        if (ending.kind === 'stopped' || ending.kind === 'limit' || ending.kind === 'failed') {
          lastEnding = add({ kind: 'ending', ending, canRetry: true });
        }
        break;
      }
      case 'undo.requested':
        waiting.set(event.requestId, event);
        break;
      case 'undo.answered': {
        const request = waiting.get(event.requestId);
        waiting.delete(event.requestId);
        if (!event.undo && request?.type === 'undo.requested') add({ kind: 'undoDeclined', paths: request.paths });
        break;
      }
      case 'undo.done': {
        const { changes, conflicts } = event;
        const reapplies = event.undone.some((id) => discards.has(id));
        if (!reapplies) discards.add(changes.id);
        add({ kind: 'undo', changes, conflicts, reapplies, undone: isUndone(changes.id) });
        break;
      }
      case 'attempt.judged':
        addChanges(event.attempt.changes);
        add({ kind: 'attempt', build: event.build, attempt: event.attempt });
        break;
      case 'task.ended':
        // The task's own card takes over: it retries under the builds' judgement, which a bare turn would not.
        if (lastEnding) lastEnding.canRetry = false;
        add({ kind: 'task', report: event.report });
        break;
      default:
    }
  }
  const shown = items.filter((item) => !isToldByJournal(item));
  return { items: keepUnchanged(shown, previous?.items ?? []), waiting: [...waiting.values()], turnIsOpen, lastTyped };
}
