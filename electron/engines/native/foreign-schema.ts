import type { Provider } from '#shared/domain/models.ts';
import { isRecord } from '../../platform/json.ts';

type Schema = Record<string, unknown>;

const TYPES = new Set(['object', 'array', 'string', 'number', 'integer', 'boolean', 'null']);
const BOUNDS = ['minimum', 'maximum', 'minItems', 'maxItems'];
/** Some provider refuses each of these for some of its values, so the model reads them in the description. */
const HINTS = ['format', 'pattern', 'default', 'minLength', 'maxLength', 'exclusiveMinimum', 'exclusiveMaximum'];
const DEEPEST = 8;
/** References that multiply one another would otherwise expand without end. */
const MOST_NODES = 2000;

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const fieldsOf = (value: unknown): Schema => (isRecord(value) ? value : {});

function lookUp(root: Schema, reference: string): unknown {
  if (!reference.startsWith('#')) return undefined;
  const keys = reference.split('/').slice(1);
  return keys.reduce<unknown>(
    (node, key) =>
      Array.isArray(node) ? node[Number(key)] : fieldsOf(node)[key.replace('~1', '/').replace('~0', '~')],
    root,
  );
}

function merge(a: Schema, b: Schema): Schema {
  const properties =
    (a.properties ?? b.properties) ? { ...fieldsOf(a.properties), ...fieldsOf(b.properties) } : undefined;
  return { ...a, ...b, properties, required: [...listOf(a.required), ...listOf(b.required)] };
}

class Rewriter {
  readonly #root: Schema;
  readonly #provider: Provider;
  #nodes = 0;

  constructor(root: Schema, provider: Provider) {
    this.#root = root;
    this.#provider = provider;
  }

  /** `open` holds the references that are being expanded, so that a cycle ends at its second visit. */
  rewrite(value: unknown, depth: number, open: string[]): Schema {
    const inside = [...open];
    const source = this.#inline(value, inside);
    const inner = (child: unknown): Schema => (depth < DEEPEST ? this.rewrite(child, depth + 1, inside) : {});
    const hints = HINTS.filter((key) => source[key] !== undefined).map(
      (key) => `${key}: ${JSON.stringify(source[key])}`,
    );
    const schema: Schema = {};

    const named = [source.type].flat().filter((type) => typeof type === 'string' && TYPES.has(type));
    const types = [...new Set(named.length === 0 && source.properties ? ['object'] : named)];
    const variants = listOf(source.anyOf ?? source.oneOf);
    if (variants.length > 0) schema.anyOf = variants.map(inner);
    if (types.length === 1) schema.type = types[0];
    else if (types.length > 1 && variants.length === 0) {
      schema.anyOf = types.map((type) => inner({ type, properties: source.properties, items: source.items }));
    }

    const values = 'const' in source ? [source.const] : listOf(source.enum);
    const listable = this.#provider !== 'google' || values.every((one) => typeof one === 'string' && one !== '');
    if (values.length > 0 && listable) schema.enum = values;
    else if (values.length > 0) hints.push(`one of: ${JSON.stringify(values)}`);
    if (!schema.type && !schema.anyOf && typeof values[0] === 'string' && listable) schema.type = 'string';
    for (const key of BOUNDS) if (typeof source[key] === 'number') schema[key] = source[key];

    if (schema.type === 'array') {
      const tuple = listOf(source.prefixItems ?? source.items);
      schema.items = inner(tuple.length > 0 ? { anyOf: tuple } : source.items);
    }
    if (schema.type === 'object') {
      const fields = Object.entries(fieldsOf(source.properties));
      schema.properties = Object.fromEntries(fields.map(([name, field]) => [name, inner(field)]));
      const required = fields.map(([name]) => name).filter((name) => listOf(source.required).includes(name));
      if (required.length > 0) schema.required = required;
      const others = source.additionalProperties;
      if (others !== undefined) schema.additionalProperties = typeof others === 'boolean' ? others : inner(others);
    }

    const words = typeof source.description === 'string' ? source.description.toWellFormed() : '';
    const description = `${words} ${hints.length > 0 ? `(${hints.join(', ')})` : ''}`.trim();
    return description ? { ...schema, description } : schema;
  }

  #inline(value: unknown, open: string[]): Schema {
    const { $ref, allOf, ...own } = fieldsOf(value);
    if (++this.#nodes > MOST_NODES) return {};
    const parts = [...listOf(allOf)];
    if (typeof $ref === 'string' && !open.includes($ref)) {
      open.push($ref);
      parts.push(lookUp(this.#root, $ref));
    }
    return [...parts.map((part) => this.#inline(part, open)), own].reduce(merge);
  }
}

/**
 * Rewrites a schema from elsewhere, such as an MCP server, in the part of JSON Schema that the provider takes. One
 * refused schema would fail every request of the chat, while a looser one costs nothing: the tool checks its input.
 */
export function acceptableSchema(source: Schema, provider: Provider): Schema {
  const { anyOf, enum: _values, items: _items, ...root } = new Rewriter(source, provider).rewrite(source, 0, ['#']);
  // No provider takes a choice at the root, so its variants' fields become optional ones.
  const fields = [...listOf(anyOf), root].flatMap((variant) => Object.entries(fieldsOf(fieldsOf(variant).properties)));
  const properties = [...Map.groupBy(fields, ([name]) => name)].map(([name, found]) => {
    const forms = [...new Map(found.map(([, form]) => [JSON.stringify(form), form])).values()];
    return [name, forms.length === 1 ? forms[0] : { anyOf: forms }] as const;
  });
  return { ...root, type: 'object', properties: Object.fromEntries(properties) };
}
