import type { ChatActivity } from '#shared/domain/chat.ts';
import { describeFailure, isModelFailure } from '#shared/domain/failure.ts';
import { describeStatus } from '#shared/i18n/describe.ts';
import type { Progress } from '../app/calls/call.ts';
import { buildPrinter } from './build-report.ts';
import { chatPrinter } from './chat-progress.ts';
import { progress, showStatus } from './output.ts';

/** A short pause is not worth a line: the failure is reported once, if it lasts. */
const REPORTED_PAUSE_SECONDS = 2;

const ACTIVITIES: Partial<Record<ChatActivity['kind'], string>> = {
  working: 'The agent is working',
  retrying: 'Waiting to ask the model again',
  waitingForSubtask: 'The agent is working on a subtask',
  waitingForLease: 'Waiting for another chat to finish',
};

/** Prints a line for each step, and keeps the terminal's last line on what is under way. */
export function progressPrinter(): (update: Progress) => void {
  const printBuilds = buildPrinter();
  const printChat = chatPrinter();
  const underWay = { builds: '', autofix: '', chat: '' };
  let retryAt = 0;

  function noteActivity(activity: ChatActivity): void {
    underWay.chat = ACTIVITIES[activity.kind] ?? '';
    if (activity.kind !== 'retrying' || activity.at === retryAt) return;
    retryAt = activity.at;
    const seconds = Math.round((retryAt - Date.now()) / 1000);
    if (seconds > REPORTED_PAUSE_SECONDS)
      progress(`  ${describeFailure(activity.failure)} Trying again in ${seconds} s.`, 'dim');
  }

  return (update) => {
    if (update.type === 'warning') progress(describeFailure(update.failure), 'yellow');
    if (update.type === 'chat') printChat(update.event);
    if (update.type === 'activity') noteActivity(update.activity);
    if (update.type === 'builds') {
      printBuilds(update.views);
      const running = update.views.filter(({ state }) => state === 'running').map(({ name }) => name);
      underWay.builds = running.length > 0 ? `Running ${running.join(', ')}` : '';
    }
    if (update.type === 'autofix') {
      const shown = update.status.kind === 'fixing' || update.status.kind === 'waitingForChat';
      underWay.autofix = shown ? describeStatus(update.status, 'en', Date.now()) : '';
    }
    // A missing model is said once, at the end, not for every build.
    if (update.type === 'task' && update.report.reason && !isModelFailure(update.report.reason)) {
      progress(
        `Autofix of ${update.report.build}: ${update.report.outcome}. ${describeFailure(update.report.reason)}`,
        'yellow',
      );
    }
    showStatus(underWay.builds || underWay.autofix || underWay.chat || undefined);
  };
}
