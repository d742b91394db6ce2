import { type CallToolResult, McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { describeFailure } from '#shared/domain/failure.ts';
import manifest from '../../package.json' with { type: 'json' };
import { failuresOf } from '../app/calls/call.ts';
import { resolveFolder } from '../app/folders.ts';
import { type ProjectTool, projectTools } from '../app/project-tools/project-tools.ts';
import { reportProgress } from '../engines/acp/report-progress.ts';
import { callProject } from './call-project.ts';
import { EXIT, progress } from './output.ts';
import { onStopSignal } from './signals.ts';

/** The project is held only for the call, so that the user's own app is not locked out in between. */
async function call(dir: string, tool: ProjectTool, input: unknown, cancelled: AbortSignal): Promise<CallToolResult> {
  try {
    cancelled.throwIfAborted();
    const text = await callProject(dir, { command: 'mcp', tool: tool.name, input }, { signal: cancelled });
    return { content: [{ type: 'text', text }], structuredContent: JSON.parse(text) as Record<string, unknown> };
  } catch (error) {
    const text = failuresOf(error)
      .map((failure) => describeFailure(failure))
      .join('\n');
    return { content: [{ type: 'text', text }], isError: true };
  }
}

/** Serves until the client closes its input, or a signal comes. */
export async function mcp(dir: string): Promise<number> {
  const folder = await resolveFolder(dir);
  const stop = new AbortController();
  const stopped = new Promise((resolve) => stop.signal.addEventListener('abort', resolve));
  const ignoreSignals = onStopSignal(() => stop.abort());
  for (const event of ['end', 'close']) process.stdin.once(event, () => stop.abort());
  // One call at a time, since the second would find the project held by the first.
  let queue: Promise<unknown> = Promise.resolve();

  const createServer = (): McpServer => {
    const server = new McpServer({ name: 'greenloop', version: manifest.version });
    for (const tool of projectTools) {
      const { name, description, input: inputSchema, readOnly } = tool;
      server.registerTool(
        name,
        { description, inputSchema, annotations: { readOnlyHint: readOnly } },
        (input, context) => {
          const result = queue.then(() =>
            call(folder, tool, input, AbortSignal.any([stop.signal, context.mcpReq.signal])),
          );
          queue = result;
          return reportProgress(context, result);
        },
      );
    }
    return server;
  };
  const served = serveStdio(createServer, { onerror: (error) => progress(`greenloop: ${error.message}`, 'yellow') });
  if (process.stdin.isTTY) progress(`Serving ${folder} over MCP on stdin and stdout. Press Ctrl-C to stop.`, 'dim');

  await stopped;
  await queue;
  await served.close();
  process.stdin.destroy();
  ignoreSignals();
  return EXIT.done;
}
