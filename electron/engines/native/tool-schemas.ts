import { z } from 'zod';
import type { Provider } from '#shared/domain/models.ts';
import type { ToolSpec } from '../../tools/tool.ts';
import { acceptableSchema } from './foreign-schema.ts';
import type { FunctionTool } from './sdk-types.ts';

/** Goes out with every request, so it holds nothing that tells the model nothing. */
function ownSchema(input: ToolSpec['input']): object {
  const schema = z.toJSONSchema(input, {
    io: 'input',
    unrepresentable: 'any',
    override({ jsonSchema }) {
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  delete schema.$schema;
  return schema;
}

export function describeTool({ name, description, input, jsonSchema }: ToolSpec, provider: Provider): FunctionTool {
  const inputSchema = jsonSchema ? acceptableSchema(jsonSchema, provider) : ownSchema(input);
  // Left to itself, OpenAI makes a schema strict, and with that every optional parameter required.
  return { type: 'function', name, description, inputSchema, ...(provider === 'openai' && { strict: false }) };
}
