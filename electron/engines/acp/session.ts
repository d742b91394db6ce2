import { setTimeout as delay } from 'node:timers/promises';
import {
  type AgentCapabilities,
  type ClientConnection,
  type McpServer,
  RequestError,
  type SessionModeState,
} from '@agentclientprotocol/sdk';
import { z } from 'zod';
import type { ChatEvent } from '#shared/domain/chat.ts';
import type { Launch } from './launch.ts';

export const LOGIN_NEEDED = -32_000;
/** Some go on replaying a session after they have answered the request to load it. */
const REPLAY_PAUSE_MS = 250;

/** A reply's `engineData`. `instructions` is a digest of those that the session has had. */
const sessionMarkSchema = z.object({
  agent: z.string(),
  sessionId: z.string(),
  instructions: z.string(),
  cost: z.number(),
});
export type SessionMark = z.infer<typeof sessionMarkSchema>;

export interface Session {
  id: string;
  /** Set if it is an earlier one, which knows the first `known` events of the chat. */
  resumed?: SessionMark & { known: number };
}

export interface SessionRequest {
  agent: ClientConnection['agent'];
  capabilities: AgentCapabilities;
  launch: Launch;
  mcpServers: McpServer[];
  history: readonly ChatEvent[];
  /** When the agent last sent anything. */
  heardAt(): number;
}

function earlierSession(history: readonly ChatEvent[], key: string): Session['resumed'] {
  for (let index = history.length - 1; index >= 0; index--) {
    const event = history[index];
    const mark = event?.type === 'assistant' ? sessionMarkSchema.safeParse(event.engineData).data : undefined;
    if (mark?.agent === key) return { ...mark, known: index + 1 };
  }
  return undefined;
}

async function resume(
  request: SessionRequest,
  sessionId: string,
): Promise<{ modes?: SessionModeState | null } | undefined> {
  const { agent, capabilities, launch, mcpServers } = request;
  const params = { sessionId, cwd: launch.cwd, mcpServers };
  try {
    if (capabilities.sessionCapabilities?.resume) return (await agent.request('session/resume', params)) ?? {};
    if (!capabilities.loadSession) return undefined;
    const loaded = await agent.request('session/load', params);
    const deadline = performance.now() + launch.startMs;
    do await delay(REPLAY_PAUSE_MS);
    while (performance.now() - request.heardAt() < REPLAY_PAUSE_MS && performance.now() < deadline);
    return loaded ?? {};
  } catch (error) {
    // The agent has lost the session, so a new one is told what was said.
    if (error instanceof RequestError) return undefined;
    throw error;
  }
}

/** The chat's earlier session if the agent can take it up, and else a new one; either in the mode in which it asks. */
export async function openSession(request: SessionRequest): Promise<Session> {
  const { agent, launch, mcpServers, history } = request;
  const earlier = earlierSession(history, launch.key);
  const resumed = earlier && (await resume(request, earlier.sessionId));
  const { sessionId, modes } = resumed
    ? { ...resumed, sessionId: earlier.sessionId }
    : await agent.request('session/new', { cwd: launch.cwd, mcpServers });
  if (typeof sessionId !== 'string') throw new Error('session/new gave no sessionId');
  const asking = modes?.availableModes?.find(({ id }) => id === launch.askingMode);
  if (asking && modes?.currentModeId !== asking.id)
    await agent.request('session/set_mode', { sessionId, modeId: asking.id });
  return { id: sessionId, resumed: resumed && earlier };
}
