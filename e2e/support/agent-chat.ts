import type { Mode } from '#shared/domain/approval.ts';
import { type AgentScript, FakeAgent } from './fake-agent.ts';
import { temporaryProject } from './project.ts';
import { TestApp, type TestAppOptions } from './test-app.ts';

export const TEXT = 'one\ntwo\nthree\nfour\nfive\n';

export interface AgentChat {
  app: TestApp;
  agent: FakeAgent;
  chatId: string;
  /** Waits for the `nth` approval card, and answers it. */
  answer: (nth: number, answer: 'approve' | 'reject' | 'always', reason?: string) => Promise<void>;
  /** Each call in the log, as `name status`. */
  calls: () => Promise<string[]>;
}

/** A chat on the fake agent, with its first message sent. */
export async function agentChat(
  script: AgentScript,
  {
    mode = 'auto',
    files,
    message,
    ...options
  }: Partial<TestAppOptions> & { mode?: Mode; message?: { text: string; images?: string[] } } = {},
): Promise<AgentChat> {
  const agent = new FakeAgent(temporaryProject(), script);
  const app = await TestApp.open({
    ...options,
    files: { 'a.txt': TEXT, ...files },
    env: { GREENLOOP_MODEL: undefined, ...options.env },
    settings: { agent: { agent: 'command', command: agent.command }, ...options.settings },
  });
  const { chatId } = await app.call('chat.create', { mode });
  await app.call('chat.send', { chatId, text: 'Do the task', ...message });
  return {
    app,
    agent,
    chatId,
    async answer(nth, answer, reason) {
      const { callId } = await app.waitFor('approval.requested', nth);
      await app.call('chat.answer', { chatId, callId, answer, reason });
    },
    async calls() {
      const results = await app.logged('tool.finished');
      const calls = (await app.logged('assistant')).flatMap((reply) => reply.calls);
      return calls.map(({ id, name }) => `${name} ${results.find(({ callId }) => callId === id)?.status}`);
    },
  };
}
