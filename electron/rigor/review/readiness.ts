import { isRed } from '#shared/domain/jobs.ts';
import type { BuildStatus } from '../../builds/builds.ts';
import { turnAwaitsUndo } from '../../chat/log-queries.ts';
import type { ChatScope } from '../../chat/services.ts';
import type { RigorServices } from '../services.ts';
import { buildResults, describeBuilds } from './versions.ts';

/** It was stopped, or its command waits for the user's yes. */
const isUnrun = ({ definition, state }: BuildStatus): boolean => state === 'idle' && !definition.manual;

export function isShortOfGreen(build: BuildStatus): boolean {
  return isRed(build) || isUnrun(build);
}

/** Gives every build that can have one a result for the files as they are. */
export async function settleBuilds({ builds }: RigorServices, signal: AbortSignal): Promise<void> {
  await builds.settle(
    signal,
    builds.statuses.filter(isUnrun).map(({ definition }) => definition.name),
  );
}

/** What keeps the builds from being green, and the next step, worded for the model. */
export function buildsLack({ builds, chatServices }: RigorServices): string | undefined {
  const short = builds.statuses.filter(isShortOfGreen);
  if (short.length === 0) return undefined;
  const next = short.some(isRed)
    ? 'fix them, then call rigor_review {}'
    : 'only the user can let them run. Undo any change of yours to their commands and call rigor_review {}, or else call attempt_completion {"result":"<WHAT THE USER HAS TO DO>","blocked":true}';
  return `These builds are not green:\n${describeBuilds(buildResults(short, chatServices.mask))}\nNext: ${next}`;
}

/** A model's turn pauses at such a card, but an external agent goes on, with files that may yet go back. */
export async function awaitUndoCards({ chats }: RigorServices, { log }: ChatScope, signal: AbortSignal): Promise<void> {
  if (!turnAwaitsUndo(log.events)) return;
  log.append({ type: 'note', failure: { code: 'rigorAwaitsUndo' } });
  await chats.logged.until(() => !turnAwaitsUndo(log.events), signal);
}
