import path from 'node:path';
import { isAgent } from '#shared/domain/models.ts';
import type { ChatExtension, ChatServices } from '../chat/services.ts';
import { ImageStore } from '../platform/images.ts';
import { modelEngine } from './features/models.ts';
import type { Project } from './project.ts';

export function createChatServices(project: Project, extensions: () => readonly ChatExtension[]): ChatServices {
  const { app, folder, env, workspace, trust, setup } = project;
  return {
    workspace,
    images: new ImageStore(path.join(folder, 'images')),
    extensions,
    env,
    outputFolder: path.join(folder, 'output'),
    attended: app.host.attended,
    engine: (named) => {
      const choice = named ?? app.agent() ?? undefined;
      return choice && isAgent(choice) ? project.agents.engine(choice) : modelEngine(app, choice);
    },
    cheatsIn: async (changeSet) =>
      (await import('../cheats/change-sets.ts')).findCheatsInChangeSets(workspace, [changeSet]),
    rules: () => trust.rules,
    saveRules: (saved) => {
      trust.addRules(saved);
      project.changed.emit();
    },
    buildCommands: async () => {
      await setup.loaded;
      return setup.config.builds.filter((build) => trust.isConfirmed('build', build));
    },
    mask: (text) => app.models.mask(text),
  };
}
