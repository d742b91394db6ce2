import { type ClientApp, client, type SessionNotification } from '@agentclientprotocol/sdk';
import { FileRequests, requestError } from './file-requests.ts';
import { Gatekeeper, type Stage } from './gatekeeper.ts';
import { stepsOf } from './steps.ts';
import { TerminalRequests } from './terminal-requests.ts';

/** Our side of the protocol: all that an agent may tell or ask of its client. */
export class AgentClient {
  readonly app: ClientApp;
  readonly gate: Gatekeeper;
  /** Set once the prompt goes out. What comes before is a replay, or chatter. */
  sessionId?: string;
  /** What it says is no longer shown. */
  muted = false;
  onUpdate?: (update: SessionNotification['update']) => void;
  readonly #stage: Stage;
  readonly #files: FileRequests;
  readonly #terminals: TerminalRequests;
  #waiting = 0;
  #messageId?: string;

  constructor(stage: Stage) {
    const gate = new Gatekeeper(stage);
    const files = new FileRequests(stage, gate);
    const terminals = new TerminalRequests(stage, gate);
    this.#stage = stage;
    this.gate = gate;
    this.#files = files;
    this.#terminals = terminals;
    const done = (work: Promise<void>): Promise<object> => this.#serve(work.then(() => ({})));
    this.app = client({ name: 'greenloop' })
      .onNotification('session/update', ({ params }) => this.#update(params))
      .onRequest('session/request_permission', ({ params }) => this.#serve(gate.answer(params)))
      .onRequest('fs/read_text_file', ({ params }) => this.#serve(files.read(params)))
      .onRequest('fs/write_text_file', ({ params }) => done(files.write(params)))
      .onRequest('terminal/create', async ({ params }) => ({ terminalId: await this.#serve(terminals.create(params)) }))
      .onRequest('terminal/output', ({ params }) => terminals.output(params.terminalId))
      .onRequest('terminal/wait_for_exit', ({ params }) => this.#serve(terminals.wait(params.terminalId)))
      .onRequest('terminal/kill', ({ params }) => done(terminals.kill(params.terminalId)))
      .onRequest('terminal/release', ({ params }) => done(terminals.release(params.terminalId)));
  }

  /** The agent waits for an answer of ours. */
  get busy(): boolean {
    return this.#waiting > 0;
  }

  /** `name` is what the agent calls itself. */
  adaptTo(name: string | undefined): void {
    this.#files.missingIsEmpty = name === 'gemini-cli';
  }

  /** After the agent has gone. */
  async close(): Promise<void> {
    await Promise.all([this.#terminals.close(), this.#files.close()]);
    this.#stage.board.close();
  }

  async #serve<Value>(work: Promise<Value>): Promise<Value> {
    this.#waiting++;
    try {
      return await work;
    } catch (error) {
      throw requestError(error);
    } finally {
      this.#waiting--;
    }
  }

  #update({ sessionId, update }: SessionNotification): void {
    if (sessionId !== this.sessionId) return;
    const { transcript, board } = this.#stage;
    const kind = update.sessionUpdate;
    if (kind === 'agent_message_chunk' || kind === 'agent_thought_chunk') {
      const { content, _meta: meta } = update;
      const text = content.type === 'text' ? content.text : content.type === 'resource_link' ? content.uri : '';
      if (kind === 'agent_message_chunk' && update.messageId && update.messageId !== this.#messageId) {
        if (this.#messageId) transcript.say('text', '\n\n');
        this.#messageId = update.messageId;
      }
      if (!this.muted) transcript.say(kind === 'agent_message_chunk' ? 'text' : 'reasoning', text);
      transcript.meter.reportRequest(meta?.usage);
    }
    if (kind === 'tool_call' || kind === 'tool_call_update') board.update(update, kind === 'tool_call');
    if (kind === 'plan') transcript.steps(stepsOf(update.entries));
    if (kind === 'usage_update') transcript.meter.reportContext(update.used, update.size, update.cost);
    this.onUpdate?.(update);
  }
}
