import path from 'node:path';
import type { ToolCallUpdate } from '@agentclientprotocol/sdk';
import type { Action } from '../../permissions/action.ts';
import type { AgentHost } from '../engine.ts';
import { diffCard, shownCall, shownPath } from './judge-intent.ts';
import { firstText, listOf, recordOf } from './loose-json.ts';
import { type AgentCall, bridgedToolOf, type Intent, intentsOf, mergeCall, textsOf } from './read-call.ts';
import { stepsOf } from './steps.ts';
import type { CallResult, Transcript } from './transcript.ts';

const MAX_STREAMED_LENGTH = 200_000;

/** One intent of an agent's call, as it stands in the log. */
export interface Entry {
  id: string;
  intent: Intent;
  startedAt: number;
  /** What the gate has let through for it. */
  permitted?: Action;
  refused?: boolean;
  /** We carried it out ourselves, so we know its result better than the agent's report does. */
  outcome?: CallResult;
}

export interface TrackedCall {
  call: AgentCall;
  /** By what they are about. */
  entries: Map<string, Entry>;
  streamed: string;
  finished: boolean;
}

/**
 * The calls that an agent runs itself. It announces a call before it knows the input, and the log cannot be amended, so a
 * call is logged only when it asks for permission, is seen to run, or ends.
 */
export class CallBoard {
  /** Once it is set, a call that fails was cut short. */
  stopping = false;
  /** The agent has given up waiting for this tool of ours. */
  onBridgedFailure?: (tool: string) => void;
  readonly #calls = new Map<string, TrackedCall>();
  readonly #host: AgentHost;
  readonly #transcript: Transcript;
  readonly #isBridged: (tool: string) => boolean;

  constructor(host: AgentHost, transcript: Transcript, isBridged: (tool: string) => boolean) {
    this.#host = host;
    this.#transcript = transcript;
    this.#isBridged = isBridged;
  }

  get open(): TrackedCall[] {
    return [...this.#calls.values()].filter(({ finished }) => !finished);
  }

  intentsOf(call: AgentCall): Intent[] {
    return intentsOf(call, this.#host.context.root);
  }

  /** Such a call is logged and judged when it reaches the bridge. */
  bridgedTool({ call }: TrackedCall): string | undefined {
    const tool = bridgedToolOf(call);
    return tool !== undefined && this.#isBridged(tool) ? tool : undefined;
  }

  /** For a new call, or a request for permission. Some models use the id of a finished call again. */
  announce(update: ToolCallUpdate): TrackedCall {
    if (this.#calls.get(update.toolCallId)?.finished) this.#calls.delete(update.toolCallId);
    const known = this.#calls.get(update.toolCallId);
    const call = mergeCall(known?.call, update);
    const tracked = Object.assign(known ?? { entries: new Map(), streamed: '', finished: false }, { call });
    this.#calls.set(update.toolCallId, tracked);
    return tracked;
  }

  update(update: ToolCallUpdate, isNew: boolean): void {
    const before = this.#calls.get(update.toolCallId);
    if (before?.finished && !isNew) return;
    const earlier = before?.finished ? undefined : before?.call;
    const tracked = this.announce(update);
    const { _meta: meta, status } = update;
    const piece = firstText(recordOf(meta?.terminal_output_delta).data, recordOf(meta?.terminal_output).data);
    if (piece) tracked.streamed = (tracked.streamed + piece).slice(-MAX_STREAMED_LENGTH);

    const bridged = this.bridgedTool(tracked);
    if (status === 'completed' || status === 'failed') {
      tracked.finished = true;
      if (bridged === undefined) this.#finish(tracked, update, earlier);
      else if (status === 'failed') this.onBridgedFailure?.(bridged);
    } else if (status === 'in_progress' && bridged === undefined && tracked.entries.size === 0) {
      // The others are over in a moment, or may yet turn out to be ours.
      const slow = this.intentsOf(tracked.call).filter(({ kind }) => kind === 'command' || kind === 'fetch');
      for (const intent of slow) this.#transcript.start(this.entryFor(tracked, intent).id);
    }
  }

  /** Logs it, unless it is there already. A card always shows what is judged: another input is another entry. */
  entryFor({ entries }: TrackedCall, intent: Intent): Entry {
    const { name, input } = shownCall(this.#host.context.root, intent);
    const subject = JSON.stringify([intent.kind, 'path' in intent && intent.path.includes('..') && intent.path, input]);
    const entry = entries.get(subject) ?? { id: this.#transcript.call(name, input), intent, startedAt: Date.now() };
    entries.set(subject, entry);
    return entry;
  }

  /** An edit that was under way when the agent went is the agent's all the same. */
  close(): void {
    for (const tracked of this.open) {
      for (const { id, outcome } of tracked.entries.values()) if (outcome) this.#transcript.finish(id, outcome);
      const refused = [...tracked.entries.values()].some((entry) => entry.refused);
      if (!refused && tracked.call.status === 'in_progress')
        for (const intent of this.intentsOf(tracked.call)) this.#claim(intent);
    }
  }

  #claim(intent: Intent): void {
    if (intent.kind !== 'edit' && intent.kind !== 'delete') return;
    this.#host.claim(path.resolve(this.#host.context.root, intent.path));
  }

  #finish(tracked: TrackedCall, last: ToolCallUpdate, earlier?: AgentCall): void {
    const { call, entries } = tracked;
    const ok = call.status === 'completed';
    const todos = stepsOf(listOf(recordOf(call.rawInput).todos));
    if (ok && todos.length > 0 && entries.size === 0) return this.#transcript.steps(todos);
    // Some retitle a call with its result, and a command that only the title names must not be lost by that.
    const intents = this.intentsOf({ ...call, title: earlier?.title ?? call.title });
    if (entries.size === 0 && (ok || !this.stopping)) for (const intent of intents) this.entryFor(tracked, intent);
    if (ok) for (const intent of intents) this.#claim(intent);

    const raw = recordOf(call.rawOutput);
    const output = firstText(textsOf(last).join('\n'), tracked.streamed, call.rawOutput, raw.output, raw.error) ?? '';
    for (const { id, intent, startedAt, outcome } of entries.values()) {
      const result: CallResult = { status: ok ? 'ok' : this.stopping ? 'interrupted' : 'error', output };
      if (intent.kind === 'command') {
        const { _meta: meta } = call;
        const codes = [
          raw.exitCode,
          raw.exit_code,
          recordOf(raw.metadata).exit,
          recordOf(meta?.terminal_exit).exit_code,
        ];
        const exitCode = codes.find((code) => typeof code === 'number') ?? null;
        result.card = { kind: 'command', exitCode, durationMs: Date.now() - startedAt };
        if (exitCode) result.status = 'error';
      }
      if (intent.kind === 'edit' && ok) {
        // The diff of the request comes first: the last one is often a mere fragment.
        const candidates = [intent, ...(earlier ? this.intentsOf(earlier) : []), ...intents];
        const diffs = candidates.flatMap((each) =>
          each.kind === 'edit' && each.path === intent.path ? [each.diffs] : [],
        );
        const name = shownPath(this.#host.context.root, intent.path);
        result.card = diffCard(name, diffs.find(({ length }) => length > 0) ?? [], (text) => this.#host.mask(text));
      }
      this.#transcript.finish(id, outcome ?? result);
    }
  }
}
