import type { Mode, Rule } from '#shared/domain/approval.ts';
import type { Failure } from '#shared/domain/failure.ts';
import type { Engine } from '../engines/engine.ts';
import type { Tool } from '../tools/tool.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** What the app hands down to a project's chats. */
export interface ChatServices {
  workspace: Workspace;
  tools: readonly Tool[];
  /** The environment of commands. */
  env: Record<string, string>;
  /** Where the whole output of commands is kept. */
  outputFolder: string;
  /** Whether anyone can answer a card. */
  attended: boolean;
  /** Rejects with a failure when no model can be used. */
  engine(): Promise<Engine>;
  rules(): readonly Rule[];
  saveRules(rules: readonly Rule[]): void;
  buildCommands(): Promise<{ command: string; cwd: string }[]>;
  /** Hides known keys in text that is about to be logged or sent to a model. */
  mask(text: string): string;
}

/** An autofix task, which runs its turns in a chat on terms of its own. It holds the write lease throughout. */
export interface Supervisor {
  mode: Mode;
  limitReached(): Failure | undefined;
  /** The user pressed Stop. */
  cancel(): void;
}
