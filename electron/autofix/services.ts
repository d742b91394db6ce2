import type { Failure } from '#shared/domain/failure.ts';
import type { GitView } from '#shared/domain/git.ts';
import type { Builds } from '../builds/builds.ts';
import type { BuildDefinition } from '../builds/config/definitions.ts';
import type { Chats } from '../chat/chats.ts';
import type { ChatServices } from '../chat/services.ts';
import type { GlobalStore } from '../settings/global-store.ts';
import type { TaskStore } from './task-store.ts';

/** What the app hands down to a project's autofix. */
export interface AutofixServices
  extends Pick<ChatServices, 'workspace' | 'env' | 'outputFolder' | 'attended' | 'engine'> {
  builds: Builds;
  chats: Chats;
  tasks: TaskStore;
  global: Pick<GlobalStore, 'settings' | 'autofixTokensToday' | 'addAutofixTokens'>;
  /** Brings the workspace and the configuration up to date. Resolves to whether the configuration could be read. */
  sync(): Promise<boolean>;
  isConfirmed(build: BuildDefinition): boolean;
  git(): GitView | null;
  refreshGit(): Promise<void>;
  /** Why the configuration in force is not the one on disk. */
  configFailure(): Failure | undefined;
}
