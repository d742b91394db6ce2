import type { z } from 'zod';
import type { Card, CardAnswer } from '#shared/domain/cards.ts';
import type { SeenFiles, ToolCard, TurnEnding } from '#shared/domain/chat.ts';
import type { Action } from '../permissions/action.ts';

export interface CommandRequest {
  command: string;
  cwd: string;
  timeoutMs: number;
  /** Ends this command alone. */
  signal?: AbortSignal;
  /** Gets the terminal's output as it comes, colours included. */
  onOutput?: (data: string) => void;
}

export interface CommandResult {
  /** Null when a signal, a stop or the timeout ended it. */
  exitCode: number | null;
  timedOut: boolean;
  durationMs: number;
  /** Plain text. A very long output has lost its middle, and says where the whole is kept. */
  output: string;
}

/** All that a tool may touch. Paths are absolute, with links resolved. */
export interface ToolContext {
  readonly root: string;
  readonly signal: AbortSignal;
  /** The content hash that the model takes the file to have, if there is one. */
  seenHash(path: string): string | undefined;
  /** Checkpoints, then writes atomically. Rejects unless the file still has `expectedHash` (null: it is absent). */
  writeFile(path: string, content: Uint8Array, expectedHash: string | null): Promise<void>;
  /** Runs in a PTY that the user can watch. A tool that declares a command runs between two checkpoints. */
  runCommand(request: CommandRequest): Promise<CommandResult>;
  /** For a tool that declares no write, yet needs the files to stay as they are. Edits and commands have it already. */
  takeLease(): Promise<void>;
  /** Whether the gate lets this through with no question, for what only turns up during a call, such as a redirect. */
  allows(action: Action): Promise<boolean>;
  /** The text as a model is shown it, with known keys hidden. */
  mask?(text: string): string;
}

export interface ToolResult {
  /** For the model. The caller masks keys in it, and cuts its middle if it is too long. */
  output: string;
  /** The tool ran, but what it ran failed. */
  failed?: boolean;
  card?: ToolCard;
  /** PNG, JPEG, GIF or WebP, each within `MAX_IMAGE_BYTES`. */
  images?: Uint8Array[];
  seen?: SeenFiles;
  endsTurn?: TurnEnding;
}

/** A mistake of the model's, worded so that it can correct its call. */
export class ToolError extends Error {}

/** What a model is told of a tool. */
export interface ToolSpec<Input = unknown> {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  /** Turns parameters that `input` has refused, if they are in a form that models are known to use, into its own. */
  adapt?: (given: object) => object;
  /** Shown to the model in place of `input`'s own, for a tool whose schema comes from elsewhere. */
  jsonSchema?: Record<string, unknown>;
}

/** No tool checks a mode: it declares its action, and `run` is called only if the gate lets that through. */
export interface Tool<Input = unknown> extends ToolSpec<Input> {
  /** The model is not told of it, yet a call to it is still answered. */
  unlisted?: boolean;
  action(input: Input, context: ToolContext): Promise<Action>;
  /** What the approval card shows. It changes nothing. */
  preview?(input: Input, context: ToolContext): Promise<ToolCard>;
  /** The card that the call waits for, if any. The turn pauses, perhaps over a restart, so keep nothing in memory. */
  ask?(input: Input, context: ToolContext): Promise<Card | undefined>;
  /** `answer` is absent when there was no card, or nobody to ask. */
  run(input: Input, context: ToolContext, answer?: CardAnswer): Promise<ToolResult>;
}
