import { z } from 'zod';
import { type Opinion, SEVERITIES } from '#shared/domain/rigor.ts';
import { parseJson } from '../../platform/json.ts';
import { optional } from '../../tools/parameters.ts';

/** A word from a list, in any case. Any other word makes the review unreadable: nothing is guessed. */
function oneOf<const Word extends string>(words: readonly [Word, ...Word[]]): z.ZodType<Word> {
  const spelled = (value: unknown): unknown =>
    words.find((word) => typeof value === 'string' && word.toLowerCase() === value.trim().toLowerCase()) ?? value;
  return z.preprocess(spelled, z.enum(words));
}

export const submission = z.object({
  review_id: z.string(),
  winner: optional(oneOf(['A', 'B', 'tie'])),
  summary: z.string().trim().min(1).max(20_000),
  findings: z
    .array(
      z.object({
        version: optional(oneOf(['A', 'B', 'both'])),
        severity: oneOf(SEVERITIES),
        requirement: optional(z.number()),
        title: z.string().trim().min(1).max(500),
        detail: optional(z.string().max(10_000)),
      }),
    )
    .max(100),
});
export type Submission = z.infer<typeof submission>;

export interface Expected {
  id: string;
  versions: number;
  requirements: number;
}

export type Verdict = Pick<Opinion, 'winner' | 'summary' | 'remarks'>;

/** The verdict, or else what is wrong with it. */
export function readSubmission(
  { review_id, winner, summary, findings }: Submission,
  expected: Expected,
): Verdict | string {
  const paired = expected.versions > 1;
  const isInBrief = (number: number): boolean =>
    Number.isInteger(number) && number >= 1 && number <= expected.requirements;
  if (review_id.trim() !== expected.id) return `review_id must be ${expected.id}.`;
  if (paired && !winner) return 'winner must be A, B or tie.';
  if (paired && findings.some(({ version }) => !version)) return 'Each finding needs its version: A, B or both.';
  return {
    winner: paired && winner ? winner : 'A',
    summary,
    remarks: findings.map(({ version, severity, title, detail = '', requirement = 0 }) => ({
      version: paired && version ? version : 'A',
      severity,
      title,
      detail,
      requirement: isInBrief(requirement) ? requirement : undefined,
    })),
  };
}

/** For a critic that has no tools, and answers with the same object as text. Two objects are no review. */
export function readReply(text: string, expected: Expected): Verdict | undefined {
  const { data } = submission.safeParse(parseJson(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1)));
  const verdict = data && readSubmission(data, expected);
  return typeof verdict === 'string' ? undefined : verdict;
}
