import { randomUUID } from 'node:crypto';
import type { Mode } from '#shared/domain/approval.ts';
import { isModelFailure } from '#shared/domain/failure.ts';
import type { RigorLevel } from '#shared/domain/rigor.ts';
import { eventsOf } from '../chat/log-queries.ts';
import { followChats } from './chat-progress.ts';
import { EXIT, print, printFailures, printJson } from './output.ts';
import { type AgentOptions, withProject } from './with-project.ts';

export interface RunOptions extends AgentOptions {
  prompt: string;
  mode: Mode;
  rigor?: RigorLevel;
}

export async function run(dir: string, options: RunOptions): Promise<number> {
  return withProject({ ...options, command: 'run', dir }, async ({ chats, workspace }, signal) => {
    followChats(chats);
    // So that a save made while the model thinks is noticed. A folder too large for it can still be read and edited.
    await workspace.refresh().catch(() => undefined);
    signal.throwIfAborted();
    const chat = chats.create({ mode: options.mode, rigor: options.rigor });
    signal.addEventListener('abort', () => void chat.stop());
    const { ending, changes } = await chat.takeTurn({ text: options.prompt }, 'user', randomUUID());

    const result = 'result' in ending ? ending.result : (eventsOf(chat.log.events, 'assistant').at(-1)?.text ?? '');
    const error = 'failure' in ending ? printFailures([ending.failure]) : undefined;
    const files = changes.files.map(({ path }) => path);
    if (options.json) printJson({ result, usage: chat.summary.usage, ending: ending.kind, files, error });
    else if (result !== '') print(result);
    if (ending.kind === 'completed' || ending.kind === 'replied') return EXIT.done;
    return 'failure' in ending && isModelFailure(ending.failure) ? EXIT.unusable : EXIT.problems;
  });
}
