import type { Readable, Writable } from 'node:stream';
import { setImmediate as nextTick } from 'node:timers/promises';
import type { AnyMessage, Stream } from '@agentclientprotocol/sdk';
import { parseJson } from '../../platform/json.ts';
import { recordOf } from './loose-json.ts';

/** Twice what a write of the largest file takes. */
export const MAX_LINE_LENGTH: number = 64 * 1024 * 1024;

const USED_UPDATES = new Set<unknown>([
  'agent_message_chunk',
  'agent_thought_chunk',
  'tool_call',
  'tool_call_update',
  'plan',
  'usage_update',
  'current_mode_update',
]);

export interface StreamListener {
  onMessage(): void;
  /** A line that is no message. */
  onNoise(line: string): void;
  onOverflow(): void;
}

function parseMessage(text: string): AnyMessage | undefined {
  const message = text.includes('"jsonrpc"') ? parseJson(text) : undefined;
  return recordOf(message).jsonrpc === '2.0' ? (message as AnyMessage) : undefined;
}

/** Newer agents send kinds that the SDK does not know, and it would print an error for each. */
function isUnusedUpdate(message: AnyMessage): boolean {
  const { method, params } = recordOf(message);
  return method === 'session/update' && !USED_UPDATES.has(recordOf(recordOf(params).update).sessionUpdate);
}

async function* linesOf(input: Readable, listener: StreamListener): AsyncGenerator<string> {
  let pending = '';
  try {
    for await (const chunk of input as AsyncIterable<string>) {
      const [first = '', ...others] = chunk.split('\n');
      pending += first;
      for (const next of others) {
        yield pending;
        pending = next;
      }
      if (pending.length > MAX_LINE_LENGTH) return listener.onOverflow();
    }
  } catch {
    // The pipe was closed under us, which is an end like any other.
  }
  yield pending;
}

async function* messagesOf(input: Readable, listener: StreamListener): AsyncGenerator<AnyMessage> {
  for await (const line of linesOf(input, listener)) {
    // A banner or a spinner with no line end of its own runs into the message after it.
    const start = Math.max(0, line.search(/\{\s*"(jsonrpc|id|method|result|error|params)"/));
    const whole = parseMessage(line.trim());
    const message = whole ?? parseMessage(line.slice(start));
    const noise = whole ? '' : message ? line.slice(0, start) : line;
    if (noise.trim() !== '') listener.onNoise(noise);
    if (!message) continue;
    listener.onMessage();
    if (isUnusedUpdate(message)) continue;
    yield message;
    // The SDK takes more steps to dispatch some messages than others. With a pause they are handled in their order.
    await nextTick();
  }
}

/** The protocol over a process's pipes. Unlike the SDK's own framing, it sets noise aside, and does not answer it. */
export function messageStream(input: Readable, output: Writable, listener: StreamListener): Stream {
  const messages = messagesOf(input, listener);
  return {
    readable: new ReadableStream<AnyMessage>({
      async pull(controller) {
        const next = await messages.next();
        if (next.done) controller.close();
        else controller.enqueue(next.value);
      },
    }),
    writable: new WritableStream<AnyMessage>({ write: (message) => void output.write(`${JSON.stringify(message)}\n`) }),
  };
}
