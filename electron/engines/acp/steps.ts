import type { Step } from '#shared/domain/plan.ts';
import { firstText, recordOf } from './loose-json.ts';

const MOST_STEPS = 100;
const MAX_STEP_LENGTH = 300;

/** From the entries of an agent's plan, or of its list of things to do. */
export function stepsOf(entries: readonly unknown[]): Step[] {
  return entries.slice(0, MOST_STEPS).flatMap((entry) => {
    const { content, description, status } = recordOf(entry);
    const text = firstText(content, description)?.replace(/\s+/g, ' ').trim().slice(0, MAX_STEP_LENGTH);
    if (!text || status === 'cancelled') return [];
    return { text, status: status === 'completed' ? 'done' : status === 'in_progress' ? 'in_progress' : 'pending' };
  });
}
