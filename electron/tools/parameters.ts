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
