import path from 'node:path';
import { VersionStore } from '../../rigor/review/version-store.ts';
import { Rigor } from '../../rigor/rigor.ts';
import type { Project } from '../project.ts';
import type { Feature } from './feature.ts';

export class RigorFeature extends Rigor implements Feature {
  readonly versions: VersionStore;

  constructor({ app, chats, chatServices, jobs, folder }: Project) {
    const versions = new VersionStore(path.join(folder, 'reviewed'));
    super({
      chats,
      chatServices,
      builds: jobs.builds,
      versions,
      installFolder: path.join(folder, 'installed'),
      settings: () => app.global.settings,
      fetch: app.host.fetch ?? fetch,
    });
    this.versions = versions;
  }
}
