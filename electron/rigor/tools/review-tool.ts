import { z } from 'zod';
import { addUsage, NO_USAGE, type Usage } from '#shared/domain/chat.ts';
import { describeFailure, type Failure, isModelFailure, toFailure } from '#shared/domain/failure.ts';
import { isRed } from '#shared/domain/jobs.ts';
import { isSerious, type Review, type VersionFile } from '#shared/domain/rigor.ts';
import { isPlanning } from '../../chat/plan-log.ts';
import { optional } from '../../tools/parameters.ts';
import { type Tool, ToolError, type ToolResult } from '../../tools/tool.ts';
import { WORKING_STEPS } from '../journal/next-step.ts';
import { failedReviews, latestReview, reviewsSpent, standingVersion } from '../journal/task.ts';
import { ordinaryPath, readOrdinaryFile } from '../pictures/project-file.ts';
import { isPictureName } from '../pictures/studio.ts';
import { labelOf } from '../review/findings.ts';
import { awaitUndoCards, buildsLack, settleBuilds } from '../review/readiness.ts';
import { restoreVersion } from '../review/restore.ts';
import { holdReview } from '../review/review.ts';
import { changedSince, describeBuilds, touchedFiles } from '../review/versions.ts';
import { type Desk, stageTool } from './stage-tool.ts';

const MOST_FAILED_REVIEWS = 2;
const NOT_IN_PLAN =
  'Refused: a review can restore files, and Plan mode changes none. Next: call write_plan, or answer in words. The review comes once the user starts execution.';

const input = z.object({ page: optional(z.string()), answer: optional(z.string().trim().max(50_000)) });

function describeReview(review: Review, limit: number, spent: number): string[] {
  const { id, version, opinions, findings, rival } = review;
  const listed = findings.map(
    ({ id: name, severity, title, detail }) => `${name} [${severity}] ${title}${detail && `: ${detail}`}`,
  );
  return [
    `Review ${id} (${spent} of ${limit}).`,
    ...opinions.map(
      (opinion) =>
        `The critic${rival ? `, to whom your new version was ${labelOf(opinion, version.number)}` : ''}: ${opinion.summary}`,
    ),
    listed.length > 0 ? `Findings on the version that stands:\n${listed.join('\n')}` : 'No findings.',
  ];
}

async function pagesOf(root: string, page: string | undefined): Promise<string[]> {
  if (page === undefined) return [];
  const name = await ordinaryPath(root, page);
  if (name && isPictureName(name) && (await readOrdinaryFile(root, name))) return [name];
  throw new ToolError(`${page} is not an HTML, SVG or image file of the project. Next: call rigor_review {}`);
}

export function reviewTool({ services, journal }: Desk): Tool {
  const { workspace, mask } = services.chatServices;
  const limit = (): number => services.settings().rigorReviews;
  const outOfReviews = (...said: string[]): ToolResult => ({
    output: [...said, 'No review is left, so the task stops here, not complete.'].join('\n\n'),
    failed: true,
    endsTurn: { kind: 'limit', failure: { code: 'rigorReviewsSpent', params: { limit: limit() } } },
  });

  /** The same files are never judged twice: a worker could ask until a critic overlooked the fault. */
  function requireNews(touched: VersionFile[], answer: string | undefined): void {
    const last = latestReview(journal.task);
    const standing = last && standingVersion(last);
    if (standing && changedSince(standing, touched).length === 0 && (answer ?? standing.answer) === standing.answer) {
      throw journal.refusal('nothing has changed since the last review, whose result stands.');
    }
    if (!answer && touched.every(({ hash, start }) => hash === start)) {
      throw journal.refusal(
        'no file has changed. If the result is only words, call rigor_review {"answer":"<THE WHOLE ANSWER>"}.',
      );
    }
  }

  function recordFailure(failure: Failure, usage: Usage): ToolResult {
    journal.record({ kind: 'reviewFailed', failure }, usage);
    const output = `${describeFailure(failure)} That is not a pass.`;
    if (isModelFailure(failure) || failedReviews(journal.task) >= MOST_FAILED_REVIEWS) {
      return { output, failed: true, endsTurn: { kind: 'failed', failure } };
    }
    return { output: `${output} Next: call rigor_review again, with the same input.`, failed: true };
  }

  async function conclude(review: Review, usage: Usage): Promise<ToolResult> {
    if (review.restored && isPlanning(journal.chat)) {
      journal.record({ kind: 'reviewFailed', failure: { code: 'rigorReviewStopped' } }, usage);
      throw new ToolError(NOT_IN_PLAN);
    }
    journal.record({ kind: 'review', review }, usage);
    const said = describeReview(review, limit(), reviewsSpent(journal.task));
    if (review.restored && review.rival) {
      await restoreVersion(journal.chat, services.chatServices, journal.task, review.rival);
      const left = changedSince(review.rival, await touchedFiles(workspace, journal.task));
      const rest =
        left.length > 0
          ? ` These may hold the user's saves, so it is for the user to let them go back: ${left.join(', ')}.`
          : '';
      said.splice(
        1,
        0,
        `Your new version lost to the one before in both orders, so that one is restored. Read its files again before you edit.${rest}`,
      );
    }
    const serious = review.findings.some(isSerious);
    // The builds have not yet run on a version that was restored, so its own results speak for it.
    const lack = review.restored ? undefined : buildsLack(services);
    const red = standingVersion(review).builds.filter(isRed);
    const spent = reviewsSpent(journal.task) >= limit();
    if (lack && !serious && !spent) return { output: [...said, lack].join('\n\n') };
    if (red.length > 0) said.push(`These builds are not green:\n${describeBuilds(red)}`);
    return (serious || lack) && spent ? outOfReviews(...said) : { output: journal.say(...said) };
  }

  return stageTool({
    name: 'rigor_review',
    description:
      'Stage 5: run the builds, and have a blind critic review the files as they are now. It can take minutes: if the call times out, make it again. page: an HTML or SVG file to render although you did not change it. answer: the result, if it is only words.',
    input,
    admit() {
      journal.requireStep(WORKING_STEPS);
      if (isPlanning(journal.chat)) throw new ToolError(NOT_IN_PLAN);
    },
    action: () => Promise.resolve({ kind: services.builds.statuses.length > 0 ? 'builds' : 'none' }),
    async run({ page, answer: given }, context) {
      if (reviewsSpent(journal.task) >= limit() && journal.step.kind !== 'complete') return outOfReviews();
      const { signal } = context;
      const pages = await pagesOf(workspace.root, page);
      await context.takeLease();
      await awaitUndoCards(services, journal.chat, signal);
      await settleBuilds(services, signal);
      const touched = await touchedFiles(workspace, journal.task);
      // Beside files, the worker's own words would plead for them, and tell which version is newer.
      const answer = given && touched.every(({ hash, start }) => hash === start) ? mask(given) : undefined;
      requireNews(touched, answer);
      if (reviewsSpent(journal.task) >= limit()) return outOfReviews();

      let usage = NO_USAGE;
      const spent = (more: Usage): void => void (usage = addUsage(usage, more));
      let review: Review;
      try {
        review = await holdReview(services, journal, { touched, pages, answer, signal, spent });
      } catch (error) {
        const result = recordFailure(signal.aborted ? { code: 'rigorReviewStopped' } : toFailure(error), usage);
        signal.throwIfAborted();
        return result;
      }
      return conclude(review, usage);
    },
  });
}
