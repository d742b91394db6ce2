import type { ChatEvent } from '#shared/domain/chat.ts';
import type { Diagnostic } from '#shared/domain/diagnostics.ts';
import { digest } from '../platform/content-hash.ts';
import { logOf } from './messages.ts';
import { withoutIncidentals } from './problems.ts';

const REMEMBERED_MESSAGES = 10;
const BUILD_LOG = /^(`{3,})build\.log\r?\n([\s\S]*?)\r?\n\1\r?$/gm;
const FAILING_TEST = /^(?:.*?: )?(?:error|warning)(?: \S+)? (in test ".*?")(?:: |$)/;
const LOCATED = /^\S.*?: (?:error|warning)(?: \S+)?: /;
const UNLOCATED = /^(?:error|warning)(?: \S+)?: /;

/** A problem is known by its first line. One with no place may be raw output, so all its lines count. */
function keyOfText(log: string): string {
  let raw = false;
  const lines = log.split(/\r?\n/).flatMap((line) => {
    const test = FAILING_TEST.exec(line)?.[1];
    const located = LOCATED.test(line);
    raw = test === undefined && !located && (raw || UNLOCATED.test(line));
    return test ?? (located || raw ? withoutIncidentals(line) : []);
  });
  return digest(lines.sort());
}

/** Names a set of problems by the `build.log` block that they make, whatever their lines and timings. */
export function logKey(problems: readonly Diagnostic[]): string {
  return keyOfText(logOf(problems).join('\n'));
}

/** The sets of problems in a chat's last user messages, whoever posted them. */
export function postedKeys(events: readonly ChatEvent[]): Set<string> {
  const messages = events.flatMap((event) => (event.type === 'user' && event.text !== '' ? event.text : []));
  const logs = messages.slice(-REMEMBERED_MESSAGES).flatMap((text) => [...text.matchAll(BUILD_LOG)]);
  return new Set(logs.map(([, , log = '']) => keyOfText(log)));
}
