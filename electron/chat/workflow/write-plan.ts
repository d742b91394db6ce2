import { z } from 'zod';
import type { CardAnswer } from '#shared/domain/cards.ts';
import { MAX_DOCUMENT_LENGTH, PLAN_DOCUMENTS, type PlanDocument } from '#shared/domain/plan.ts';
import { labelOf, optional } from '../../tools/parameters.ts';
import { type Tool, ToolError, type ToolResult } from '../../tools/tool.ts';
import type { ChatLog } from '../chat-log.ts';
import { latestDocument } from '../plan-log.ts';
import type { ChatScope } from '../services.ts';
import { tidySteps } from './update-steps.ts';

const TITLES = { spec: 'Specification', plan: 'Plan document' };

const input = z.object({
  spec: optional(z.string()),
  plan: optional(z.string()),
  steps: optional(z.array(z.preprocess(labelOf, z.string()))),
});
type Input = z.infer<typeof input>;

export function quoteDocument(document: PlanDocument, text: string): string {
  return `<document title="${TITLES[document]}">\n${text}\n</document>`;
}

function usersEdits({ events }: ChatLog, since = 0): string[] {
  return PLAN_DOCUMENTS.flatMap((name) => {
    const written = latestDocument(events, name);
    return written?.by === 'user' && events.lastIndexOf(written) >= since ? quoteDocument(name, written.text) : [];
  });
}

/** The model wrote its reply from what it knew when it was asked, and must not overwrite a later edit. */
function refuseIfEditedMeanwhile(log: ChatLog): void {
  const reply = log.events.findLastIndex(({ type }) => type === 'assistant');
  const asked = log.events.slice(0, reply).findLastIndex(({ type }) => type === 'user' || type === 'tool.finished');
  const edits = usersEdits(log, asked);
  if (edits.length > 0)
    throw new ToolError(
      `Not saved: the user has just edited this. Keep their changes, and call again.\n${edits.join('\n')}`,
    );
}

function outcomeOf(log: ChatLog, answer: CardAnswer): ToolResult {
  const edits = usersEdits(log);
  const edited = edits.length > 0 ? `\nThe user has edited this, and their text holds:\n${edits.join('\n')}` : '';
  if (answer.kind === 'keepPlanning') {
    return {
      output: `Not approved yet. The user wants this changed: ${answer.feedback}\nRevise it, and call write_plan again.${edited}`,
    };
  }
  const steps = edits.length > 0 ? 'first make the steps match the edited text, then keep' : 'keep';
  return {
    output: `Approved: Plan mode is over. Carry out the plan now, and ${steps} the steps current with update_steps.${edited}`,
  };
}

function planAsText(log: ChatLog): string {
  const documents = PLAN_DOCUMENTS.flatMap((name) => latestDocument(log.events, name)?.text.trim() ?? []);
  const steps = (log.record.plan?.steps ?? []).map(({ text }, index) => `${index + 1}. ${text}`);
  return [...documents, steps.join('\n')].join('\n\n');
}

export function writePlan(chat: ChatScope): Tool<Input> {
  const { log } = chat;
  return {
    name: 'write_plan',
    description:
      'Save the Specification (spec: the agreed solution) and the Plan document (plan: how to build and check it), both in Markdown, and ask the user to start. steps: one short line for each step of the plan.',
    input,
    action: () => Promise.resolve({ kind: 'none' }),

    async ask(given) {
      if (chat.mode !== 'plan')
        throw new ToolError('write_plan is for Plan mode. Here, keep your steps with update_steps.');
      const documents = PLAN_DOCUMENTS.flatMap((document) => {
        const text = given[document] ?? '';
        if (text.length > MAX_DOCUMENT_LENGTH)
          throw new ToolError(`Not saved: ${document} can have at most ${MAX_DOCUMENT_LENGTH} characters.`);
        return text.trim() === '' ? [] : { document, text };
      });
      const has = (name: PlanDocument): boolean =>
        documents.some(({ document }) => document === name) || latestDocument(log.events, name) !== undefined;
      const specOnly = has('spec') && given.spec !== undefined && given.plan === undefined && given.steps === undefined;
      const steps = tidySteps(given.steps ?? []);
      if (!specOnly && !has('plan')) throw new ToolError('Not saved: plan is empty. Give spec, plan and steps.');
      if (!specOnly && steps.length === 0)
        throw new ToolError('Not saved: the plan has no steps. Give steps, one short line for each.');
      refuseIfEditedMeanwhile(log);

      for (const written of documents) log.append({ type: 'plan.written', ...written, by: 'agent' });
      if (specOnly) return undefined;
      log.append({ type: 'steps.updated', steps: steps.map((text) => ({ text, status: 'pending' })) });
      return { kind: 'plan', steps };
    },

    async run({ steps }, _context, answer) {
      if (answer) return outcomeOf(log, answer);
      if (!steps)
        return { output: 'The Specification is saved. Call write_plan with plan and steps once the plan is ready.' };
      return {
        output: 'Saved. Nobody is there to start it.',
        endsTurn: { kind: 'completed', result: planAsText(log) },
      };
    },
  };
}
