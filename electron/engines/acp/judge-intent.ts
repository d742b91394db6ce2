import { stat } from 'node:fs/promises';
import path from 'node:path';
import type { Diff } from '@agentclientprotocol/sdk';
import type { Mode } from '#shared/domain/approval.ts';
import type { ToolCard } from '#shared/domain/chat.ts';
import { quote } from '../../builds/detect/shell-words.ts';
import type { Action, JudgedPath, WriteAction } from '../../permissions/action.ts';
import { addsIgnoreRule, isParserFile } from '../../permissions/ignore-rules.ts';
import { judgeCommand } from '../../permissions/judge-command.ts';
import { judgePath } from '../../permissions/judge-path.ts';
import { relativeInside } from '../../platform/paths.ts';
import { editCard } from '../../tools/edit-card.ts';
import type { Intent } from './read-call.ts';

/** From the root if it lies inside, as our own tools name a file. */
export function shownPath(root: string, file: string): string {
  const absolute = path.resolve(root, file);
  return (relativeInside(root, absolute) ?? absolute) || '.';
}

/** The call of ours that an intent is shown as, so that it gets the same card. */
export function shownCall(root: string, intent: Intent): { name: string; input: Record<string, unknown> } {
  if (intent.kind === 'foreign') return { name: intent.name, input: intent.input };
  if (intent.kind === 'fetch') return { name: 'web_fetch', input: { url: intent.url } };
  if (intent.kind === 'command') {
    const cwd = shownPath(root, intent.cwd ?? '.');
    return { name: 'execute_command', input: { command: intent.command, ...(cwd !== '.' && { cwd }) } };
  }
  const input = { path: shownPath(root, intent.path) };
  if (intent.kind === 'read') return { name: 'read_file', input };
  if (intent.kind === 'delete') return { name: 'agent: delete', input };
  if (intent.kind === 'edit') {
    const creates = intent.diffs.length > 0 && intent.diffs.every(({ oldText }) => !oldText);
    return { name: creates ? 'write_to_file' : 'apply_diff', input };
  }
  const { pattern } = intent;
  return pattern ? { name: 'search_files', input: { pattern, ...input } } : { name: 'list_files', input };
}

export function diffCard(
  name: string,
  diffs: readonly Pick<Diff, 'oldText' | 'newText'>[],
  mask: (text: string) => string,
): ToolCard | undefined {
  if (diffs.length === 0) return undefined;
  const cards = diffs.map(({ oldText, newText }) => editCard(name, mask(oldText ?? ''), mask(newText)));
  const sum = (key: 'linesAdded' | 'linesRemoved'): number => cards.reduce((total, card) => total + card[key], 0);
  const patch = cards.map((card) => card.patch).join('\n');
  return { kind: 'edit', path: name, patch, linesAdded: sum('linesAdded'), linesRemoved: sum('linesRemoved') };
}

/** An edit of a parser file whose text is not known may add any rule. */
export async function writeAction(
  root: string,
  file: JudgedPath,
  diffs: readonly Pick<Diff, 'oldText' | 'newText'>[],
): Promise<WriteAction> {
  if (!(await isParserFile(root, file))) return { kind: 'write', path: file };
  const adds = diffs.length === 0 || diffs.some(({ oldText, newText }) => addsIgnoreRule(oldText ?? '', newText));
  return { kind: 'write', path: file, addsIgnoreRule: adds };
}

/** It asks like an MCP tool, unless what little it shows of itself belongs in a stricter column of the mode table. */
async function foreignAction(root: string, mode: Mode, intent: Extract<Intent, { kind: 'foreign' }>): Promise<Action> {
  const { declared, hints = [] } = intent;
  const here = await judgePath(root, '.');
  const isDelicate = (file: JudgedPath): boolean => file.protected || file.relative === undefined;
  const changesFiles = declared === 'edit' || declared === 'delete' || declared === 'move';
  if (mode === 'plan' && changesFiles) return { kind: 'write', path: here };
  for (const hint of hints) {
    // What is no path at all says nothing.
    const action = await actionOf(root, mode, hint).catch(() => undefined);
    if (action?.kind === 'read' && isDelicate(action.path)) return action;
    if (action?.kind !== 'command') continue;
    if (mode === 'plan' || action.destructive || [action.cwd, ...action.paths].some(isDelicate)) return action;
  }
  // It names no file or command, so nothing shows that it stays inside the project.
  const unreadable = changesFiles || declared === 'execute';
  return unreadable ? { kind: 'command', command: '', cwd: here, destructive: false, paths: [] } : { kind: 'foreign' };
}

/** What the gate is asked. */
export async function actionOf(root: string, mode: Mode, intent: Intent): Promise<Action> {
  if (intent.kind === 'foreign') return foreignAction(root, mode, intent);
  if (intent.kind === 'fetch') return { kind: 'host', host: new URL(intent.url).host };
  if (intent.kind === 'command') return judgeCommand(root, intent.command, intent.cwd);
  const file = await judgePath(root, intent.path);
  if (intent.kind === 'edit') return writeAction(root, file, intent.diffs);
  if (intent.kind !== 'delete') return { kind: 'read', path: file };
  const isFolder = (await stat(file.absolute).catch(() => undefined))?.isDirectory();
  return isFolder
    ? judgeCommand(root, `rm -rf ${quote(file.absolute, process.platform)}`)
    : { kind: 'write', path: file };
}
