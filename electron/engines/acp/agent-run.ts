import {
  type ClientConnection,
  type ContentBlock,
  PROTOCOL_VERSION,
  type PromptResponse,
  RequestError,
} from '@agentclientprotocol/sdk';
import type { TurnEnding } from '#shared/domain/chat.ts';
import { FailureError, messageOf } from '#shared/domain/failure.ts';
import { plainText } from '../../diagnostics/plain-text.ts';
import { digest } from '../../platform/content-hash.ts';
import { settlesWithin } from '../../platform/within.ts';
import type { AgentHost, Turn } from '../engine.ts';
import { AgentClient } from './agent-client.ts';
import { AgentProcess } from './agent-process.ts';
import { Bridge } from './bridge.ts';
import { imageBlocks, latestMessage, writePrompt } from './briefing.ts';
import { CallBoard } from './call-board.ts';
import { failed, withLastWords } from './failures.ts';
import { hidingHost } from './hiding-host.ts';
import type { Launch } from './launch.ts';
import { firstText, recordOf } from './loose-json.ts';
import { MAX_LINE_LENGTH, messageStream } from './message-stream.ts';
import { LOGIN_NEEDED, openSession, type SessionMark } from './session.ts';
import { Transcript } from './transcript.ts';
import { PATIENCE_WHILE_RUNNING, type Watchdog } from './watchdog.ts';

const PREFACE =
  'You run inside Greenloop. Use your own tools for files, commands and the web. Every other tool that is named here is on the MCP server "greenloop": prefer those to your own for questions, plans and builds.';
const MOST_FOLLOW_UPS = 10;

const SHOWN_NOISE_LENGTH = 200;
const CANCEL_MS = 3000;
const LEAVE_MS = 1000;
/** So much noise with no message between is no banner. */
const MAX_NOISE_LENGTH = 1024 * 1024;

/** One turn of an agent, from the start of its process to its end. */
export class AgentRun {
  readonly #launch: Launch;
  readonly #turn: Turn;
  readonly #host: AgentHost;
  readonly #watchdog: Watchdog;
  readonly #transcript: Transcript;
  readonly #bridge: Bridge;
  readonly #client: AgentClient;
  readonly #process: AgentProcess;
  readonly #connection: ClientConnection;
  #spoke = false;
  #firstNoise?: string;
  #noiseLength = 0;
  #prompting?: Promise<PromptResponse>;

  constructor(launch: Launch, turn: Turn, chatHost: AgentHost, watchdog: Watchdog) {
    const host = hidingHost(chatHost, () => this.#bridge.server.secret);
    const { over } = watchdog;
    const { title: agent, startMs, silenceMs } = launch;
    const transcript = new Transcript(turn, host, launch.label);
    const onEnding = (ending: TurnEnding): void => {
      this.#client.muted = true;
      watchdog.end(ending);
    };
    const bridge = new Bridge({ turn, host, transcript, over, onEnding });
    const board = new CallBoard(host, transcript, (tool) => bridge.serves(tool));
    const client = new AgentClient({ turn, host, transcript, board, over, title: agent });
    this.#launch = launch;
    this.#turn = turn;
    this.#host = host;
    this.#watchdog = watchdog;
    this.#transcript = transcript;
    this.#bridge = bridge;
    this.#client = client;

    over.addEventListener('abort', () => {
      board.stopping = true;
    });
    board.onBridgedFailure = (tool) => bridge.giveUp(tool);
    client.onUpdate = (update) => {
      if (update.sessionUpdate === 'current_mode_update') this.#keepAsking(update.currentModeId);
      // Its next step is a request to its model.
      if (update.sessionUpdate.startsWith('tool_call') && board.open.length === 0) watchdog.check();
    };
    watchdog.patienceMs = () => {
      if (client.busy || bridge.busy) return Infinity;
      if (client.sessionId === undefined) return startMs;
      return board.open.some(({ entries }) => [...entries.values()].some(({ refused }) => !refused))
        ? silenceMs * PATIENCE_WHILE_RUNNING
        : silenceMs;
    };
    watchdog.onSilence = (seconds) => {
      if (client.sessionId !== undefined) return failed('agentStalled', { agent, seconds });
      return failed(this.#spoke || this.#firstNoise === undefined ? 'agentNoAnswer' : 'agentNoProtocol', {
        agent,
        seconds,
      });
    };

    this.#process = new AgentProcess(launch);
    const stream = messageStream(this.#process.stdout, this.#process.stdin, {
      onMessage: () => {
        this.#spoke = true;
        this.#noiseLength = 0;
        watchdog.hear();
      },
      onNoise: (line) => {
        this.#firstNoise ??= plainText(host.mask(line)).trim().slice(0, SHOWN_NOISE_LENGTH);
        this.#noiseLength += line.length + 1;

        if (this.#noiseLength > MAX_NOISE_LENGTH) watchdog.end(failed('agentNoProtocol', { agent }));
      },
      onOverflow: () => watchdog.end(failed('agentOverflow', { agent, limit: MAX_LINE_LENGTH / 1024 / 1024 })),
    });
    this.#connection = client.app.connect(stream);
  }

  async run(): Promise<TurnEnding> {
    const agent = this.#launch.title;
    // A child of its own may hold the pipe open after it has died.
    void this.#process.exited.then(() => this.#process.end());
    const ending = await this.#watchdog.race(this.#converse().catch((error: unknown) => this.#explain(error)));
    const obeyed = await this.#cancel(ending);
    await this.#process.end(obeyed && ending.kind !== 'failed' ? LEAVE_MS : 0);
    this.#connection.close();
    await Promise.all([this.#client.close(), this.#bridge.server.close()]);

    const mask = (text: string): string => this.#host.mask(text);
    const noise = this.#firstNoise;
    const lastWords = [noise && `stdout: ${noise}`, this.#process.lastWords(mask)].filter(Boolean).join('\n');
    if (this.#prompting) this.#transcript.meter.endPrompt();
    this.#transcript.flush();
    if (!obeyed) this.#transcript.note(withLastWords({ code: 'agentIgnoredStop', params: { agent } }, lastWords));
    else if (noise && ending.kind !== 'failed')
      this.#transcript.note(withLastWords({ code: 'agentNoise', params: { agent } }, noise));
    this.#transcript.close();
    return ending.kind === 'failed' ? { ...ending, failure: withLastWords(ending.failure, lastWords) } : ending;
  }

  async #converse(): Promise<TurnEnding> {
    const [turn, launch, bridge] = [this.#turn, this.#launch, this.#bridge];
    const { agent } = this.#connection;
    const { protocolVersion, agentInfo, agentCapabilities } = await agent.request('initialize', {
      protocolVersion: PROTOCOL_VERSION,
      clientCapabilities: { fs: { readTextFile: true, writeTextFile: true }, terminal: true },
    });
    const capabilities = agentCapabilities ?? {};
    if (protocolVersion !== PROTOCOL_VERSION) {
      return failed('agentVersion', { agent: launch.title, theirs: String(protocolVersion), ours: PROTOCOL_VERSION });
    }
    this.#watchdog.over.throwIfAborted();
    this.#client.adaptTo(agentInfo?.name);
    const mcpServers = [await bridge.server.listen(capabilities.mcpCapabilities?.http === true)];
    const history = turn.history();
    const heardAt = (): number => this.#watchdog.heardAt;
    const { id: sessionId, resumed } = await openSession({ agent, capabilities, launch, mcpServers, history, heardAt });

    const { meter } = this.#transcript;
    meter.sessionCost = resumed?.cost ?? 0;
    this.#transcript.engineData = (): SessionMark => ({
      agent: launch.key,
      sessionId,
      instructions: digest(bridge.instructions),
      cost: meter.sessionCost,
    });
    const briefed = resumed?.instructions === digest(bridge.instructions);
    const instructions = briefed ? undefined : `${PREFACE}\n${bridge.instructions}`;
    const images = await imageBlocks(turn, latestMessage(history)?.images);
    const sees = capabilities.promptCapabilities?.image === true;
    if (images.length > 0 && !sees) this.#transcript.note({ code: 'agentNoImages', params: { agent: launch.title } });

    let text = writePrompt({ instructions, history, known: resumed?.known ?? 0 });
    for (let followUps = 0; ; followUps++) {
      const { stopReason } = await this.#prompt(sessionId, text, sees && followUps === 0 ? images : []);
      if (stopReason === 'refusal') return failed('agentDeclined', { agent: launch.title });
      if (stopReason === 'max_tokens' || stopReason === 'max_turn_requests') {
        return {
          kind: 'limit',
          failure: { code: 'turnAgentLimit', params: { agent: launch.title, reason: stopReason } },
        };
      }
      const refusals = this.#client.gate.takeUntold().map((refusal) => `Greenloop did not allow ${refusal}`);
      const untold = [...refusals, ...(await bridge.takeLostResults())];
      if (untold.length === 0 || followUps === MOST_FOLLOW_UPS) return { kind: 'replied' };
      this.#transcript.flush();
      this.#watchdog.check();
      text = [...untold, ...bridge.takeNews(), 'Go on with the task, in the light of this.'].join('\n\n');
    }
  }

  async #prompt(sessionId: string, text: string, images: ContentBlock[]): Promise<PromptResponse> {
    this.#watchdog.over.throwIfAborted();
    this.#client.sessionId = sessionId;
    this.#watchdog.hear();
    this.#transcript.meter.read(text);
    this.#prompting = this.#connection.agent.request('session/prompt', {
      sessionId,
      prompt: [{ type: 'text', text }, ...images],
    });
    const response = await this.#prompting;
    this.#prompting = undefined;
    this.#transcript.meter.endPrompt(recordOf(response).usage);
    return response;
  }

  /** Answers whether the agent has stopped by itself. Until it has, its updates still count. */
  async #cancel(ending: TurnEnding): Promise<boolean> {
    const { sessionId } = this.#client;
    const prompting = this.#prompting;
    if (!prompting || sessionId === undefined || ending.kind === 'failed') return true;
    // After a tool has ended the turn, the agent gets a moment to take the result into its session.
    if (this.#client.muted && (await settlesWithin(prompting, LEAVE_MS))) return true;
    this.#connection.agent.notify('session/cancel', { sessionId }).catch(() => undefined);
    return (await settlesWithin(prompting, CANCEL_MS)) || this.#client.muted;
  }

  #keepAsking(modeId: string): void {
    const { askingMode } = this.#launch;
    const { sessionId } = this.#client;
    if (askingMode === undefined || sessionId === undefined || modeId === askingMode) return;
    this.#connection.agent.request('session/set_mode', { sessionId, modeId: askingMode }).catch(() => undefined);
  }

  async #explain(error: unknown): Promise<TurnEnding> {
    const agent = this.#launch.title;
    if (error instanceof FailureError) return { kind: 'failed', failure: error.failure };
    if (error instanceof RequestError || !this.#connection.signal.aborted) {
      const data = error instanceof RequestError ? error.data : undefined;
      const more = firstText(data, recordOf(data).details, recordOf(data).message);
      const said = more && !messageOf(error).includes(more) ? `${messageOf(error)}: ${more}` : messageOf(error);
      const detail = this.#host.mask(said).slice(0, 1000);
      // The code is also JSON-RPC's for any error of a server, and some agents use it so.
      const needsLogin =
        error instanceof RequestError &&
        error.code === LOGIN_NEEDED &&
        (this.#client.sessionId === undefined || /auth|log ?in|sign|key|credential/i.test(said));
      return failed(needsLogin ? 'agentLogin' : 'agentError', { agent, detail });
    }
    if (!(await settlesWithin(this.#process.exited, LEAVE_MS))) return failed('agentNoProtocol', { agent });
    const { code, how } = await this.#process.exited;
    return failed(!this.#spoke && code === 0 ? 'agentNoProtocol' : 'agentExited', { agent, how });
  }
}
