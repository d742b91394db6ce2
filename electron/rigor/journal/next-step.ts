import { type Find, type Finding, isSerious, type Review, type RigorLevel, type Stage } from '#shared/domain/rigor.ts';
import { entriesOf, latestReview, type Task } from './task.ts';

const ROUNDS_FOR_ONE_APPROACH = 3;

/** What the journal lacks next. */
export type Step =
  | { kind: 'domains' | 'reference' | 'criteria' | 'brief' | 'work' | 'complete' }
  | { kind: 'search'; domain: string }
  | { kind: 'choose'; domain: string; finds: Find[] }
  | { kind: 'rule' | 'approach' | 'fix'; reviewId: string; finding: Finding };

export const STAGE_OF_STEP: Record<Step['kind'], Stage> = {
  domains: 'domains',
  search: 'skills',
  choose: 'skills',
  reference: 'reference',
  criteria: 'reference',
  brief: 'brief',
  work: 'review',
  rule: 'fix',
  approach: 'fix',
  fix: 'fix',
  complete: 'cleanup',
};

function skillStep(task: Task, domain: string): Step | undefined {
  const searches = entriesOf(task, 'search').filter((search) => search.domain === domain);
  if (searches.length === 0) return { kind: 'search', domain };
  const has = (kind: 'installed' | 'declined', { id }: Find): boolean =>
    entriesOf(task, kind).some(({ find }) => find.id === id);
  const finds = [...new Map(searches.flatMap((search) => search.finds).map((find) => [find.id, find])).values()];
  const left = finds.filter((find) => !has('declined', find));
  const skipped = entriesOf(task, 'skipped').some((entry) => entry.domain === domain);
  const settled = skipped || left.length === 0 || finds.some((find) => has('installed', find));
  return settled ? undefined : { kind: 'choose', domain, finds: left };
}

function preparationStep(task: Task): Step | undefined {
  const last = (kind: string): number => task.journal.findLastIndex((entry) => entry.kind === kind);
  if (last('brief') >= 0) return undefined;
  const domains = entriesOf(task, 'domains')[0]?.domains;
  if (!domains) return { kind: 'domains' };
  if (last('reference') < 0 && last('noReference') < 0) {
    return domains.map((domain) => skillStep(task, domain)).find(Boolean) ?? { kind: 'reference' };
  }
  return { kind: last('reference') > last('criteria') ? 'criteria' : 'brief' };
}

function fixStep(task: Task, { id: reviewId, findings }: Review): Step {
  const serious = findings.filter(isSerious);
  const rules = entriesOf(task, 'rule').filter((rule) => rule.reviewId === reviewId);
  const unruled = serious.find(({ id }) => !rules.some(({ finding }) => finding === id));
  if (unruled) return { kind: 'rule', reviewId, finding: unruled };
  const stubborn = serious.find(({ rounds }) => rounds % ROUNDS_FOR_ONE_APPROACH === 0);
  const rethought = entriesOf(task, 'approach').some((approach) => approach.reviewId === reviewId);
  if (stubborn && !rethought) return { kind: 'approach', reviewId, finding: stubborn };
  return serious[0] ? { kind: 'fix', reviewId, finding: serious[0] } : { kind: 'complete' };
}

export function nextStep(task: Task, level: RigorLevel): Step {
  const review = latestReview(task);
  return (level === 'full' ? preparationStep(task) : undefined) ?? (review ? fixStep(task, review) : { kind: 'work' });
}

/** The steps in which files may change, and a review may be asked for. */
export const WORKING_STEPS: readonly Step['kind'][] = ['work', 'fix', 'complete'];

/** The examples below leave blanks like `<WHY>`, and a weak model may send one back as its evidence. */
export function isBlank(text: string): boolean {
  return /^<[A-Z][A-Z ,]+>$/.test(text);
}

const call = (name: string, input: object): string => `${name} ${JSON.stringify(input)}`;

function wording(step: Step): string {
  switch (step.kind) {
    case 'domains':
      return `split the task into fields of knowledge: call ${call('rigor_domains', { domains: ['<FIELD>', '<FIELD>'] })}`;
    case 'search':
      return `call ${call('rigor_find_skills', { domain: step.domain, query: '<KEYWORDS>' })}`;
    case 'choose':
      return `call ${call('rigor_install_skill', { id: step.finds[0]?.id })} (the finds: ${step.finds.map(({ id }) => id).join(', ')}), or if none fits, ${call('rigor_skip_skills', { domain: step.domain, reason: '<WHY>' })}`;
    case 'reference':
      return `get a real example of a good result: call ${call('rigor_reference', { file: '<PATH>' })}, or give "url", "command" or "attachment" in place of "file". If there is none, call ${call('rigor_reference', { none_found: '<WHERE YOU LOOKED>' })}`;
    case 'criteria':
      return `turn the reference's measurements into acceptance criteria: call ${call('rigor_criteria', { criteria: ['<WHAT WAS MEASURED, AND WHAT THE RESULT MUST HAVE>'] })}`;
    case 'brief':
      return `call ${call('rigor_brief', { result: '<WHAT IT MUST BE>', conditions: ['<THE WORDS OF THE USER, COPIED>'], checks: ['<HOW IT WILL BE CHECKED>'] })}`;
    case 'work':
      return 'do the work, then call rigor_review {}';
    case 'rule':
      return `find out the rule behind "${step.finding.title}", then call ${call('rigor_rule', { review_id: step.reviewId, finding: step.finding.id, rule: '<THE GENERAL RULE>', source: '<WHERE YOU FOUND IT>' })}`;
    case 'approach':
      return `"${step.finding.title}" has survived ${step.finding.rounds} rounds, so call ${call('rigor_approach', { review_id: step.reviewId, approach: '<WHAT YOU WILL DO DIFFERENTLY>' })}`;
    case 'fix':
      return 'fix the serious findings, then call rigor_review {}';
    case 'complete':
      return `call ${call('attempt_completion', { result: '<WHAT WAS DONE>' })}`;
  }
}

/** Ends every result and every refusal, so that a weak model has a call to copy. */
export function describeStep(step: Step): string {
  return `Next: ${wording(step)}`;
}
