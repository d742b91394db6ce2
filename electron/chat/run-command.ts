import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { RunLog } from '../builds/run-log.ts';
import { plainText } from '../diagnostics/plain-text.ts';
import { startTerminal, type Terminal } from '../platform/terminal.ts';
import type { CommandRequest, CommandResult } from '../tools/tool.ts';
import { cutMiddle } from './cut-middle.ts';
import { MaskedStream } from './mask-keys.ts';
import type { ChatServices } from './services.ts';

const MAX_OUTPUT_LENGTH = 16_000;
/** Of raw output, this much of each end is held: colours and redraws shrink a lot on the way to plain text. */
const HELD_LENGTH = 128 * 1024;

export interface CommandHooks {
  signal: AbortSignal;
  onStart?: (terminal: Terminal) => void;
  onOutput?: (data: string) => void;
}

/** Runs a command on the agent's behalf. The caller puts it between checkpoints. */
export async function runCommand(
  { env, outputFolder, mask = (text) => text }: Pick<ChatServices, 'env' | 'outputFolder'> & Partial<ChatServices>,
  { command, cwd, timeoutMs }: CommandRequest,
  { signal, onStart, onOutput }: CommandHooks,
): Promise<CommandResult> {
  const log = new RunLog(path.join(outputFolder, `${randomUUID()}.log`), (data) => onOutput?.(data));
  const startedAt = Date.now();
  let head = '';
  let length = 0;
  const stream = new MaskedStream(mask, (data) => {
    log.append(data);
    if (head.length < HELD_LENGTH) head += data;
    length += data.length;
  });
  const onData = (data: string): void => stream.write(data);
  const terminal = startTerminal({ command, cwd, env, timeoutMs, signal, onData });
  onStart?.(terminal);
  const { exitCode, ended } = await terminal.exited;
  stream.flush();
  log.close();

  const whole = length === head.length;
  const text = mask(plainText(whole ? head : `${head}\n${log.tail}`).trimEnd());
  const kept = !whole || text.length > MAX_OUTPUT_LENGTH;
  if (!kept) await rm(log.file, { force: true });
  const output = cutMiddle(text, MAX_OUTPUT_LENGTH, `; the whole output is in ${log.file}`);
  return { exitCode, timedOut: ended === 'timeout', durationMs: Date.now() - startedAt, output };
}
