import { z } from 'zod';

/** Models send null for what they leave out, and small ones put numbers and booleans in quotes. */
export function optional<Schema extends z.ZodType>(
  schema: Schema,
): z.ZodOptional<z.ZodType<z.output<Schema> | undefined>> {
  const lenient = (value: unknown): unknown => {
    if (value === null || value === '') return undefined;
    const quoted = typeof value === 'string' && /^(true|false|0|-?[1-9]\d*)$/.test(value);
    return quoted && !schema.safeParse(value).success ? JSON.parse(value) : value;
  };
  return z.preprocess(lenient, schema.optional()).optional();
}

const LABEL_FIELDS = ['text', 'label', 'title', 'content', 'step', 'option', 'name', 'description', 'value'];

/** The words of an item that a model has sent as a number, or as an object in some other agent's format. */
export function labelOf(value: unknown): unknown {
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  if (typeof value !== 'object' || value === null) return value;
  return (
    LABEL_FIELDS.map((name): unknown => Reflect.get(value, name)).find((text) => typeof text === 'string') ?? value
  );
}
