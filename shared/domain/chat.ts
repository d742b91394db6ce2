import type { Answer, AskReason, Mode, Rule } from './approval.ts';
import type { Attempt, TaskReport } from './autofix.ts';
import type { ChangeSet } from './changes.ts';
import type { Failure } from './failure.ts';

export interface Usage {
  /** Cached tokens included. */
  inputTokens: number;
  outputTokens: number;
  requests: number;
}

export const NO_USAGE: Usage = { inputTokens: 0, outputTokens: 0, requests: 0 };

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    inputTokens: a.inputTokens + b.inputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    requests: a.requests + b.requests,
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
  | { kind: 'completion'; result: string; blocked: boolean };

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

export interface AssistantReply {
  type: 'assistant';
  text: string;
  reasoning: string;
  calls: ToolCall[];
  /** `provider/name`. */
  model: string;
  usage: Usage;
  /** What only the engine that wrote it understands, such as the signatures of its reasoning. */
  engineData?: unknown;
}

/** A chat is a log of these. The feed and the model's context are both derived from it. */
export type ChatEvent =
  /** Opens a turn. `turnId` is also the id of the turn's change set. With no text, it retries a failed turn. */
  | { type: 'user'; turnId: string; text: string; from: 'user' | 'autofix'; seen?: SeenFiles }
  | AssistantReply
  /** `rules` is what "Auto-approve" would save. With none, it is not offered. A yes holds for `actionId` alone. */
  | {
      type: 'approval.requested';
      callId: string;
      actionId: string;
      reason: AskReason;
      rules: Rule[];
      preview?: ToolCard;
    }
  | { type: 'approval.answered'; callId: string; answer: Answer; reason?: string }
  | { type: 'tool.started'; callId: string }
  | { type: 'tool.finished'; callId: string; status: ToolStatus; output: string; card?: ToolCard; seen?: SeenFiles }
  | { type: 'turn.ended'; ending: TurnEnding; changes: ChangeSet }
  /** These files changed while a command ran, so they may be the user's saves. They stay until the answer. */
  | { type: 'undo.requested'; requestId: string; undone: string[]; paths: string[] }
  | { type: 'undo.answered'; requestId: string; undo: boolean }
  /** The change sets in `undone` went back, by the writes in `changes`. In `conflicts` the user's text won. */
  | { type: 'undo.done'; undone: string[]; changes: ChangeSet; conflicts: string[] }
  | { type: 'attempt.judged'; build: string; attempt: Attempt }
  | { type: 'task.ended'; report: TaskReport };

export interface ChatEntry {
  /** Counts from 0 within the chat. */
  index: number;
  at: number;
  event: ChatEvent;
}

/** What is streaming now and is not in the log yet. It empties whenever an entry is appended. */
export interface ChatDraft {
  text: string;
  reasoning: string;
  /** Terminal output, colours included, of the command that is running. */
  output: string;
}

export const EMPTY_DRAFT: ChatDraft = { text: '', reasoning: '', output: '' };

export type ChatActivity =
  | { kind: 'idle' }
  | { kind: 'working'; since: number }
  | { kind: 'retrying'; at: number; failure: Failure }
  /** Another chat or an autofix task holds the project's write lease. */
  | { kind: 'waitingForLease' }
  | { kind: 'waitingForAnswer' };

export interface QueuedMessage {
  id: string;
  text: string;
}

export interface ChatSummary {
  id: string;
  /** The start of the first message, or for an autofix chat the name of its build. Empty until then. */
  title: string;
  origin: 'user' | 'autofix';
  mode: Mode;
  updatedAt: number;
  usage: Usage;
  activity: ChatActivity;
  queue: QueuedMessage[];
}
