import { listFolders } from '../folders.ts';
import { sampleProject } from '../sample-project.ts';
import type { Handlers } from './handlers.ts';
import { modelChanged } from './model-handlers.ts';

export const appHandlers: Handlers<'app' | 'folder' | 'settings'> = {
  'app.snapshot': (_, app) => app.snapshot(),
  'app.openLink': ({ url }, { host }) => host.openLink?.(url),

  'folder.pick': async (_, { host }) => ({ path: (await host.pickFolder?.()) ?? null }),
  'folder.list': ({ path }) => listFolders(path),
  'folder.sample': async (_, app) => ({ path: await sampleProject(await app.commandEnvironment()) }),

  'settings.update': async (patch, app) => {
    app.global.updateSettings(patch);
    const choosesEngine = Object.keys(patch).some((key) => /^(model|agent|autofixModel)$/.test(key));
    await (choosesEngine ? modelChanged(app) : app.announceSettings());
    for (const { autofix } of app.projects.all) autofix.review();
  },
};
