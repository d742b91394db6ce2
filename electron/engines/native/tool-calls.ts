import { randomBytes } from 'node:crypto';
import type { ToolCall } from '#shared/domain/chat.ts';
import { messageOf } from '#shared/domain/failure.ts';
import { isRecord } from '../../platform/json.ts';

/** The server's own id if the chat has not had it yet. Adds the one that it answers with to `used`. */
export function claimCallId(offered: string, used: Set<string>): string {
  let id = offered;
  // Nine letters and digits is the one form that every server takes.
  while (!id.trim() || used.has(id)) id = `c${randomBytes(4).toString('hex')}`;
  used.add(id);
  return id;
}

export function cutOffArguments(text: string): Pick<ToolCall, 'input' | 'malformed'> {
  return {
    input: text,
    malformed: 'This call was cut off by the output limit, so it was not run. Do the work in several smaller calls.',
  };
}

export function brokenArguments(text: string, reason: string): Pick<ToolCall, 'input' | 'malformed'> {
  return {
    input: text,
    malformed: `The arguments are not a valid JSON object (${reason}), so the call was not run. Send it again.`,
  };
}

/** Nothing is repaired: a guess at the missing end would write half a file. */
export function parseArguments(text: string): Pick<ToolCall, 'input' | 'malformed'> {
  try {
    const input: unknown = JSON.parse(text.trim() || '{}') ?? {};
    return isRecord(input) ? { input } : brokenArguments(text, `got ${Array.isArray(input) ? 'array' : typeof input}`);
  } catch (error) {
    return brokenArguments(text, messageOf(error));
  }
}
