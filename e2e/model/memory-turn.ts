import { z } from 'zod';
import type { AssistantReply, ChatEvent } from '#shared/domain/chat.ts';
import type { Failure } from '#shared/domain/failure.ts';
import type { ImageRef } from '#shared/domain/images.ts';
import type { Turn, TurnStop } from '../../electron/engines/engine.ts';
import type { ToolSpec } from '../../electron/tools/tool.ts';

/** The least of a chat that an engine needs: a log in memory, and one tool that echoes its input. */
export class MemoryTurn implements Turn {
  readonly controller = new AbortController();
  readonly signal = this.controller.signal;
  readonly instructions = 'Fix the build.';
  readonly tools: ToolSpec[] = [
    { name: 'read_file', description: 'Read a file.', input: z.object({ path: z.string(), line: z.int().optional() }) },
  ];
  readonly events: ChatEvent[];
  readonly retries: { failure: Failure; at: number }[] = [];
  readonly images = new Map<string, Uint8Array>();
  draft = { text: '', reasoning: '' };

  constructor(start: string | ChatEvent[] = 'Hello') {
    this.events = typeof start === 'string' ? [] : [...start];
    if (typeof start === 'string') this.say(start);
  }

  get replies(): AssistantReply[] {
    return this.events.filter((event) => event.type === 'assistant');
  }

  say(text: string): void {
    this.events.push({ type: 'user', turnId: `turn-${this.events.length}`, text, from: 'user' });
  }

  history(): readonly ChatEvent[] {
    return this.events;
  }

  runOpenCalls(): Promise<TurnStop | undefined> {
    for (const { id, input, malformed } of this.replies.at(-1)?.calls ?? []) {
      if (this.events.some((event) => event.type === 'tool.finished' && event.callId === id)) continue;
      const output = malformed ?? `ran ${JSON.stringify(input)}`;
      this.events.push({ type: 'tool.finished', callId: id, status: malformed ? 'error' : 'ok', output });
    }
    return Promise.resolve(undefined);
  }

  limitReached(): Failure | undefined {
    return undefined;
  }

  stream(part: 'text' | 'reasoning', text: string): void {
    this.draft[part] += text;
  }

  retrying(failure: Failure, at: number): void {
    this.draft = { text: '', reasoning: '' };
    this.retries.push({ failure, at });
  }

  readImage({ id }: ImageRef): Promise<Uint8Array | undefined> {
    return Promise.resolve(this.images.get(id));
  }

  essentials(): string {
    return '';
  }

  hosting(): Promise<never> {
    return Promise.reject(new Error('This turn hosts no agent.'));
  }

  record(reply: ChatEvent): void {
    this.draft = { text: '', reasoning: '' };
    // As the database would.
    this.events.push(JSON.parse(JSON.stringify(reply)) as ChatEvent);
  }
}
