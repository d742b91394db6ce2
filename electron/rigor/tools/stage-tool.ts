import { z } from 'zod';
import type { Action } from '../../permissions/action.ts';
import { parseJson } from '../../platform/json.ts';
import type { Tool } from '../../tools/tool.ts';
import type { Journal } from '../journal/journal.ts';
import { isBlank } from '../journal/next-step.ts';
import type { RigorServices } from '../services.ts';
import type { Installs } from '../skills/installs.ts';

/** What the tools of one chat work with. */
export interface Desk {
  services: RigorServices;
  journal: Journal;
  installs: Installs;
}

export const words: z.ZodString = z
  .string()
  .trim()
  .min(1)
  .max(4000)
  .refine((text) => !isBlank(text), 'That is the blank from the example. Put your own words in its place.');

/** Small models send one item bare, or the whole list in quotes. */
export function listOf(most: number): z.ZodType<string[]> {
  const lenient = (value: unknown): unknown => {
    if (typeof value !== 'string') return value;
    const parsed = parseJson(value);
    return Array.isArray(parsed) ? parsed : [value];
  };
  return z.preprocess(lenient, z.array(words).min(1).max(most));
}

export interface StageTool<Input> extends Omit<Tool<Input>, 'action'> {
  /** Throws the refusal. It comes before the gate, so that the user is never asked about a call that is out of turn. */
  admit(input: Input): void;
  action?: Tool<Input>['action'];
}

export function stageTool<Input>(tool: StageTool<Input>): Tool<Input> {
  return {
    ...tool,
    async action(input, context): Promise<Action> {
      tool.admit(input);
      return (await tool.action?.(input, context)) ?? { kind: 'none' };
    },
  };
}
