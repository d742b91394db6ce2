import type { RigorLevel } from '#shared/domain/rigor.ts';
import { describeStep, nextStep } from './journal/next-step.ts';
import { installedIn, latestReview, rulesOf, type Task } from './journal/task.ts';
import { listRules } from './journal/task-skill.ts';
import { describeBrief } from './review/dossier.ts';

const LEAD =
  'Rigor is on. The host enforces these stages in order, and each result names your next call after "Next:".';
const PREPARATION = [
  '1. rigor_domains: split the task into fields of knowledge.',
  '2. rigor_find_skills for each; then rigor_install_skill for what fits, or rigor_skip_skills. Install from nowhere else.',
  '3. rigor_reference: get a real example of a good result, not one from memory. Then rigor_criteria.',
  '4. rigor_brief. No file can change before it is accepted.',
];
const WORK = [
  'Do the work, then call rigor_review. The critic is blind, so leave no note of versions or fixes in the files.',
  'For each blocker or major finding, first find out the rule and record it with rigor_rule; only then edit, and ask for a new review.',
  'Call attempt_completion once the latest review has no such finding and the builds are green. Any later change needs a new review.',
];

/** They hold still within a turn, so a task that is carried on is described as it stood when the turn began. */
export function instructionsFor(task: Task, level: RigorLevel): string {
  const earlier = task.journal.slice(0, task.journal.findLastIndex(({ kind }) => kind === 'ended') + 1);
  const resumed = `This turn carries on an unfinished task. What it had installed has been removed. As the turn began: ${describeStep(nextStep({ ...task, journal: earlier }, level))}`;
  return [LEAD, ...(level === 'full' ? PREPARATION : []), ...WORK, ...(earlier.length > 0 ? [resumed] : [])].join('\n');
}

export function essentialsOf(task: Task, level: RigorLevel): string {
  const rules = rulesOf(task);
  const installed = installedIn(task).map(({ id }) => id);
  const review = latestReview(task);
  const findings =
    review?.findings.map(({ id, severity, title, detail }) => `${id} [${severity}] ${title}: ${detail}`) ?? [];
  return [
    'The rigor task:',
    describeBrief(task),
    installed.length > 0 && `Installed: ${installed.join(', ')}. rigor_read_skill reads a skill's SKILL.md again.`,
    rules.length > 0 && `The task's skill:\n${listRules(rules)}`,
    findings.length > 0 && `Open findings of review ${review?.id}:\n${findings.join('\n')}`,
    describeStep(nextStep(task, level)),
  ]
    .filter(Boolean)
    .join('\n');
}
