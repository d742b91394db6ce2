import type { Mode, Rule } from '#shared/domain/approval.ts';
import type { Cheat } from '#shared/domain/autofix.ts';
import type { TurnEnding } from '#shared/domain/chat.ts';
import type { Failure } from '#shared/domain/failure.ts';
import type { EngineChoice } from '#shared/domain/models.ts';
import type { Engine } from '../engines/engine.ts';
import type { Action } from '../permissions/action.ts';
import type { ImageStore } from '../platform/images.ts';
import type { Tool } from '../tools/tool.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { ChatLog } from './chat-log.ts';

/** What the app hands down to a project's chats. */
export interface ChatServices {
  workspace: Workspace;
  images: ImageStore;
  extensions(): readonly ChatExtension[];
  /** The environment of commands. */
  env: Record<string, string>;
  /** Where the whole output of commands is kept. */
  outputFolder: string;
  /** Whether anyone can answer a card. */
  attended: boolean;
  /** By default the one in force. Rejects with a failure when it cannot be used. */
  engine(choice?: EngineChoice): Promise<Engine>;
  cheatsIn(changeSet: string): Promise<Cheat[]>;
  rules(): readonly Rule[];
  saveRules(rules: readonly Rule[]): void;
  buildCommands(): Promise<{ command: string; cwd: string }[]>;
  /** Hides known keys in text that is about to be logged or sent to a model. */
  mask: (text: string) => string;
}

/**
 * Runs turns in a chat on terms of its own: an autofix task, a prompt build, a review. It holds the write lease
 * throughout, or runs within a turn that does.
 */
export interface Supervisor {
  mode: Mode;
  engine?: EngineChoice;
  /** In place of the chat's usual ones. */
  tools?: readonly Tool[];
  instructions?: string;
  /** Why no file may change, worded for the model. */
  writeBan?: string;
  limitReached(): Failure | undefined;
  /** The user pressed Stop. */
  cancel(): void;
}

/** A chat, as an extension sees it. */
export interface ChatScope {
  readonly id: string;
  readonly log: ChatLog;
  /** The mode in force: the supervisor's, or the chat's own as far as its parent's allows. */
  readonly mode: Mode;
  /** Whether anyone can answer its cards. */
  readonly attended: boolean;
  readonly supervisor?: Supervisor;
  readonly parent?: ChatScope;
}

/** What a feature adds to the chats. `tools` and `instructions` are asked before every request, and should be stable. */
export interface ChatExtension {
  tools?(chat: ChatScope): readonly Tool[] | Promise<readonly Tool[]>;
  instructions?(chat: ChatScope): string | undefined | Promise<string | undefined>;
  /** What a compaction must keep. */
  essentials?(chat: ChatScope): string | undefined;
  /** Why no file may change now, worded for the model. Edits are refused, other writes undone, in subtasks too. */
  writeBan?(chat: ChatScope): string | undefined;
  /** Text to add to the result of a call that ran. */
  afterCall?(chat: ChatScope, action: Action): Promise<string | undefined>;
  /** Why `attempt_completion` must be refused. */
  objection?(chat: ChatScope, signal: AbortSignal): Promise<string | undefined>;
  /** Before any ending is logged, also that of a turn which a crash left open. It may give another ending. */
  turnEnding?(chat: ChatScope, ending: TurnEnding): Promise<TurnEnding | undefined>;
}
