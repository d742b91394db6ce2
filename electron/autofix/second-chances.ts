import type { NeedsYou, TaskReport } from '#shared/domain/autofix.ts';
import type { NewTests } from './new-tests.ts';
import type { PromptBuilds } from './prompt-builds.ts';
import type { AutofixServices } from './services.ts';
import { forgivePosts } from './target-chat.ts';

/** All that keeps autofix off a set of problems. */
export interface Holds {
  services: AutofixServices;
  newTests: NewTests;
  promptBuilds: PromptBuilds;
  /** What "Needs you" shows now. */
  waiting: readonly NeedsYou[];
}

/** What was left to the user with no task, in the shape of one. */
export function asReport({ build, reason, chatId }: NeedsYou): TaskReport {
  return { build, severity: 'error', outcome: 'skipped', reason, attempts: [], kept: [], chatId };
}

export function releaseForRetry(holds: Holds, which: (report: TaskReport) => boolean): void {
  const { services, newTests, promptBuilds, waiting } = holds;
  const ofPrompts = promptBuilds.all.flatMap(({ note }) => note ?? []);
  const untried = [...waiting, ...ofPrompts, ...newTests.offers(services.builds.statuses)].map(asReport).filter(which);
  for (const { build, reason, chatId } of [...untried, ...services.tasks.forgive(which)]) {
    if (reason?.code === 'taskNewTest') newTests.handOver(build);
    if (chatId !== undefined) forgivePosts(services, chatId);
    promptBuilds.find(build)?.forgive();
  }
}

/** A reply in a task's chat starts it again. A message that merely follows a finished task in a shared chat does not. */
export function releaseForReply({ services, promptBuilds, waiting }: Holds, chatId: string, index: number): void {
  const isHere = (note: { chatId?: string }): boolean => note.chatId === chatId;
  const forgiven = services.tasks.forgive(isHere);
  for (const { build } of forgiven) promptBuilds.find(build)?.forgive();
  if (forgiven.length > 0 || waiting.some(isHere)) forgivePosts(services, chatId, index);
}
