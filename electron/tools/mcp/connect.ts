import { parseEntry } from './entry.ts';
import { McpServer, type McpServerOptions } from './server.ts';

/**
 * Starts or contacts a server whose `entry` is in the format of `.mcp.json`. The caller must have the user's yes to it,
 * takes its `tools`, and calls `dispose`. Rejects with a failure, and then leaves nothing running.
 */
export async function connectMcpServer(name: string, entry: unknown, options: McpServerOptions): Promise<McpServer> {
  const server = new McpServer(name, parseEntry(name, entry), options);
  try {
    await server.connect();
    return server;
  } catch (error) {
    await server.dispose();
    throw error;
  }
}
