import { digest } from '../../platform/content-hash.ts';
import { isRecord } from '../../platform/json.ts';

/** The strictest of the providers' rules is up to 64 letters, digits, `_` and `-`. */
const MAX_NAME = 64;
const PLAIN_SERVER = /^[a-zA-Z\d-]+(_[a-zA-Z\d-]+)*$/;

/**
 * `mcp__SERVER__TOOL` where that is valid and can be read only one way, else a form with a hash. It depends on nothing
 * but the two names, so a saved approval rule never comes to cover another tool.
 */
export function toolName(server: string, tool: string): string {
  const plain = `mcp__${server}__${tool}`;
  if (PLAIN_SERVER.test(server) && /^[\w-]+$/.test(tool) && plain.length <= MAX_NAME) return plain;
  const safe = (text: string): string => text.replace(/[^\w-]+/g, '_');
  return `mcp_${digest([server, tool]).slice(0, 10)}_${safe(server).slice(0, 14)}__${safe(tool)}`.slice(0, MAX_NAME);
}

/** Providers turn down the whole request if one tool's schema is not a plain object at its top. The server still validates. */
export function offeredSchema(schema: Record<string, unknown>): Record<string, unknown> {
  const { $schema: _dialect, not: _not, enum: _enum, allOf, anyOf, oneOf, ...rest } = schema;
  const branches = [allOf, anyOf, oneOf].flat().filter(isRecord);
  const properties = [...branches, rest].flatMap((part) =>
    isRecord(part.properties) ? Object.entries(part.properties) : [],
  );
  const merged = Array.from(
    Map.groupBy(properties, ([name]) => name),
    ([name, forms]) => {
      const distinct = [...new Map(forms.map(([, form]) => [digest(form), form])).values()];
      return [name, distinct.length === 1 ? distinct[0] : { anyOf: distinct }] as const;
    },
  );
  return { ...rest, type: 'object', properties: Object.fromEntries(merged) };
}
