import type { Settings } from '#shared/domain/settings.ts';
import type { Builds } from '../builds/builds.ts';
import type { Chats } from '../chat/chats.ts';
import type { ChatServices } from '../chat/services.ts';
import type { VersionStore } from './review/version-store.ts';

/** What the app hands down to rigor. */
export interface RigorServices {
  chats: Chats;
  chatServices: ChatServices;
  builds: Builds;
  versions: VersionStore;
  /** Holds a folder for each chat, with all that its task has downloaded. */
  installFolder: string;
  settings(): Pick<Settings, 'criticModel' | 'rigorSources' | 'rigorReviews' | 'reviewSeconds'>;
  fetch: typeof fetch;
}
