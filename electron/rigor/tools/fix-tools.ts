import { z } from 'zod';
import type { Review } from '#shared/domain/rigor.ts';
import type { Tool } from '../../tools/tool.ts';
import type { Journal } from '../journal/journal.ts';
import { entriesOf, latestReview, rulesOf } from '../journal/task.ts';
import { listRules } from '../journal/task-skill.ts';
import { type Desk, stageTool, words } from './stage-tool.ts';

/** An id counts only while its review is the latest. */
function reviewNamed(journal: Journal, id: string): Review {
  const review = latestReview(journal.task);
  if (review?.id === id) return review;
  const used = entriesOf(journal.task, 'review').some((entry) => entry.review.id === id);
  throw journal.refusal(
    used ? `review ${id} is used up: a later one has replaced it.` : `this task has no review ${id}.`,
  );
}

export function ruleTool({ journal }: Desk): Tool {
  return stageTool({
    name: 'rigor_rule',
    description:
      "Stage 6: before you fix a finding, add the general rule behind it to the task's skill. The source is where you found the rule out.",
    input: z.object({ review_id: words, finding: words, rule: words, source: words }),
    admit({ review_id, finding }) {
      const { findings } = reviewNamed(journal, review_id);
      if (!findings.some(({ id }) => id === finding.toUpperCase()))
        throw journal.refusal(`that review has no finding ${finding}.`);
    },
    run({ review_id, finding, rule, source }) {
      journal.record({ kind: 'rule', reviewId: review_id, finding: finding.toUpperCase(), rule, source });
      return Promise.resolve({
        output: journal.say(`The task's skill now says:\n${listRules(rulesOf(journal.task))}`),
      });
    },
  });
}

export function approachTool({ journal }: Desk): Tool {
  const gist = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
  return stageTool({
    name: 'rigor_approach',
    description: 'Stage 6: record a different approach, once a finding has survived three rounds.',
    input: z.object({ review_id: words, approach: words }),
    admit({ review_id, approach }) {
      reviewNamed(journal, review_id);
      journal.requireStep(['rule', 'approach', 'fix']);
      const { task } = journal;
      const tried = [
        ...entriesOf(task, 'approach').map((entry) => entry.approach),
        ...rulesOf(task).map(({ rule }) => rule),
      ];
      if (tried.some((text) => gist(text) === gist(approach)))
        throw journal.refusal('that is what you have tried already.');
    },
    run({ review_id, approach }) {
      journal.record({ kind: 'approach', reviewId: review_id, approach });
      return Promise.resolve({ output: journal.say('Recorded.') });
    },
  });
}
