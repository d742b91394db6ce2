import { stat } from 'node:fs/promises';
import path from 'node:path';
import type { ChangeSet } from '#shared/domain/changes.ts';
import type { Diagnostic } from '#shared/domain/diagnostics.ts';
import type { BuildStatus } from '../builds/builds.ts';
import type { Chat } from '../chat/chat.ts';
import { latestDocument } from '../chat/plan-log.ts';
import { without } from './problems.ts';
import type { AutofixServices } from './services.ts';
import { hasRun } from './verdict.ts';

/** Older work is not what the user has "just" asked for. */
const RECENT_MS = 2 * 60 * 60_000;
const SEARCHED_CHATS = 5;

/** The agent's turn behind a task's problems. */
export interface Cause {
  request: string;
  plan?: string;
  changeSet: string;
}

interface Turn {
  chat: Chat;
  /** Of its ending, in the chat's log. */
  index: number;
  endedAt: number;
  changes: ChangeSet;
}

/** The chat's latest turn that the user asked for, that changed files and that was not undone. */
function lastWork(chat: Chat): Turn[] {
  const { entries, events } = chat.log;
  const asked = new Set(
    events.flatMap((event) => (event.type === 'user' && event.from === 'user' ? event.turnId : [])),
  );
  const undone = new Set(events.flatMap((event) => (event.type === 'undo.done' ? event.undone : [])));
  for (const { index, at, event } of entries.toReversed()) {
    if (event.type !== 'turn.ended') continue;
    const { changes } = event;
    if (changes.files.length > 0 && asked.has(changes.id) && !undone.has(changes.id)) {
      return [{ chat, index, endedAt: at, changes }];
    }
  }
  return [];
}

/** Tells whether problems came of an agent's turn. The turn is read from the logs, so it may be another process's. */
export class Causes {
  readonly #services: AutofixServices;
  /** By build, its last result, even if that is stale. */
  readonly #latest = new Map<string, readonly Diagnostic[]>();
  /** For the latest turns, the problems that there were when each began. */
  readonly #atStart = new Map<string, Diagnostic[]>();
  /** When there was last no problem of a severity. No turn before that has caused what came after. */
  readonly #cleanAt = { error: 0, warning: 0 };

  constructor(services: AutofixServices) {
    this.#services = services;
  }

  follow(statuses: readonly BuildStatus[]): void {
    for (const status of statuses) if (hasRun(status)) this.#latest.set(status.definition.name, status.diagnostics);
    const states = statuses.filter(({ definition }) => !definition.manual).map(({ state }) => state);
    if (states.length === 0 || states.some((state) => state !== 'passed' && state !== 'warnings')) return;
    this.#cleanAt.error = Date.now();
    if (!states.includes('warnings')) this.#cleanAt.warning = Date.now();
  }

  noteTurnStart(turnId: string): void {
    this.#atStart.set(turnId, [...this.#latest.values()].flat());
    for (const old of [...this.#atStart.keys()].slice(0, -4 * SEARCHED_CHATS)) this.#atStart.delete(old);
  }

  async find(problems: readonly Diagnostic[]): Promise<Cause | undefined> {
    const { chats } = this.#services;
    const since = Math.max(Date.now() - RECENT_MS, this.#cleanAt[problems[0]?.severity ?? 'error']);
    const [turn] = chats.summaries
      .filter(({ origin, updatedAt }) => (origin === 'user' || origin === 'autofix') && updatedAt >= since)
      .slice(0, SEARCHED_CHATS)
      .flatMap(({ id }) => lastWork(chats.get(id)))
      .filter(({ endedAt }) => endedAt > since)
      .sort((a, b) => b.endedAt - a.endedAt);
    if (!turn || !(await this.#explains(turn, problems))) return undefined;
    const { events } = turn.chat.log;
    const message = events
      .slice(0, turn.index)
      .findLast((event) => event.type === 'user' && event.from === 'user' && event.text !== '');
    const request = message?.type === 'user' ? message.text : '';
    return { request, plan: latestDocument(events, 'plan')?.text, changeSet: turn.changes.id };
  }

  /** A problem that was there before is not the turn's, nor is one in another file that was saved since. */
  async #explains({ changes, endedAt }: Turn, problems: readonly Diagnostic[]): Promise<boolean> {
    const fresh = without(problems, this.#atStart.get(changes.id) ?? []);
    for (const file of new Set(fresh.map((problem) => problem.file))) {
      if (file === undefined || changes.files.some((change) => change.path === file)) return true;
      const stats = await stat(path.resolve(this.#services.workspace.root, file)).catch(() => undefined);
      if (!stats || stats.mtimeMs <= endedAt) return true;
    }
    return false;
  }
}
