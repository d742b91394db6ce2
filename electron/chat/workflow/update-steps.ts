import { z } from 'zod';
import { STEP_STATUSES, type Step } from '#shared/domain/plan.ts';
import { labelOf, optional } from '../../tools/parameters.ts';
import { type Tool, ToolError } from '../../tools/tool.ts';
import type { ChatLog } from '../chat-log.ts';

const MAX_STEPS = 50;
const MAX_STEP_LENGTH = 500;

/** Other agents' words for the same states, which models have learnt. */
const SYNONYMS: Record<string, Step['status']> = {
  completed: 'done',
  complete: 'done',
  todo: 'pending',
  not_started: 'pending',
  active: 'in_progress',
};

const status = z.preprocess((value) => {
  const word = typeof value === 'string' ? value.toLowerCase().replace(/[ -]/, '_') : undefined;
  return word === undefined ? value : (SYNONYMS[word] ?? word);
}, z.enum(STEP_STATUSES));
const step = z.preprocess(
  (value) => ({ ...(typeof value === 'object' && value), text: labelOf(value) }),
  z.object({ text: z.string(), status: optional(status) }),
);
const input = z.object({ steps: z.array(step) });

/** The window numbers the steps, so a model's own numbers go. */
export function tidySteps(texts: readonly string[]): string[] {
  if (texts.length > MAX_STEPS)
    throw new ToolError(`There can be at most ${MAX_STEPS} steps, not ${texts.length}. Group them.`);
  return texts.map((given, index) => {
    const text = given.trim().replace(new RegExp(`^${index + 1}[.)]\\s+`), '');
    if (text === '') throw new ToolError(`Step ${index + 1} is empty.`);
    if (text.length > MAX_STEP_LENGTH) {
      throw new ToolError(
        `Step ${index + 1} has ${text.length} characters. A step is one line of at most ${MAX_STEP_LENGTH}: shorten it.`,
      );
    }
    return text;
  });
}

export function describeSteps(steps: readonly Step[]): string | undefined {
  const lines = steps.map(({ text, status }, index) => `${index + 1}. [${status}] ${text}`);
  return lines.length > 0 ? `The steps:\n${lines.join('\n')}` : undefined;
}

export function updateSteps(log: ChatLog): Tool<z.infer<typeof input>> {
  return {
    name: 'update_steps',
    description:
      'Show the user your progress on a task of several steps. Send the whole list each time a step starts or ends, in the same reply as your other calls.',
    input,
    action: () => Promise.resolve({ kind: 'none' }),
    async run(given) {
      const texts = tidySteps(given.steps.map(({ text }) => text));
      const steps = texts.map((text, index): Step => ({ text, status: given.steps[index]?.status ?? 'pending' }));
      log.append({ type: 'steps.updated', steps });
      return { output: `${steps.filter(({ status }) => status === 'done').length} of ${steps.length} done.` };
    },
  };
}
