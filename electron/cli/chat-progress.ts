import type { ChatEvent, ToolCall } from '#shared/domain/chat.ts';
import { describeFailure } from '#shared/domain/failure.ts';
import { describeCheat } from '#shared/i18n/describe.ts';
import type { EventOf } from '../chat/log-queries.ts';
import { count, progress } from './output.ts';
import { reportJournal } from './rigor-progress.ts';

const MAX_LINE_LENGTH = 160;

function firstLine(text: string): string {
  const line = text.trim().split('\n', 1)[0] ?? '';
  return line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line;
}

function describeCall({ name, input }: ToolCall): string {
  const { command, pattern, path, url } = (input ?? {}) as Record<string, unknown>;
  const subject = [command, pattern, path, url].find((value) => typeof value === 'string');
  return subject === undefined ? name : `${name} ${firstLine(subject)}`;
}

function reportUndo({ changes, conflicts }: EventOf<'undo.done'>): void {
  for (const { path } of changes.files) progress(`  undone: ${path}`, 'dim');
  for (const path of conflicts) progress(`  not undone in full, since it has changed again: ${path}`, 'yellow');
}

function report(event: ChatEvent, calls: Map<string, ToolCall>): void {
  if (event.type === 'assistant') for (const call of event.calls) calls.set(call.id, call);
  if (event.type === 'tool.finished') {
    const call = calls.get(event.callId);
    if (!call || event.card?.kind === 'completion') return;
    // The journal's own line says the same.
    if (event.status === 'ok' && call.name.startsWith('rigor_')) return;
    if (event.status === 'ok') progress(`  ${describeCall(call)}`, 'dim');
    else progress(`  ${describeCall(call)}: ${firstLine(event.output)}`, 'yellow');
  }
  if (event.type === 'attempt.judged') {
    const { number, verdict, left, cheats, by } = event.attempt;
    const who = by === 'fixer' ? ' (the fix command)' : '';
    const rest = verdict === 'fixed' || verdict === 'suspect' ? '' : `, ${count(left, 'problem')} left`;
    progress(`Attempt ${number} on ${event.build}${who}: ${verdict}${rest}`, verdict === 'fixed' ? 'green' : 'yellow');
    for (const cheat of cheats) progress(`  ${describeCheat(cheat, 'en')}`, 'yellow');
  }
  if (event.type === 'note')
    progress(describeFailure(event.failure), /^autofix(Committed|Pushed)/.test(event.failure.code) ? 'dim' : 'yellow');
  if (event.type === 'rigor.recorded') reportJournal(event.entry);
  if (event.type === 'context.compacted') progress('  The context was full, and has been compacted.', 'dim');
  if (event.type === 'writes.forbidden')
    progress(`  Changed while that was forbidden: ${event.paths.join(', ')}`, 'yellow');
  if (event.type === 'turn.ended')
    for (const cheat of event.cheats ?? []) progress(`  ${describeCheat(cheat, 'en')}`, 'yellow');
  if (event.type === 'undo.done') reportUndo(event);
}

/** Prints what the agent does, a line for each step. */
export function chatPrinter(): (event: ChatEvent) => void {
  const calls = new Map<string, ToolCall>();
  return (event) => report(event, calls);
}
