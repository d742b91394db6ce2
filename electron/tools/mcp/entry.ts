import { z } from 'zod';
import { type Failure, FailureError } from '#shared/domain/failure.ts';
import type { McpTarget } from '#shared/domain/mcp.ts';
import { isRecord } from '../../platform/json.ts';

/** It also takes one that is never closed, or each of many such would be read to the end of the text. */
const VARIABLE = /\$\{([A-Za-z_]\w*)(?::-([^}]*))?(\}?)/g;

/** People write ports and switches without quotes. */
const word = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const values = z.record(z.string(), word).default({});
const stdio = z.object({
  type: z.literal('stdio'),
  command: z.string().trim().min(1),
  args: z.array(word).default([]),
  env: values,
  cwd: z.string().optional(),
});
const remote = z.object({ type: z.enum(['http', 'sse']), url: z.string().trim().min(1), headers: values });
const schema = z.discriminatedUnion('type', [stdio, remote]);

export type StdioEntry = z.infer<typeof stdio>;
export type RemoteEntry = z.infer<typeof remote>;
export type McpEntry = StdioEntry | RemoteEntry;

const EXAMPLES: Record<string, string> = {
  type: '"stdio", "http"',
  command: '"npx"',
  args: '["--port", "3000"]',
  env: '{"NAME": "value"}',
  cwd: '"tools"',
  url: '"https://example.com/mcp"',
  headers: '{"Name": "value"}',
};

/** One value of `mcpServers`. Throws a failure that names the field at fault, and never its value. */
export function parseEntry(name: string, written: unknown): McpEntry {
  if (!isRecord(written) || (written.command ?? written.url) === undefined) {
    throw new FailureError('mcpEntryIncomplete', { name });
  }
  const type = written.type ?? (written.command === undefined ? 'http' : 'stdio');
  const isAlias = typeof type === 'string' && /^streamable[-_]?http$/i.test(type);
  const { data, error } = schema.safeParse({ ...written, type: isAlias ? 'http' : type });
  if (data) return data;
  const field = String(error.issues[0]?.path[0] ?? 'type');
  throw new FailureError('mcpEntryInvalid', { name, field, example: EXAMPLES[field] ?? '' });
}

export function valuesOf(entry: McpEntry): Record<string, string> {
  return entry.type === 'stdio' ? entry.env : entry.headers;
}

function mapTexts(entry: McpEntry, change: (text: string) => string): McpEntry {
  const changed = Object.fromEntries(Object.entries(valuesOf(entry)).map(([name, value]) => [name, change(value)]));
  if (entry.type !== 'stdio') return { ...entry, url: change(entry.url), headers: changed };
  const cwd = entry.cwd && change(entry.cwd);
  return { ...entry, command: change(entry.command), args: entry.args.map(change), env: changed, cwd };
}

export interface Expansion {
  entry: McpEntry;
  /** The variables that it names, with their values if they are set. */
  read: Map<string, string | undefined>;
  warnings: Failure[];
}

/** Fills in `${NAME}` and `${NAME:-default}`. One that is unset and has no default stays as written. */
export function expandEntry(name: string, written: McpEntry, env: Record<string, string>): Expansion {
  const fold = (key: string): string => (process.platform === 'win32' ? key.toUpperCase() : key);
  const variables = new Map(Object.entries(env).map(([key, value]) => [fold(key), value]));
  const read = new Map<string, string | undefined>();
  const unset = new Set<string>();
  const entry = mapTexts(written, (text) =>
    text.replace(VARIABLE, (whole, variable: string, fallback: string | undefined, closing: string) => {
      if (closing === '') return whole;
      const value = variables.get(fold(variable));
      read.set(variable, value);
      if (fallback !== undefined) return value || fallback;
      if (value === undefined) unset.add(whole);
      return value ?? whole;
    }),
  );
  const warnings = [...unset].map((variable): Failure => ({ code: 'mcpVariableUnset', params: { name, variable } }));
  if (entry.type === 'sse') warnings.push({ code: 'mcpSseDeprecated', params: { name } });
  return { entry, read, warnings };
}

export function targetOf(entry: McpEntry): McpTarget {
  const quoted = (text: string): string => (/^[^\s"']+$/.test(text) ? text : JSON.stringify(text));
  const text =
    entry.type === 'stdio'
      ? (entry.cwd ? `cd ${quoted(entry.cwd)} && ` : '') + [entry.command, ...entry.args].map(quoted).join(' ')
      : entry.url.replace(/^(\w+:\/\/)[^/\\?#]*@/, '$1…@');
  const reads = [...expandEntry('', entry, {}).read.keys()];
  return { transport: entry.type, text, sets: Object.keys(valuesOf(entry)), reads };
}
