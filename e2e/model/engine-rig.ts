import { onTestFinished } from 'vitest';
import type { Provider } from '#shared/domain/models.ts';
import type { TurnStop } from '../../electron/engines/engine.ts';
import { createNativeEngine } from '../../electron/engines/native/native-engine.ts';
import type { ResolvedModel } from '../../electron/settings/models.ts';
import { MemoryTurn } from './memory-turn.ts';
import { type Script, type ScriptedModel, startScriptedModel } from './scripted-model.ts';

export interface EngineRig {
  server: ScriptedModel;
  model: ResolvedModel;
  turn: MemoryTurn;
  /** Takes the turn with the rig's model, or with another. */
  run: (model?: ResolvedModel) => Promise<TurnStop>;
}

/** For Vitest: the native engine on a scripted server that closes when the test ends. */
export async function engineRig(provider: Provider, script: Script, turn = new MemoryTurn()): Promise<EngineRig> {
  const server = await startScriptedModel(script);
  onTestFinished(() => server.close());
  const model = { choice: { provider, name: 'scripted', baseUrl: server.baseUrl }, apiKey: server.apiKey };
  return { server, model, turn, run: (other: ResolvedModel = model) => createNativeEngine(other, {}).takeTurn(turn) };
}
