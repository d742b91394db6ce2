import { toFailure } from '#shared/domain/failure.ts';
import type { ResolvedModel } from '../../settings/models.ts';
import type { Engine, TurnStop } from '../engine.ts';
import { ModelClient } from './model-client.ts';
import { ModelTurn } from './model-turn.ts';
import { findListing } from './prices.ts';

/** Takes turns with a model behind a provider's API. */
export function createNativeEngine(model: ResolvedModel, options: { fetch?: typeof fetch }): Engine {
  const client = new ModelClient(model, options.fetch);
  return {
    async takeTurn(turn): Promise<TurnStop> {
      try {
        const asker = new ModelTurn(turn, model.choice, client, await findListing(model.choice));
        for (;;) {
          const stop = (await turn.runOpenCalls()) ?? (await asker.ask());
          if (stop) return stop;
        }
      } catch (error) {
        return turn.signal.aborted ? { kind: 'stopped' } : { kind: 'failed', failure: toFailure(error) };
      }
    },
  };
}
