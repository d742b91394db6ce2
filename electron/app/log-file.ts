import { appendFileSync, renameSync, statSync } from 'node:fs';
import path from 'node:path';
import type { ChatEvent } from '#shared/domain/chat.ts';
import { describeFailure } from '#shared/domain/failure.ts';

const MAX_BYTES = 1024 * 1024;
const MAX_LINE_LENGTH = 4000;

export function logPath(dataFolder: string): string {
  return path.join(dataFolder, 'greenloop.log');
}

/** Passwords in addresses, and whatever follows a name that says it is a secret. */
function withoutSecrets(text: string): string {
  return text
    .replaceAll(/:\/\/[^\s/@]+@/g, '://…@')
    .replaceAll(/\b(bearer\s+|\w{0,40}(?:token|secret|password|key)["']?\s*[=:]\s*["']?)[^\s&"']+/gi, '$1…');
}

/** What a bug report needs of a chat: how its turns and tasks failed, and never what was said. */
export function loggedOf(event: ChatEvent): string | undefined {
  if (event.type === 'task.ended') return `autofix task: ${event.report.outcome} ${event.report.reason?.code ?? ''}`;
  return event.type === 'turn.ended' && 'failure' in event.ending
    ? `turn: ${describeFailure(event.ending.failure)}`
    : undefined;
}

/** For bug reports. It keeps one older file beside itself, and a failure to write it harms nothing else. */
export class LogFile {
  readonly #file: string;
  readonly #mask: (text: string) => string;

  constructor(dataFolder: string, mask: (text: string) => string) {
    this.#file = logPath(dataFolder);
    this.#mask = mask;
  }

  write(text: string): void {
    try {
      const line = withoutSecrets(this.#mask(text).slice(0, MAX_LINE_LENGTH)).trim().replaceAll('\n', '\n  ');
      if ((statSync(this.#file, { throwIfNoEntry: false })?.size ?? 0) > MAX_BYTES)
        renameSync(this.#file, `${this.#file}.old`);
      appendFileSync(this.#file, `${new Date().toISOString()} [${process.pid}] ${line}\n`, { mode: 0o600 });
    } catch {
      // A full disk is reported by what needed the space.
    }
  }

  error(where: string, error: unknown): void {
    this.write(`${where}: ${error instanceof Error ? error.stack : String(error)}`);
  }
}
