import {
  FilePen,
  FilePlus,
  FileText,
  Flag,
  ListTree,
  type LucideIcon,
  Puzzle,
  Search,
  SquareTerminal,
} from 'lucide-react';
import type { ToolCall } from '#shared/domain/chat.ts';
import type { TextKey, Words } from '../../../i18n/words.ts';

/** `about` names the parameter that says what a call is about. */
const TOOLS = new Map<string, { icon: LucideIcon; label: TextKey; about?: string }>([
  ['read_file', { icon: FileText, label: 'feed.tool.read', about: 'path' }],
  ['search_files', { icon: Search, label: 'feed.tool.search', about: 'pattern' }],
  ['list_files', { icon: ListTree, label: 'feed.tool.list', about: 'path' }],
  ['apply_diff', { icon: FilePen, label: 'feed.tool.edit', about: 'path' }],
  ['write_to_file', { icon: FilePlus, label: 'feed.tool.write', about: 'path' }],
  ['execute_command', { icon: SquareTerminal, label: 'feed.tool.run', about: 'command' }],
  ['attempt_completion', { icon: Flag, label: 'feed.tool.complete' }],
]);

/** A call's input is as the model sent it, so it may be anything. */
export function parametersOf({ input }: ToolCall): [name: string, value: string][] {
  const entries: [string, unknown][] =
    typeof input === 'object' && input !== null ? Object.entries(input) : [['input', input]];
  return entries.map(([name, value]) => [
    name,
    typeof value === 'string' ? value : (JSON.stringify(value, null, 2) ?? ''),
  ]);
}

export function describeCall(call: ToolCall, { t }: Words): { icon: LucideIcon; label: string; subject: string } {
  const tool = TOOLS.get(call.name);
  if (!tool) return { icon: Puzzle, label: call.name, subject: '' };
  const [, subject = ''] = parametersOf(call).find(([name]) => name === tool.about) ?? [];
  return { icon: tool.icon, label: t(tool.label), subject };
}
