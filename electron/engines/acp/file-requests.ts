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
import type { Entry } from './call-board.ts';
import type { Gatekeeper, Stage } from './gatekeeper.ts';
import { diffCard, shownPath, writeAction } from './judge-intent.ts';
import type { Intent } from './read-call.ts';

const NOT_FOUND = -32_002;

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
    const { host, board, transcript } = this.#stage;
    const open = board.open;
    const file = await locate(path, host.context);
    const action = { kind: 'read', path: file } as const;
    const entries = open.flatMap((tracked) => [...tracked.entries.values()]);
    const granted =
      this.#readable.has(file.absolute) || entries.some(({ permitted }) => covers(permitted, ['read', 'write'], file));
    const isOfFile = (intent: Intent): boolean =>
      intent.kind === 'read' && shownPath(host.context.root, intent.path) === nameOf(file);
    const reading = open.find(({ call }) => board.intentsOf(call).some(isOfFile));
    const free = granted || (await host.context.allows(action));

    // A read on behalf of a call that is on show needs no line of its own.
    const intent = { kind: 'read', path: file.absolute } as const;
    const entry =
      free && (open.length > 0 || granted)
        ? undefined
        : reading
          ? board.entryFor(reading, intent)
          : this.#ownEntry('read_file', file, intent);
    const refusal = entry && !free ? await this.#gate.permit(entry, action) : undefined;
    if (refusal !== undefined) throw new Error(refusal);
    if (!free) this.#readable.add(file.absolute);
    const finish = (status: 'ok' | 'error', output: string): void => {
      if (entry && !reading) transcript.finish(entry.id, { status, output });
    };

    try {
      const current = await loadText(file);
      this.#seen.set(file.absolute, current?.hash ?? NOTHING_HASH);
      this.#readThroughUs.add(file.absolute);
      // Agents tell a missing file by the code or by these words.
      if (!current) throw new RequestError(NOT_FOUND, `Resource not found: ${path}`, { uri: path });
      const first = Math.max(0, (line ?? 1) - 1);
      const lines = host.mask(current.text).split(/(?<=\n)/);
      const content = lines.slice(first, first + (limit ?? Infinity)).join('');
      finish('ok', content);
      return { content };
    } catch (error) {
      finish('error', messageOf(error));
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
    const isOfFile = (each: Intent): boolean => each.kind === 'edit' && shownPath(root, each.path) === nameOf(file);
    const editing = board.open.find(
      (tracked) => tracked.entries.size === 0 && board.intentsOf(tracked.call).some(isOfFile),
    );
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
