import { randomUUID } from 'node:crypto';
import type { ToolCall } from '#shared/domain/chat.ts';
import type { Failure } from '#shared/domain/failure.ts';
import type { Step } from '#shared/domain/plan.ts';
import type { AgentHost, EventOf, Turn } from '../engine.ts';
import { UsageMeter } from './usage-meter.ts';

/** An agent that writes more than this in one piece is repeating itself. It is logged, so that the budgets see it. */
const MAX_REPLY_LENGTH = 200_000;
const CALLS_IN_A_REPLY = 5;

type Part = 'text' | 'reasoning';
export type CallResult = Pick<EventOf<'tool.finished'>, 'status' | 'output' | 'card'>;

/** Turns what an agent says and does into the chat's events. */
export class Transcript {
  readonly meter = new UsageMeter();
  /** Stored with every reply. */
  engineData?: () => unknown;
  /** Grows with every call and every piece of text. */
  progress = 0;
  latestCallId?: string;
  readonly #turn: Turn;
  readonly #host: AgentHost;
  readonly #label: string;
  readonly #open = new Set<string>();
  #draft = { text: '', reasoning: '' };
  #closed = false;

  constructor(turn: Turn, host: AgentHost, label: string) {
    this.#turn = turn;
    this.#host = host;
    this.#label = label;
  }

  say(part: Part, text: string): void {
    if (this.#closed || text === '') return;
    this.#draft[part] += text;
    if (part === 'text' && text.trim() !== '') this.progress++;
    this.meter.wrote(text);
    this.#turn.stream(part, this.#host.mask(text));
    if (this.#draft[part].length < MAX_REPLY_LENGTH) return;
    this.meter.estimateRequest();
    this.flush();
  }

  /** Logs a call, after the text that led up to it. Returns its id. */
  call(name: string, input: unknown): string {
    const mask = (_key: string, value: unknown): unknown =>
      typeof value === 'string' ? this.#host.mask(value) : value;
    const json = JSON.stringify(input ?? {}, mask);
    const call = { id: `agent_${randomUUID().replaceAll('-', '')}`, name, input: JSON.parse(json) as unknown };
    this.meter.wrote(json);
    // Calls that run side by side came from one reply, but an agent that never ends its calls must be counted too.
    if (this.#open.size % CALLS_IN_A_REPLY === 0) this.meter.estimateRequest();
    this.#open.add(call.id);
    this.latestCallId = call.id;
    this.progress++;
    this.flush([call]);
    return call.id;
  }

  start(callId: string): void {
    this.#keepingDraft(() => this.#host.report({ type: 'tool.started', callId }));
  }

  /** A call that has its result already keeps that one. */
  finish(callId: string, result: CallResult): void {
    if (!this.#open.delete(callId)) return;
    this.meter.read(result.output);
    this.#keepingDraft(() => this.#host.report({ type: 'tool.finished', callId, ...result }));
  }

  steps(steps: Step[]): void {
    const masked = steps.map(({ text, status }) => ({ text: this.#host.mask(text), status }));
    this.#keepingDraft(() => this.#turn.record({ type: 'steps.updated', steps: masked }));
  }

  note(failure: Failure): void {
    this.#keepingDraft(() => this.#turn.record({ type: 'note', failure }));
  }

  /** Logs the text so far as one reply. */
  flush(calls: ToolCall[] = []): void {
    if (this.#closed) return;
    const { text, reasoning } = this.#draft;
    const usage = this.meter.take();
    if (text === '' && reasoning === '' && calls.length === 0 && usage.requests === 0 && !usage.cost) return;
    this.#draft = { text: '', reasoning: '' };
    this.#turn.record({
      type: 'assistant',
      text: this.#host.mask(text).trim(),
      reasoning: this.#host.mask(reasoning).trim(),
      calls,
      model: this.#label,
      usage,
      context: this.meter.context,
      engineData: this.engineData?.(),
    });
  }

  /** Nothing that comes later belongs to the turn. */
  close(): void {
    this.flush();
    this.#closed = true;
  }

  /** Every entry empties the draft on the screen, and a reply should not be split by one that is no part of it. */
  #keepingDraft(append: () => void): void {
    if (this.#closed) return;
    const before = this.#turn.history().length;
    append();
    if (this.#turn.history().length === before) return;
    for (const part of ['reasoning', 'text'] as const) {
      if (this.#draft[part] !== '') this.#turn.stream(part, this.#host.mask(this.#draft[part]));
    }
  }
}
