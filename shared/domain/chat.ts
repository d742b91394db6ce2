import type { Answer, AskReason, Mode, Rule } from './approval.ts';
import type { AutofixEvent, Cheat, Outcome } from './autofix.ts';
import type { Card, CardAnswer } from './cards.ts';
import type { ChangeSet } from './changes.ts';
import type { Failure } from './failure.ts';
import type { ImageRef } from './images.ts';
import type { EngineChoice } from './models.ts';
import type { PlanEvent, PlanSummary } from './plan.ts';
import type { RigorEvent, RigorLevel } from './rigor.ts';

export interface Usage {
  /** Cached tokens included. */
  inputTokens: number;
  outputTokens: number;
  requests: number;
  /** Of `inputTokens`, those read from the provider's cache. */
  cachedTokens?: number;
  /** In US dollars, of the requests whose price is known. */
  cost?: number;
}

export const NO_USAGE: Usage = { inputTokens: 0, outputTokens: 0, requests: 0 };

export function addUsage(a: Usage, b: Usage): Usage {
  const known = (key: 'cachedTokens' | 'cost'): Partial<Usage> =>
    (a[key] ?? b[key]) === undefined ? {} : { [key]: (a[key] ?? 0) + (b[key] ?? 0) };
  return {
    inputTokens: a.inputTokens + b.inputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    requests: a.requests + b.requests,
    ...known('cachedTokens'),
    ...known('cost'),
  };
}

export interface ToolCall {
  /** Unique within the chat. */
  id: string;
  name: string;
  /** As the model sent it: not yet validated. */
  input: unknown;
  /** Set when the call arrived broken. It is never run, and this is what the model is told. */
  malformed?: string;
}

/** What a tool's card shows, apart from the text that the model gets. */
export type ToolCard =
  /** `patch` is the hunks of a unified diff, from the first `@@` on. */
  | { kind: 'edit'; path: string; patch: string; linesAdded: number; linesRemoved: number }
  | { kind: 'command'; exitCode: number | null; durationMs: number }
  | { kind: 'completion'; result: string; blocked: boolean }
  | { kind: 'page'; url: string; title?: string };

export type ToolStatus = 'ok' | 'error' | 'rejected' | 'refused' | 'interrupted';

/** Content hashes of the files that the model has been shown, by absolute path. */
export type SeenFiles = Record<string, string>;

export type TurnEnding =
  | { kind: 'replied' }
  | { kind: 'completed'; result: string }
  | { kind: 'blocked'; result: string }
  | { kind: 'stopped' }
  | { kind: 'limit'; failure: Failure }
  | { kind: 'failed'; failure: Failure };

/** In tokens. */
export interface ContextUse {
  used: number;
  window?: number;
}

/** From here on the model gets `summary` in place of all before the entry `keptFrom`. */
export interface Compaction {
  type: 'context.compacted';
  summary: string;
  keptFrom: number;
  usage: Usage;
  context?: ContextUse;
}

export interface AssistantReply {
  type: 'assistant';
  text: string;
  reasoning: string;
  calls: ToolCall[];
  /** `provider/name`, or `agent/name`. */
  model: string;
  usage: Usage;
  /** How full the context was with this reply in it. */
  context?: ContextUse;
  /** What only the engine that wrote it understands, such as the signatures of its reasoning. */
  engineData?: unknown;
}

/** A chat is a log of these. The feed and the model's context are both derived from it. */
export type ChatEvent =
  /** Opens a turn. `turnId` is also the id of the turn's change set. With no text, it retries a failed turn. */
  | {
      type: 'user';
      turnId: string;
      text: string;
      /** `agent`: the task of a subtask or a review. */
      from: 'user' | 'autofix' | 'agent';
      /** The text of the files that it mentions. The model gets it after `text`, and the feed does not show it. */
      attached?: string;
      images?: ImageRef[];
      seen?: SeenFiles;
    }
  | AssistantReply
  | Compaction
  /** `rules` is what "Auto-approve" would save. With none, it is not offered. A yes holds for `actionId` alone. */
  | {
      type: 'approval.requested';
      callId: string;
      actionId: string;
      reason: AskReason;
      rules: Rule[];
      preview?: ToolCard;
      /** An external agent waits for it, so it ends with that process. */
      expires?: boolean;
    }
  | { type: 'approval.answered'; callId: string; answer: Answer; reason?: string }
  | { type: 'card.opened'; callId: string; card: Card; expires?: boolean }
  /** `usage` is that of a subtask. */
  | { type: 'card.answered'; callId: string; answer: CardAnswer; usage?: Usage }
  | { type: 'tool.started'; callId: string }
  | {
      type: 'tool.finished';
      callId: string;
      status: ToolStatus;
      output: string;
      card?: ToolCard;
      images?: ImageRef[];
      seen?: SeenFiles;
    }
  /** `cheats` are the ways in which the turn's changes silence a check. Nothing is undone for them. */
  | { type: 'turn.ended'; ending: TurnEnding; changes: ChangeSet; cheats?: Cheat[] }
  /** These files changed while that was forbidden. An `undo.done` or an `undo.requested` follows. */
  | { type: 'writes.forbidden'; paths: string[] }
  /** These files changed while a command ran, so they may be the user's saves. They stay until the answer. */
  | { type: 'undo.requested'; requestId: string; undone: string[]; paths: string[] }
  | { type: 'undo.answered'; requestId: string; undo: boolean }
  /** The change sets in `undone` went back, by the writes in `changes`. In `conflicts` the user's text won. */
  | { type: 'undo.done'; undone: string[]; changes: ChangeSet; conflicts: string[] }
  /** News for the user alone, such as a model that cannot see the images. */
  | { type: 'note'; failure: Failure }
  | PlanEvent
  | RigorEvent
  | AutofixEvent;

export interface ChatEntry {
  /** Counts from 0 within the chat. */
  index: number;
  at: number;
  event: ChatEvent;
}

/** What is streaming now and is not in the log yet. */
export interface ChatDraft {
  text: string;
  reasoning: string;
  /** Terminal output, colours included, of the command that is running. */
  output: string;
}

export const EMPTY_DRAFT: ChatDraft = { text: '', reasoning: '', output: '' };

/** An entry takes the place of the draft, unless it is the user's edit of a document in the middle of a reply. */
export function keepsDraft(event: ChatEvent): boolean {
  return event.type === 'plan.written' && event.by === 'user';
}

export type ChatActivity =
  | { kind: 'idle' }
  | { kind: 'working'; since: number }
  | { kind: 'retrying'; at: number; failure: Failure }
  /** Another chat or an autofix task holds the project's write lease. */
  | { kind: 'waitingForLease' }
  | { kind: 'waitingForSubtask'; chatId: string }
  | { kind: 'waitingForAnswer' };

export interface QueuedMessage {
  id: string;
  text: string;
  attached?: string;
  images?: ImageRef[];
  /** The files whose source the message quotes. */
  seen?: SeenFiles;
}

export interface ChatSummary {
  id: string;
  /** The start of the first message, or for an autofix chat the name of its build. Empty until then. */
  title: string;
  origin: 'user' | 'autofix' | 'promptBuild' | 'subtask' | 'critic';
  /** The chat whose subtask or review this is. */
  parentId?: string;
  mode: Mode;
  /** Absent: off. */
  rigor?: RigorLevel;
  /** The name of the skill that was picked for it. */
  skill?: string;
  /** Absent: the model or agent in force. */
  engine?: EngineChoice;
  context?: ContextUse;
  plan?: PlanSummary;
  /** Of the latest autofix task in it. */
  outcome?: Outcome;
  updatedAt: number;
  usage: Usage;
  activity: ChatActivity;
  queue: QueuedMessage[];
}
