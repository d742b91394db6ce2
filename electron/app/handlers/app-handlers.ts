import { isModelFailure } from '#shared/domain/failure.ts';
import { listFolders } from '../folders.ts';
import type { HandlerContext, Handlers } from './handlers.ts';

/** A task that ended for want of a model deserves another try once the model has changed. */
async function modelChanged(app: HandlerContext): Promise<void> {
  await app.announceSettings();
  for (const { autofix } of app.projects.all) autofix.retry(({ reason }) => isModelFailure(reason));
}

export const appHandlers: Handlers<'app' | 'folder' | 'settings' | 'model'> = {
  'app.snapshot': (_, app) => app.snapshot(),
  'app.openLink': ({ url }, { host }) => host.openLink?.(url),

  'folder.pick': async (_, { host }) => ({ path: (await host.pickFolder?.()) ?? null }),
  'folder.list': ({ path }) => listFolders(path),

  'settings.update': async (patch, app) => {
    app.global.updateSettings(patch);
    await (patch.model === undefined ? app.announceSettings() : modelChanged(app));
    for (const { autofix } of app.projects.all) autofix.review();
  },
  'model.setKey': async ({ choice, key }, app) => {
    await app.models.setKey(choice, key);
    await modelChanged(app);
  },
  'model.test': async ({ choice, key }, { models, host }) => {
    const { testModel } = await import('../../engines/native/test-model.ts');
    await testModel(await models.resolveChoice(choice, key), { fetch: host.fetch });
  },
};
