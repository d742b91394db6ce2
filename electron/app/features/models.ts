import type { ModelChoice } from '#shared/domain/models.ts';
import type { Engine } from '../../engines/engine.ts';
import type { AppServices } from '../app-services.ts';

/** By default the model in force. Rejects with a failure when it cannot be used. */
export async function modelEngine({ models, host }: AppServices, choice?: ModelChoice, key?: string): Promise<Engine> {
  const resolved = await (choice ? models.resolveChoice(choice, key) : models.resolve());
  const { createNativeEngine } = await import('../../engines/native/native-engine.ts');
  return createNativeEngine(resolved, { fetch: host.fetch });
}
