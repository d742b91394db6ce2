import type { Failure } from '#shared/domain/failure.ts';
import type { GitView } from '#shared/domain/git.ts';
import type { EngineChoice } from '#shared/domain/models.ts';
import type { Builds } from '../builds/builds.ts';
import type { BuildDefinition } from '../builds/config/definitions.ts';
import type { Chats } from '../chat/chats.ts';
import type { ChatServices } from '../chat/services.ts';
import type { GlobalStore } from '../settings/global-store.ts';
import type { SafetyGit } from './safety-commits.ts';
import type { TaskStore } from './task-store.ts';

/** What the app hands down to a project's autofix. */
export interface AutofixServices
  extends Pick<ChatServices, 'workspace' | 'env' | 'outputFolder' | 'attended' | 'engine' | 'mask'> {
  builds: Builds;
  chats: Chats;
  tasks: TaskStore;
  global: Pick<GlobalStore, 'settings' | 'autofixTokensToday' | 'addAutofixTokens'>;
  /** Brings the workspace and the configuration up to date. Resolves to whether the configuration could be read. */
  sync(): Promise<boolean>;
  /** Whether the project is trusted, and its files are followed. */
  isWatched(): boolean;
  /** The autofix model. Undefined: the chat's own, or else the one in force. */
  engineChoice(): Promise<EngineChoice | undefined>;
  /** Whether that is an external agent, which can write files by itself. */
  isAgent(choice: EngineChoice | undefined): boolean;
  safetyGit: SafetyGit;
  isConfirmed(build: BuildDefinition): boolean;
  git: () => GitView | null;
  refreshGit(): Promise<void>;
  /** Why the configuration in force is not the one on disk. */
  configFailure(): Failure | undefined;
}
