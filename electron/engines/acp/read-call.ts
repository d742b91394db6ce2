import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Diff, ToolCallUpdate, ToolKind } from '@agentclientprotocol/sdk';
import { programName, quote } from '../../builds/detect/shell-words.ts';
import { isRecord, parseJson } from '../../platform/json.ts';
import { firstText, listOf, recordOf } from './loose-json.ts';

/** The name under which agents know our MCP server. */
export const SERVER_NAME = 'greenloop';

/** All that an agent has said of one call. */
export type AgentCall = ToolCallUpdate & { firstTitle?: string };

/** What a call means in our terms. Paths are as the agent gave them. */
export type Intent =
  | { kind: 'read'; path: string }
  | { kind: 'search'; path: string; pattern?: string }
  | { kind: 'edit'; path: string; diffs: Diff[] }
  | { kind: 'delete'; path: string }
  | { kind: 'command'; command: string; cwd?: string }
  | { kind: 'fetch'; url: string }
  | {
      kind: 'foreign';
      name: string;
      input: Record<string, unknown>;
      /** What the agent says that it does, though not to what. */
      declared?: ToolKind;
      /** The command and the files that it names. */
      hints?: Intent[];
    };

const PATH_KEYS = [
  'file_path',
  'filePath',
  'filepath',
  'path',
  'absolute_path',
  'notebook_path',
  'dir_path',
  'file',
  'filename',
  'fileName',
  'file_name',
  'target_file',
  'paths',
  'files',
];
const MOVE_KEYS = ['source', 'destination', 'from', 'to', 'old_path', 'new_path'];
const FOLDER_KEYS = ['workdir', 'directory', 'dir_path', 'cwd'];
const MAX_NAME_LENGTH = 80;
/** Such as "Edit src/a.ts", or "Writing to `a.txt`". */
const TITLED_PATH = /^(?:\p{L}+(?: to| file)?:? )?([`'"]?)([^\s`'"]*(?:[\\/][^\s`'"]+|\.\p{L}\w*))\1$/u;

/** The protocol allows any value, and some agents pass on the very text that their model wrote. */
function inputOf(rawInput: unknown): Record<string, unknown> {
  if (typeof rawInput !== 'string') return listOf(rawInput).length > 0 ? { rawInput } : recordOf(rawInput);
  const parsed = parseJson(rawInput);
  if (isRecord(parsed)) return parsed;
  // Then it is a command, or a patch.
  return rawInput === '' ? {} : { rawInput };
}

function plainPath(given: string): string {
  try {
    return /^file:/i.test(given) ? fileURLToPath(given) : given;
  } catch {
    // Another computer's file is no file of the project.
    return given.replace(/^file:/i, '');
  }
}

/** An update holds only what has changed, and a permission request often less than was known before it. */
export function mergeCall(known: AgentCall | undefined, update: ToolCallUpdate): AgentCall {
  const given = Object.entries(update).filter(([, value]) =>
    Array.isArray(value) ? value.length > 0 : value !== null && value !== undefined,
  );
  const merged: AgentCall = { ...known, ...Object.fromEntries(given), toolCallId: update.toolCallId };
  return {
    ...merged,
    kind: merged.kind === 'other' ? (known?.kind ?? 'other') : merged.kind,
    firstTitle: known?.firstTitle ?? update.title ?? undefined,
    rawInput: { ...recordOf(known?.rawInput), ...inputOf(update.rawInput) },
    _meta: { ...known?._meta, ...update._meta },
  };
}

/** A program and its arguments as a line for the shell. What a shell is given to run is that line itself. */
export function commandLine(command: string, args: readonly string[]): string {
  if (args.length === 0) return command;
  const [flag = '', script] = args;
  const isShell = /^(\/(usr\/)?bin\/)?(ba|z)?sh$/.test(command) || /^cmd$/i.test(programName(command));
  if (isShell && args.length === 2 && /^(-l?c|\/c)$/i.test(flag) && script) return script;
  return [command, ...args].map((word) => quote(word, process.platform)).join(' ');
}

function toolNameOf({ name, _meta: meta }: AgentCall): string | undefined {
  return firstText(name, meta?.toolName, recordOf(meta?.claudeCode).toolName);
}

export function textsOf({ content }: AgentCall): string[] {
  return (content ?? []).flatMap((item) =>
    item.type === 'content' && item.content.type === 'text' ? item.content.text : [],
  );
}

/** The name of the tool of ours that it calls, if it does. No field that its model words freely is trusted for this. */
export function bridgedToolOf(call: AgentCall): string | undefined {
  const { _meta: meta } = call;
  const input = recordOf(call.rawInput);
  if (meta?.is_mcp_tool_call) return input.server === SERVER_NAME ? firstText(input.tool) : undefined;
  const gemini = recordOf(recordOf(meta?.['gemini-cli']).mcp);
  if (gemini.server_name) return gemini.server_name === SERVER_NAME ? firstText(gemini.tool_name) : undefined;
  const named = toolNameOf(call) ?? ((call.kind ?? 'other') === 'other' ? call.firstTitle : undefined);
  const [, prefixed, suffixed] =
    /^(?:(?:mcp[_.]{1,2})?greenloop(?:__?|[./]|: )([\w.-]+)$|([\w.-]+) \(greenloop MCP Server\))/.exec(named ?? '') ??
    [];
  return prefixed ?? suffixed;
}

function commandOf(call: AgentCall): Intent[] {
  const input = recordOf(call.rawInput);
  const given = input.command ?? input.cmd ?? (call.kind === 'execute' ? input.rawInput : undefined);
  const words = [...(typeof given === 'string' ? [given] : listOf(given)), ...listOf(input.args)];
  const plain = words.filter((word) => typeof word !== 'object');
  // With an object for a word, the command cannot be told. Any other kind of call is judged by what can be.
  if (call.kind === 'execute' && plain.length < words.length) return [];
  const [program, ...args] = plain.map(String);
  // Gemini CLI sends no input: its title is the command, and a line of text names the folder.
  const command = program
    ? commandLine(program, args)
    : call.kind === 'execute' && Object.keys(input).length === 0 && call.title;
  const described = /^\[(?:current working directory|in) (.+?)\](?: \(|$)/s.exec(textsOf(call)[0] ?? '')?.[1];
  const cwd = firstText(...FOLDER_KEYS.map((key) => input[key]), described);
  return command ? [{ kind: 'command', command, cwd }] : [];
}

/** One file is often named twice, from the root and in full. `link/..` is no such spelling: it may lead anywhere. */
function identityOf(root: string, given: string): string {
  const path = plainPath(given);
  return path.includes('..') ? path : resolve(root, path);
}

function pathsOf(call: AgentCall, root: string): string[] {
  const input = recordOf(call.rawInput);
  const keys = call.kind === 'move' ? [...PATH_KEYS, ...MOVE_KEYS] : PATH_KEYS;
  const given = [
    ...(call.content ?? []).flatMap((item) => (item.type === 'diff' ? item.path : [])),
    ...(call.locations ?? []).map(({ path }) => path),
    ...keys.flatMap((key) => [input[key], ...listOf(input[key])].flatMap((value) => firstText(value) ?? [])),
  ].map(plainPath);
  return [...Map.groupBy(given, (path) => identityOf(root, path)).values()].flatMap((spellings) =>
    spellings.slice(0, 1),
  );
}

/** Only where the title is all that there is, and is neither an address nor shortened. */
function titledPathOf({ kind, title, rawInput }: AgentCall): string[] {
  const onlyTitle = (kind === 'edit' || kind === 'read') && Object.keys(recordOf(rawInput)).length === 0;
  const path = onlyTitle && title && title.length < 500 ? TITLED_PATH.exec(title)?.[2] : undefined;
  return path && !/:\/\/|\.{3}|…/.test(path) ? [path] : [];
}

function knownIntentsOf(call: AgentCall, root: string): Intent[] {
  const input = recordOf(call.rawInput);
  const diffs = (call.content ?? []).filter((item) => item.type === 'diff');
  const named = pathsOf(call, root);
  const paths = named.length > 0 ? named : titledPathOf(call);
  const diffsByFile = Map.groupBy(diffs, ({ path }) => identityOf(root, path));
  const edits = (): Intent[] =>
    paths.map((path) => ({ kind: 'edit', path, diffs: diffsByFile.get(identityOf(root, path)) ?? [] }));

  if (call.kind === 'execute') return commandOf(call);
  if (call.kind === 'delete') return paths.map((path) => ({ kind: 'delete', path }));
  if (call.kind === 'edit' || call.kind === 'move' || diffs.length > 0) return edits();
  if (call.kind === 'read') return paths.map((path) => ({ kind: 'read', path }));
  if (call.kind === 'search') {
    // With neither a pattern nor a folder, it may be a search of the web.
    const pattern = firstText(input.pattern);
    const folders = paths.length === 0 && pattern ? ['.'] : paths;
    const folder = firstText(input.path, input.dir_path);
    // With a folder given, its locations are what it has found there.
    return (folder ? [plainPath(folder)] : folders).map((path) => ({ kind: 'search', path, pattern }));
  }
  const url = call.kind === 'fetch' ? firstText(input.url) : undefined;
  return url && /^https?:$/.test(URL.parse(url)?.protocol ?? '') ? [{ kind: 'fetch', url }] : [];
}

/** Never empty: what cannot be told is foreign. A call on several files is one intent for each. */
export function intentsOf(call: AgentCall, root: string): Intent[] {
  const { _meta: meta, title } = call;
  const known = meta?.is_mcp_tool_call ? [] : knownIntentsOf(call, root);
  if (known.length > 0) return known;
  const tool = (toolNameOf(call) ?? call.firstTitle ?? call.kind ?? 'tool')
    .replace(/\s+/g, ' ')
    .slice(0, MAX_NAME_LENGTH);
  const input = { ...(title && title !== tool && { title }), ...recordOf(call.rawInput) };
  // With the prefix, a rule that is saved for it covers no tool of ours.
  const foreign = { kind: 'foreign', name: `agent: ${tool.toWellFormed()}`, input } as const;
  // To an MCP server, a "path" or a "command" can mean anything.
  const isMcp = meta?.is_mcp_tool_call || recordOf(meta?.['gemini-cli']).mcp || /^mcp[_.]| MCP Server\)/.test(tool);
  if (isMcp) return [foreign];
  const reads = pathsOf(call, root).map((path): Intent => ({ kind: 'read', path }));
  return [{ ...foreign, declared: call.kind ?? undefined, hints: [...commandOf(call), ...reads] }];
}
