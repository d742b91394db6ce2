import type { ServerContext } from '@modelcontextprotocol/server';

/** MCP clients give up on a call that is silent for a minute, and a build or a card can take much longer. */
const PROGRESS_MS = 10_000;

/** Tells the client now and then that `work` goes on, if it has asked for that. */
export function reportProgress<Value>({ mcpReq }: ServerContext, work: Promise<Value>): Promise<Value> {
  const { _meta: meta } = mcpReq;
  const progressToken = meta?.progressToken;
  if (progressToken === undefined) return work;
  let progress = 0;
  const timer = setInterval(() => {
    const params = { progressToken, progress: ++progress };
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => undefined);
  }, PROGRESS_MS);
  return work.finally(() => clearInterval(timer));
}
