import type { AssistantReply, ChatEvent, TurnEnding } from '#shared/domain/chat.ts';
import type { Failure } from '#shared/domain/failure.ts';
import type { ToolSpec } from '../tools/tool.ts';

/** A card is open. The engine returns at once, and is given the same turn again when the answer is in the log. */
export interface Paused {
  kind: 'paused';
}

export type TurnStop = TurnEnding | Paused;

/** One turn of a chat, as an engine sees it. The log is the only state, so a turn can be taken up at any point. */
export interface Turn {
  readonly signal: AbortSignal;
  readonly instructions: string;
  readonly tools: readonly ToolSpec[];
  /** The whole chat so far. */
  history(): readonly ChatEvent[];
  /**
   * Takes each call that has no result yet through the gate, and logs its result. Answers with a stop when a call
   * ends the turn or waits for the user.
   */
  runOpenCalls(): Promise<TurnStop | undefined>;
  /** Asked before every request. */
  limitReached(): Failure | undefined;
  stream(part: 'text' | 'reasoning', text: string): void;
  /** Drops what was streamed, and shows a countdown to the time `at`. */
  retrying(failure: Failure, at: number): void;
  record(reply: AssistantReply): void;
}

/** What takes a turn: a model behind an API, or an external agent. */
export interface Engine {
  /** A stop and a failure are endings, never rejections. */
  takeTurn(turn: Turn): Promise<TurnStop>;
}
