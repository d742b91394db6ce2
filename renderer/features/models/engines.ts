import type { AgentPreset } from '#shared/domain/agents.ts';
import {
  type EngineChoice,
  isAgent,
  type ListedModel,
  MOST_RECENT_ENGINES,
  type ModelChoice,
  type ModelServer,
} from '#shared/domain/models.ts';
import type { Settings } from '#shared/domain/settings.ts';
import type { Snapshot } from '#shared/ipc/snapshot.ts';
import { call, useEngine, useSnapshot } from '../../connection/engine.ts';

/** The same for two choices of one engine, whatever they say of its window. */
export function engineKey(choice: EngineChoice): string {
  if (isAgent(choice)) return `${choice.agent} ${choice.agent === 'preset' ? choice.name : choice.command}`;
  return `${choice.provider} ${choice.baseUrl ?? ''} ${choice.name}`;
}

export function engineName(choice: EngineChoice, presets: AgentPreset[] = []): string {
  if (!isAgent(choice)) return choice.name;
  if (choice.agent !== 'preset') return choice.command;
  return presets.find(({ name }) => name === choice.name)?.title ?? choice.name;
}

export function choiceAt({ provider, baseUrl }: ModelServer, model: ListedModel): ModelChoice {
  return { provider, baseUrl, ...model };
}

export function distinctEngines(choices: (EngineChoice | null | undefined)[]): EngineChoice[] {
  const given = choices.flatMap((choice) => choice ?? []);
  return given.filter((choice, at) => given.findIndex((other) => engineKey(other) === engineKey(choice)) === at);
}

/** A model named by a flag or the environment outranks an agent in the settings. */
function engineInForce({ model, settings }: Snapshot): EngineChoice | null {
  return (model.source === 'settings' && settings.agent) || model.choice;
}

export function useEngineInForce(): EngineChoice | null {
  return useSnapshot(engineInForce);
}

/** Whether a chat with no engine of its own can take a turn, as far as can be told without trying. */
export function useHasEngine(): boolean {
  return useSnapshot((snapshot) => {
    const choice = engineInForce(snapshot);
    return choice !== null && (isAgent(choice) || !snapshot.model.failure);
  });
}

/** The change of settings that keeps a choice, and the model that it may replace, in the picker. */
function remembering(choice: EngineChoice): Pick<Settings, 'recentEngines'> {
  const { recentEngines = [], model } = useEngine.getState().snapshot?.settings ?? {};
  return { recentEngines: distinctEngines([choice, ...recentEngines, model]).slice(0, MOST_RECENT_ENGINES) };
}

export function makeDefault(choice: EngineChoice): Promise<void> {
  const chosen = isAgent(choice) ? { agent: choice } : { model: choice, agent: null };
  return call('settings.update', { ...chosen, ...remembering(choice) });
}
