import type { Client, Tool as ListedTool, RequestOptions } from '@modelcontextprotocol/client';
import { z } from 'zod';
import type { Tool, ToolResult } from '../tool.ts';
import { resultOf } from './results.ts';
import { offeredSchema, toolName } from './tool-spec.ts';

const MAX_DESCRIPTION = 2000;
const READ_RESOURCE = 'read_resource';

export type Send = (client: Client, options: RequestOptions) => Promise<ToolResult>;

export interface McpTool extends Tool {
  /** As the server calls it. */
  ownName: string;
}

interface Offer {
  server: string;
  listed: readonly ListedTool[];
  hasResources: boolean;
  mask(text: string): string;
  request(send: Send, signal: AbortSignal): Promise<ToolResult>;
}

/** A server's hints that a tool is harmless are its own word, so every tool is `foreign`. */
export function toolsOf(offer: Offer): McpTool[] {
  const tool = <Input>(
    ownName: string,
    description: string,
    input: z.ZodType<Input>,
    sender: (input: Input) => Send,
  ): McpTool => ({
    name: toolName(offer.server, ownName),
    ownName,
    description: offer.mask(description).slice(0, MAX_DESCRIPTION).toWellFormed(),
    input,
    action: () => Promise.resolve({ kind: 'foreign' }),
    run: (given, { signal }) => offer.request(sender(given as Input), signal),
  });

  const distinct = new Map(offer.listed.map((listed) => [listed.name, listed]));
  const tools: McpTool[] = Array.from(distinct.values(), ({ name, title, description, inputSchema }) => ({
    ...tool(
      name,
      description || title || name,
      z.record(z.string(), z.unknown()),
      (input) => async (client, options) => resultOf(await client.callTool({ name, arguments: input }, options)),
    ),
    jsonSchema: offeredSchema(inputSchema),
  }));
  if (offer.hasResources && !distinct.has(READ_RESOURCE)) {
    const description = `Reads a resource of ${offer.server}. With no uri, lists them.`;
    tools.push(
      tool(READ_RESOURCE, description, z.object({ uri: z.string().optional() }), ({ uri }) =>
        uri ? readResource(uri) : listResources,
      ),
    );
  }
  return tools;
}

function readResource(uri: string): Send {
  return async (client, options) => {
    const { contents } = await client.readResource({ uri }, options);
    return resultOf({ content: contents.map((resource) => ({ type: 'resource', resource })) });
  };
}

const listResources: Send = async (client, options) => {
  const { resources } = await client.listResources(undefined, options);
  // Many servers with resources have no method for templates.
  const templates = await client.listResourceTemplates(undefined, options).catch(() => undefined);
  const all = [
    ...resources,
    ...(templates?.resourceTemplates ?? []).map((entry) => ({ ...entry, uri: entry.uriTemplate })),
  ];
  return {
    output:
      all.map(({ uri, name, description }) => `${uri}: ${description ?? name}`).join('\n') || 'It has no resources.',
  };
};
