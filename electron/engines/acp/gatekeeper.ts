import type { PermissionOption, RequestPermissionRequest, RequestPermissionResponse } from '@agentclientprotocol/sdk';
import type { ToolCard } from '#shared/domain/chat.ts';
import { messageOf } from '#shared/domain/failure.ts';
import type { Action } from '../../permissions/action.ts';
import { whenAborted } from '../../platform/within.ts';
import type { AgentHost, Turn } from '../engine.ts';
import type { CallBoard, Entry, TrackedCall } from './call-board.ts';
import { actionOf, diffCard, shownCall, shownPath } from './judge-intent.ts';
import type { Transcript } from './transcript.ts';

const CANCELLED: RequestPermissionResponse = { outcome: { outcome: 'cancelled' } };
const OVER = 'The turn is over.';

/** What the parts that serve one agent's requests share. */
export interface Stage {
  turn: Turn;
  host: AgentHost;
  transcript: Transcript;
  board: CallBoard;
  /** Aborted once the agent may do no more. */
  over: AbortSignal;
  /** The agent's name, for messages. */
  title: string;
}

interface Refusal {
  text: string;
  /** The transcript's progress when it was given. */
  at: number;
  /** The user has written a reason. */
  reasoned: boolean;
}

/** Never an "always": the agent would stop asking, and so get past the gate. */
function choose(
  options: readonly PermissionOption[],
  kind: 'allow_once' | 'reject_once',
): RequestPermissionResponse | undefined {
  const fitting = options.filter((option) => option.kind === kind);
  // Where the options are the agent's own modes, this is the one that goes on asking.
  const option = fitting.find(({ optionId }) => optionId === 'default') ?? fitting[0];
  return option && { outcome: { outcome: 'selected', optionId: option.optionId } };
}

/** Takes an agent's requests through the gate. */
export class Gatekeeper {
  /** Called before the user is asked about a write. */
  beforeWrite?: (action: Extract<Action, { kind: 'write' }>) => Promise<void>;
  readonly #stage: Stage;
  readonly #told = new Set<string>();
  #refusals: Refusal[] = [];

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /** Resolves to the reason for a no. What the user has approved for this entry is not asked again. */
  async permit(entry: Entry, action: Action, preview?: ToolCard): Promise<string | undefined> {
    const { host, transcript, over } = this.#stage;
    if (over.aborted) return OVER;
    const refusal = await Promise.race([host.permit(entry.id, action, preview), whenAborted(over)]);
    if (over.aborted) return OVER;
    if (refusal === undefined) entry.permitted = action;
    else {
      entry.refused = true;
      transcript.finish(entry.id, { status: 'refused', output: refusal });
    }
    return refusal;
  }

  async answer({ toolCall, options }: RequestPermissionRequest): Promise<RequestPermissionResponse> {
    const { board, transcript, over, title } = this.#stage;
    if (over.aborted) return CANCELLED;
    const tracked = board.announce(toolCall);
    const [yes, no] = [choose(options, 'allow_once'), choose(options, 'reject_once') ?? CANCELLED];
    if (!yes) {
      transcript.note({ code: 'agentOnlyAlways', params: { agent: title } });
      return no;
    }
    if (board.bridgedTool(tracked) !== undefined) return yes;
    const allowed = await this.#judge(tracked);
    if (over.aborted) return CANCELLED;
    return allowed ? yes : no;
  }

  /**
   * The protocol's "no" carries no reason, and most agents stop at it. This is what the agent has to be told in a further
   * prompt: why it was refused, if it has done nothing since, and whatever reason the user has written.
   */
  takeUntold(): string[] {
    const { progress } = this.#stage.transcript;
    const stalled = this.#refusals.at(-1)?.at === progress;
    const untold = this.#refusals.filter(({ text, reasoned }) => (stalled || reasoned) && !this.#told.has(text));
    this.#refusals = [];
    for (const { text } of untold) this.#told.add(text);
    return [...new Set(untold.map(({ text }) => text))];
  }

  async #judge(tracked: TrackedCall): Promise<boolean> {
    const { board, host, transcript, turn } = this.#stage;
    const { root } = host.context;
    const entries = board
      .intentsOf(tracked.call)
      .map((intent) => Object.assign(board.entryFor(tracked, intent), { intent }));
    for (const entry of entries) {
      const refusal = await this.#judgeEntry(entry);
      if (refusal === undefined) continue;
      if (refusal === OVER) return false;
      const { name, input } = shownCall(root, entry.intent);
      const reasoned = turn
        .history()
        .some((event) => event.type === 'approval.answered' && event.callId === entry.id && event.reason);
      const text = `${name} ${JSON.stringify(input).slice(0, 300)}: ${refusal}`;
      this.#refusals.push({ text, at: transcript.progress, reasoned });
      for (const other of tracked.entries.values()) {
        Object.assign(other, { refused: true, permitted: undefined });
        transcript.finish(other.id, { status: 'refused', output: 'Not run: another part of this call was refused.' });
      }
      return false;
    }
    for (const entry of entries) {
      entry.startedAt = Date.now();
      transcript.start(entry.id);
    }
    return true;
  }

  async #judgeEntry(entry: Entry): Promise<string | undefined> {
    const { host, transcript } = this.#stage;
    const { root } = host.context;
    const { intent } = entry;
    try {
      const action = await actionOf(root, host.mode, intent);
      if (action.kind === 'write') await this.beforeWrite?.(action);
      const mask = (text: string): string => host.mask(text);
      const preview = intent.kind === 'edit' ? diffCard(shownPath(root, intent.path), intent.diffs, mask) : undefined;
      return await this.permit(entry, action, preview);
    } catch (error) {
      transcript.finish(entry.id, { status: 'error', output: messageOf(error) });
      return messageOf(error);
    }
  }
}
