import type { ScriptedReply } from '../model/scripted-model.ts';

type Call = NonNullable<ScriptedReply['calls']>[number];

export const call = (name: string, input: unknown): Call => ({ name, input });
export const edit = (path: string, search: string, replace: string): Call => ({
  name: 'apply_diff',
  input: { path, edits: [{ search, replace }] },
});
export const write = (path: string, content: string): Call => ({ name: 'write_to_file', input: { path, content } });
export const execute = (command: string): Call => ({ name: 'execute_command', input: { command } });

/** One reply that makes these calls and then claims to be done. */
export function done(...calls: Call[]): ScriptedReply {
  return { calls: [...calls, { name: 'attempt_completion', input: { result: 'Done.' } }] };
}

/** A reply that never comes, until the test lets it. */
export function held(reply: ScriptedReply = {}): ScriptedReply & { release: () => void } {
  const { promise, resolve } = Promise.withResolvers<void>();
  return { text: 'Thinking.', ...reply, hold: promise, release: resolve };
}
