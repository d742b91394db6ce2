import { z } from 'zod';
import { type AgentChoice, agentChoiceSchema } from './agents.ts';
import type { Failure } from './failure.ts';

export const PROVIDERS = ['anthropic', 'openai', 'google', 'openai-compatible'] as const;
export type Provider = (typeof PROVIDERS)[number];

export const modelChoiceSchema = z.object({
  provider: z.enum(PROVIDERS),
  name: z.string().trim().min(1),
  baseUrl: z.url({ protocol: /^https?$/ }).optional(),
  /** In tokens, for a model whose window is unknown, or smaller on its server than the price list says. */
  contextWindow: z.int().min(1000).max(100_000_000).optional(),
});
export type ModelChoice = z.infer<typeof modelChoiceSchema>;

/** Where models are served. */
export const modelServerSchema = modelChoiceSchema.pick({ provider: true, baseUrl: true });
export type ModelServer = z.infer<typeof modelServerSchema>;

export type ListedModel = Pick<ModelChoice, 'name' | 'contextWindow'>;

/** A place with models that needs nothing typed: a running local server, or a provider whose key is at hand. */
export interface ModelSource extends ModelServer {
  title: string;
  /** The environment variable that holds the key. With one, `models` is a suggestion and not the provider's list. */
  variable?: string;
  models: ListedModel[];
}

/** What takes a turn: a model, or an external agent. */
export const engineChoiceSchema = z.union([modelChoiceSchema, agentChoiceSchema]);
export type EngineChoice = z.infer<typeof engineChoiceSchema>;

export function isAgent(choice: EngineChoice): choice is AgentChoice {
  return 'agent' in choice;
}

export const MOST_RECENT_ENGINES = 6;

export const modelSettings = {
  model: modelChoiceSchema.nullable(),
  /** While set, it takes the turns in place of `model`. */
  agent: agentChoiceSchema.nullable(),
  /** Those chosen lately, newest first. */
  recentEngines: z.array(engineChoiceSchema).max(MOST_RECENT_ENGINES),
};

export const DEFAULT_MODEL_SETTINGS = { model: null, agent: null, recentEngines: [] };

/** The model in force. The key itself never leaves the engine. */
export interface ModelStatus {
  choice: ModelChoice | null;
  /** `environment`: named by a flag or `GREENLOOP_MODEL`, which outrank the settings. */
  source: 'settings' | 'environment';
  key: 'none' | 'keychain' | 'file' | 'environment';
  /** Why no model can be used. */
  failure?: Failure;
}
