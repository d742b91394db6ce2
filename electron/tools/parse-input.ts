import { z } from 'zod';
import { ToolError, type ToolSpec } from './tool.ts';

/** Enough for a list in a string, of items in strings, with lists in strings. */
const MAX_ROUNDS = 3;

type Holder = Record<PropertyKey, unknown>;

/** A list or an object that came as JSON in a string, a list that came as lines, or one item in place of a list. */
function reshape(value: unknown, expected: string): unknown {
  if (typeof value === 'string' && /^\s*[[{]/.test(value)) {
    try {
      return JSON.parse(value);
    } catch {
      return value;
    }
  }
  if (expected !== 'array' || value === undefined || value === null) return value;
  return typeof value === 'string' ? value.split(/\r?\n/).filter((line) => line.trim() !== '') : [value];
}

function mend(input: unknown, { issues }: z.ZodError): void {
  for (const issue of issues) {
    if (issue.code !== 'invalid_type' || (issue.expected !== 'array' && issue.expected !== 'object')) continue;
    const key = issue.path.at(-1);
    const holder = issue.path.slice(0, -1).reduce((outer, step) => (outer as Holder | undefined)?.[step], input);
    if (key === undefined || typeof holder !== 'object' || holder === null) continue;
    (holder as Holder)[key] = reshape((holder as Holder)[key], issue.expected);
  }
}

function shapeOf(schema: z.core.JSONSchema._JSONSchema | z.core.JSONSchema._JSONSchema[] | undefined): string {
  if (typeof schema !== 'object' || Array.isArray(schema)) return 'any';
  const { type, items, properties, required = [], anyOf } = schema;
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(' | ');
  if (anyOf) return anyOf.map(shapeOf).join(' | ');
  if (type === 'array') return `[${shapeOf(items)}]`;
  if (!properties) return String(type ?? 'any');
  const fields = Object.entries(properties).map(
    ([name, inner]) => `${name}${required.includes(name) ? '' : '?'}: ${shapeOf(inner)}`,
  );
  return `{${fields.join(', ')}}`;
}

/** A call's parameters. Only their wrapping is ever mended, never a text, and never by a guess at a missing end. */
export function parseInput<Input>({ name, input: schema, adapt }: ToolSpec<Input>, given: unknown): Input {
  const first = schema.safeParse(given);
  if (first.success) return first.data;
  const mended = structuredClone(adapt && typeof given === 'object' && given !== null ? adapt(given) : given);
  for (let round = 0; round <= MAX_ROUNDS; round++) {
    const next = schema.safeParse(mended);
    if (next.success) return next.data;
    mend(mended, next.error);
  }
  const shape = shapeOf(z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }));
  throw new ToolError(`Invalid parameters for ${name}:\n${z.prettifyError(first.error)}\nIt takes ${shape}.`);
}
