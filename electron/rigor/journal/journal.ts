import type { Usage } from '#shared/domain/chat.ts';
import type { JournalEntry, RigorLevel } from '#shared/domain/rigor.ts';
import type { ChatScope } from '../../chat/services.ts';
import { ToolError } from '../../tools/tool.ts';
import { describeStep, nextStep, type Step } from './next-step.ts';
import { currentTask, type Task } from './task.ts';

export function levelOf({ log }: ChatScope): RigorLevel {
  return log.record.rigor ?? 'off';
}

/** One chat's journal. It holds nothing itself. */
export class Journal {
  readonly chat: ChatScope;

  constructor(chat: ChatScope) {
    this.chat = chat;
  }

  get task(): Task {
    return currentTask(this.chat.log.events);
  }

  get step(): Step {
    return nextStep(this.task, levelOf(this.chat));
  }

  record(entry: JournalEntry, usage?: Usage): void {
    this.chat.log.append({ type: 'rigor.recorded', entry, usage });
  }

  /** These paragraphs for the model, and then what it has to do next. */
  say(...paragraphs: (string | undefined)[]): string {
    return [...paragraphs.filter(Boolean), describeStep(this.step)].join('\n\n');
  }

  refusal(reason: string): ToolError {
    return new ToolError(`Refused: ${reason} ${describeStep(this.step)}`);
  }

  requireStep(kinds: readonly Step['kind'][]): void {
    if (!kinds.includes(this.step.kind)) throw this.refusal('this is not the stage for that call.');
  }
}
