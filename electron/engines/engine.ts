import type { Mode } from '#shared/domain/approval.ts';
import type { AssistantReply, ChatEvent, ToolCard, TurnEnding } from '#shared/domain/chat.ts';
import type { Failure } from '#shared/domain/failure.ts';
import type { ImageRef } from '#shared/domain/images.ts';
import type { Action } from '../permissions/action.ts';
import type { ToolContext, ToolSpec } from '../tools/tool.ts';

/** A card is open. The engine returns at once, and is given the same turn again when the answer is in the log. */
export interface Paused {
  kind: 'paused';
}

export type EventOf<Type extends ChatEvent['type']> = Extract<ChatEvent, { type: Type }>;

export type TurnStop = TurnEnding | Paused;

/** One turn of a chat, as an engine sees it. The log is the only state, so a turn can be taken up at any point. */
export interface Turn {
  readonly signal: AbortSignal;
  /** These two follow the chat's state, and are brought up to date whenever calls have run. */
  readonly instructions: string;
  readonly tools: readonly ToolSpec[];
  /** The whole chat so far. */
  history(): readonly ChatEvent[];
  /**
   * Takes each call that has no result yet through the gate, and logs its result. Answers with a stop when a call
   * ends the turn or waits for the user.
   */
  runOpenCalls(): Promise<TurnStop | undefined>;
  /** Asked before every request, and now and then during one. */
  limitReached(): Failure | undefined;
  stream(part: 'text' | 'reasoning', text: string): void;
  /** Drops what was streamed, and shows a countdown to the time `at`. */
  retrying(failure: Failure, at: number): void;
  /** Appends to the log, which also empties the draft. */
  record(event: AssistantReply | EventOf<'context.compacted' | 'note' | 'steps.updated'>): void;
  readImage(image: ImageRef): Promise<Uint8Array | undefined>;
  /** What a compaction must keep besides the task: the steps and the builds' open problems. */
  essentials(): string;
  /**
   * For an engine that acts by itself, once a turn. `work` runs with the write lease and between checkpoints, and what it writes
   * while that is forbidden is undone and reported.
   */
  hosting<Value>(work: (host: AgentHost) => Promise<Value>): Promise<Value>;
}

/**
 * What a chat does for an external agent. A call is first put in the log with `record`, and is then named by its id.
 * The agent's process waits, so a card is awaited here and does not pause the turn. A stop ends each wait.
 */
export interface AgentHost {
  readonly chatId: string;
  readonly env: Record<string, string>;
  readonly mode: Mode;
  /** Its writes and commands go into the turn's change set. It checks nothing: `permit` comes first. */
  readonly context: ToolContext;
  /** Asks the gate, and the user if the gate says so. Resolves to the reason for a no, which is the call's result too. */
  permit(callId: string, action: Action, preview?: ToolCard): Promise<string | undefined>;
  /** Runs a call to one of Greenloop's own tools. `ending` is set when it ends the turn. */
  runTool(callId: string): Promise<{ result: EventOf<'tool.finished'>; ending?: TurnEnding }>;
  /** For a call that the agent runs itself. Each is logged at most once, and a result is masked and cut. */
  report(event: EventOf<'tool.started' | 'tool.finished'>): void;
  /** The agent says that it wrote this file (absolute), so undoing it needs no question. */
  claim(file: string): void;
  /** Hides known keys. */
  mask(text: string): string;
}

/** What takes a turn: a model behind an API, or an external agent. */
export interface Engine {
  /** A stop and a failure are endings, never rejections. */
  takeTurn(turn: Turn): Promise<TurnStop>;
}
