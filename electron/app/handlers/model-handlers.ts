import { isModelFailure } from '#shared/domain/failure.ts';
import type { HandlerContext, Handlers } from './handlers.ts';

/** A task that ended for want of a model deserves another try once the model has changed. */
export async function modelChanged(app: HandlerContext): Promise<void> {
  await app.announceSettings();
  for (const { autofix } of app.projects.all) autofix.retry(({ reason }) => isModelFailure(reason));
}

export const modelHandlers: Handlers<'model'> = {
  'model.setKey': async ({ choice, key }, app) => {
    await app.models.setKey(choice, key);
    await modelChanged(app);
  },
  'model.test': async ({ choice, key }, { models, host }) => {
    const { testModel } = await import('../../engines/native/test-model.ts');
    await testModel(await models.resolveChoice(choice, key), { fetch: host.fetch });
  },
  'model.list': async ({ server, key }, { models, host }) => {
    const { listModels } = await import('../../settings/model-list.ts');
    return (await listModels(await models.resolveChoice({ ...server, name: '' }, key), { fetch: host.fetch })).models;
  },
  'model.discover': async (_params, { env, models, host }) => {
    const { discoverModels } = await import('../../settings/discovery.ts');
    return discoverModels({ env, models, fetch: host.fetch });
  },
};
