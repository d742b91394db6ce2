import {
  type ReadTextFileRequest,
  type ReadTextFileResponse,
  RequestError,
  type WriteTextFileRequest,
} from '@agentclientprotocol/sdk';
import { messageOf } from '#shared/domain/failure.ts';
import type { Action, JudgedPath } from '../../permissions/action.ts';
import { editTool } from '../../tools/edit-tool.ts';
import { loadText, locate, NOTHING_HASH, nameOf } from '../../tools/files.ts';
import { toLf } from '../../tools/line-ends.ts';
import type { ToolContext } from '../../tools/tool.ts';
import { writeToFile } from '../../tools/write-to-file.ts';
import type { Entry, TrackedCall } from './call-board.ts';
import type { Gatekeeper, Stage } from './gatekeeper.ts';
import { diffCard, shownPath, writeAction } from './judge-intent.ts';
import type { Intent } from './read-call.ts';
import type { CallResult } from './transcript.ts';

const writeAsGiven = editTool({
  ...writeToFile,
  proposal: ({ content }) => ({ before: '', after: content }),
  rewrite: ({ content }) => content,
});

/** A linter may demand other line ends or a final newline, so a write that changes nothing else is taken at its word. */
function isOnlyLineEnds(before: string | undefined, after: string): boolean {
  const bare = (text: string): string => toLf(text).replace(/\n$/, '');
  return before !== undefined && bare(before) === bare(after);
}

export function requestError(error: unknown): RequestError {
  return error instanceof RequestError ? error : new RequestError(-32_603, messageOf(error));
}

function covers(action: Action | undefined, kinds: readonly Action['kind'][], file: JudgedPath): boolean {
  return (
    action !== undefined && kinds.includes(action.kind) && 'path' in action && action.path.absolute === file.absolute
  );
}

/** The agent read the file with its keys hidden. A line that it has kept gets its key back. */
function withKeysOf(current: string, content: string, mask: (text: string) => string): string {
  if (mask(current) === current) return content;
  const originals = Map.groupBy(toLf(current).split('\n'), mask);
  return content.replace(/[^\r\n]+/g, (line) => originals.get(line)?.shift() ?? line);
}

/** Reads and writes files for an agent, with all the care of our own tools. */
export class FileRequests {
  /** For an agent that reads a file before it creates it, and takes "not found" for a fault. */
  missingIsEmpty = false;
  readonly #stage: Stage;
  readonly #gate: Gatekeeper;
  /** By path: the content hash that the agent's next write is taken to rest on. */
  readonly #seen = new Map<string, string>();
  /** An agent reads a file several times for one edit, and the user is asked once a turn. */
  readonly #readable = new Set<string>();
  readonly #refused = new Map<JudgedPath, string>();
  readonly #readThroughUs = new Set<string>();
  #writing: Promise<unknown> = Promise.resolve();

  constructor(stage: Stage, gate: Gatekeeper) {
    this.#stage = stage;
    this.#gate = gate;
    // An agent that reads by itself has made its edit from the file as it is now.
    gate.beforeWrite = async ({ path: file }) => {
      await this.#writing;
      if (this.#readThroughUs.has(file.absolute)) return;
      this.#seen.set(file.absolute, (await loadText(file).catch(() => undefined))?.hash ?? NOTHING_HASH);
    };
  }

  async read({ path, line, limit }: ReadTextFileRequest): Promise<ReadTextFileResponse> {
    const file = await locate(path, this.#stage.host.context);
    const finish = await this.#permitRead(file);
    try {
      const current = await loadText(file);
      this.#seen.set(file.absolute, current?.hash ?? NOTHING_HASH);
      this.#readThroughUs.add(file.absolute);
      if (!current && !this.missingIsEmpty) throw RequestError.resourceNotFound(path);
      const first = Math.max(0, (line ?? 1) - 1);
      const lines = this.#stage.host.mask(current?.text ?? '').split(/(?<=\n)/);
      const content = lines.slice(first, first + (limit ?? Infinity)).join('');
      finish?.({ status: 'ok', output: content });
      return { content };
    } catch (error) {
      finish?.({ status: 'error', output: messageOf(error) });
      throw error;
    }
  }

  write(request: WriteTextFileRequest): Promise<void> {
    // Some do not wait for the answer, so their call may be over before this write has its turn.
    const entries = this.#stage.board.open.flatMap((tracked) => [...tracked.entries.values()]);
    const writing = this.#writing.then(() => this.#write(request, entries));
    this.#writing = writing.catch(() => undefined);
    return writing;
  }

  /** A file that holds the very text which was refused was written by the agent, in spite of the refusal. */
  async close(): Promise<void> {
    await this.#writing;
    for (const [file, content] of this.#refused) {
      if ((await loadText(file).catch(() => undefined))?.text === content) this.#stage.host.claim(file.absolute);
    }
  }

  /**
   * A read that needs no question is not logged, since an agent reads for its edits too, and reports its own calls.
   * Resolves to how to end the entry, if one had to be made for the question.
   */
  async #permitRead(file: JudgedPath): Promise<((result: CallResult) => void) | undefined> {
    const { host, board, transcript } = this.#stage;
    const action = { kind: 'read', path: file } as const;
    const entries = board.open.flatMap((tracked) => [...tracked.entries.values()]);
    const granted =
      this.#readable.has(file.absolute) || entries.some(({ permitted }) => covers(permitted, ['read', 'write'], file));
    if (granted || (await host.context.allows(action))) return undefined;

    const intent = { kind: 'read', path: file.absolute } as const;
    const reading = this.#announcing('read', file);
    const entry = reading ? board.entryFor(reading, intent) : this.#ownEntry('read_file', file, intent);
    const refusal = await this.#gate.permit(entry, action);
    if (refusal !== undefined) throw new Error(refusal);
    this.#readable.add(file.absolute);
    return reading ? undefined : (result) => transcript.finish(entry.id, result);
  }

  /** The agent's call that this request serves, unless that has been judged already. */
  #announcing(kind: 'read' | 'edit', file: JudgedPath): TrackedCall | undefined {
    const { host, board } = this.#stage;
    const isOfFile = (intent: Intent): boolean =>
      intent.kind === kind && shownPath(host.context.root, intent.path) === nameOf(file);
    return board.open.find(({ call, entries }) => entries.size === 0 && board.intentsOf(call).some(isOfFile));
  }

  #ownEntry(name: string, file: JudgedPath, intent: Intent): Entry {
    return { id: this.#stage.transcript.call(name, { path: nameOf(file) }), intent, startedAt: Date.now() };
  }

  async #write({ path, content }: WriteTextFileRequest, entries: readonly Entry[]): Promise<void> {
    const { host, transcript, board } = this.#stage;
    const { root } = host.context;
    const mask = (text: string): string => host.mask(text);
    const file = await locate(path, host.context);
    const current = await loadText(file);
    const newText = withKeysOf(current?.text ?? '', content, mask);
    const diffs = [{ path, oldText: current?.text, newText }];

    const approved = entries.findLast(({ permitted, outcome }) => !outcome && covers(permitted, ['write'], file));
    // It has written the file by itself as well.
    if (approved && current?.text === newText) return;
    const intent: Intent = { kind: 'edit', path: file.absolute, diffs };
    const editing = this.#announcing('edit', file);
    const entry =
      approved ??
      (editing
        ? board.entryFor(editing, intent)
        : this.#ownEntry(current ? 'apply_diff' : 'write_to_file', file, intent));
    const own = !approved && !editing;

    try {
      const action = await writeAction(root, file, diffs);
      const refusal = await this.#gate.permit(entry, action, diffCard(nameOf(file), diffs, mask));
      if (refusal !== undefined) {
        this.#refused.set(file, content);
        throw new Error(refusal);
      }
      // What the agent has seen is known here, and not from the log.
      const context = Object.assign(Object.create(host.context) as ToolContext, {
        seenHash: () => this.#seen.get(file.absolute) ?? current?.hash ?? NOTHING_HASH,
        writeFile: host.context.writeFile.bind(host.context),
      });
      const tool = isOnlyLineEnds(current?.text, newText) ? writeAsGiven : writeToFile;
      const { output, card } = await tool.run({ path: file.absolute, content: newText }, context);
      entry.outcome = {
        status: 'ok',
        output,
        card: card?.kind === 'edit' ? { ...card, patch: mask(card.patch) } : card,
      };
      if (own) transcript.finish(entry.id, entry.outcome);
      this.#seen.delete(file.absolute);
      this.#readThroughUs.delete(file.absolute);
    } catch (error) {
      if (own) transcript.finish(entry.id, { status: 'error', output: messageOf(error) });
      throw error;
    }
  }
}
