import type { Provider } from '#shared/domain/models.ts';
import { Rejection, requireObject } from './wire-format.ts';

type Schema = Record<string, unknown>;

function checkNode(node: unknown, provider: Provider): void {
  requireObject(node, 'A schema');
  const { type, items, properties = {}, required = [], anyOf = [], oneOf = [], ...rest } = node as Schema;
  if (type === 'array' && items === undefined) throw new Rejection('Invalid schema: an array is missing items.');
  if (!Array.isArray(required) || required.some((name: string) => !Object.hasOwn(properties as Schema, name))) {
    throw new Rejection('Invalid schema: a required property is not defined.');
  }
  if (typeof rest.exclusiveMinimum === 'boolean') throw new Rejection('Invalid schema: it must match draft 2020-12.');
  if (provider === 'google' && ('$ref' in rest || '$schema' in rest)) {
    throw new Rejection('Invalid schema: $ref and $schema are not supported.');
  }
  const children = [Object.values(properties as Schema), anyOf, oneOf, items === undefined ? [] : [items]].flat();
  for (const child of children) checkNode(child, provider);
}

/** What providers are known to refuse in a tool's parameters, each rule at its strictest. */
export function checkSchema(schema: unknown, provider: Provider): void {
  checkNode(schema, provider);
  const root = schema as Schema;
  if (root.type !== 'object' || !root.properties || ['anyOf', 'oneOf', 'allOf', 'enum'].some((key) => key in root)) {
    throw new Rejection('Invalid schema: the root must be a plain object with properties.');
  }
}
