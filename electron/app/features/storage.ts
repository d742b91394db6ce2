import path from 'node:path';
import type { DatabaseSync } from 'node:sqlite';
import { openCheckpoints } from '../../checkpoints/open-checkpoints.ts';
import { Ledger } from '../../workspace/ledger.ts';
import { Workspace } from '../../workspace/workspace.ts';
import type { Project } from '../project.ts';

/** A project's checkpoints, and the workspace on top of them. */
export class Storage {
  readonly workspace: Workspace;
  readonly dispose: () => Promise<void>;

  constructor(project: Project, db: DatabaseSync) {
    const { root, folder, app } = project;
    const storeFolder = path.join(folder, 'checkpoints');
    const checkpoints = openCheckpoints({ root, storeFolder, dataFolder: app.dataFolder });
    this.workspace = new Workspace({
      root,
      ledger: new Ledger(db),
      checkpoints,
      attribute: (sighting) => project.jobs.attribute(sighting),
    });
    this.dispose = () => checkpoints.dispose();
  }

  /** For a new holder, before the chats and autofix recover. */
  open(): Promise<void> {
    return Promise.resolve();
  }
}
