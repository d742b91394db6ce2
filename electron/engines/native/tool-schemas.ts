import { z } from 'zod';
import type { ToolSpec } from '../../tools/tool.ts';
import type { FunctionTool } from './sdk-types.ts';

/** Goes out with every request, so it holds nothing that tells the model nothing. */
export function describeTool({ name, description, input }: ToolSpec): FunctionTool {
  const schema = z.toJSONSchema(input, {
    io: 'input',
    unrepresentable: 'any',
    override({ jsonSchema }) {
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  delete schema.$schema;
  return { type: 'function', name, description, inputSchema: schema as FunctionTool['inputSchema'] };
}
