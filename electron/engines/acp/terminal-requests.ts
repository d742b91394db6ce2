import { randomUUID } from 'node:crypto';
import {
  type CreateTerminalRequest,
  type EnvVariable,
  RequestError,
  type TerminalExitStatus,
  type TerminalOutputResponse,
} from '@agentclientprotocol/sdk';
import { messageOf } from '#shared/domain/failure.ts';
import { quote } from '../../builds/detect/shell-words.ts';
import { plainText } from '../../diagnostics/plain-text.ts';
import { judgeCommand } from '../../permissions/judge-command.ts';
import type { Entry } from './call-board.ts';
import type { Gatekeeper, Stage } from './gatekeeper.ts';
import { shownCall } from './judge-intent.ts';
import { commandLine } from './read-call.ts';
import type { CallResult } from './transcript.ts';

const TIMEOUT_MS = 3_600_000;
const HELD_LENGTH = 1024 * 1024;
/** They change how output looks, and not what runs. */
const COSMETIC = /^((CI|NO_COLOR|FORCE_COLOR|TERM|CLAUDECODE|GEMINI_CLI|QWEN_CODE)=[\w-]*|(GIT_)?PAGER=(cat)?)$/;

interface AgentTerminal {
  stop: AbortController;
  output: string;
  cut: boolean;
  byteLimit: number;
  exited?: Promise<TerminalExitStatus>;
  exitStatus?: TerminalExitStatus;
}

function withVariables(command: string, variables: readonly EnvVariable[]): string {
  const settings = variables.map(({ name, value }) => {
    if (!/^[A-Za-z_]\w*$/.test(name)) throw new Error(`"${name}" is not the name of a variable.`);
    return process.platform === 'win32'
      ? `set ${quote(`${name}=${value}`, 'win32')} && `
      : `export ${name}=${quote(value, process.platform)}; `;
  });
  return settings.join('') + command;
}

/** The last `limit` bytes, from the start of a character. */
function lastBytes(text: string, limit: number): string {
  const bytes = Buffer.from(text);
  let start = Math.max(0, bytes.length - limit);
  while (((bytes[start] ?? 0) & 0xc0) === 0x80) start++;
  return bytes.toString('utf8', start);
}

/** Runs an agent's commands in our terminals, where the user sees them, and can type into them or stop them. */
export class TerminalRequests {
  readonly #stage: Stage;
  readonly #gate: Gatekeeper;
  readonly #terminals = new Map<string, AgentTerminal>();
  readonly #used = new WeakSet<Entry>();

  constructor(stage: Stage, gate: Gatekeeper) {
    this.#stage = stage;
    this.#gate = gate;
  }

  /** Resolves to the terminal's id. */
  async create({
    command: program,
    args = [],
    env = [],
    cwd,
    outputByteLimit,
  }: CreateTerminalRequest): Promise<string> {
    const { host, transcript, over } = this.#stage;
    const line = commandLine(program, args);
    const telling = env.filter(({ name, value }) => host.env[name] !== value && !COSMETIC.test(`${name}=${value}`));
    const cosmetic = env.filter(({ name, value }) => COSMETIC.test(`${name}=${value}`));
    const command = withVariables(line, telling);
    const entry = this.#entryFor(command, cwd ?? undefined);
    const finish = (result: CallResult): void => transcript.finish(entry.id, result);
    const action = await judgeCommand(host.context.root, command, cwd ?? undefined).catch((error: unknown) => {
      finish({ status: 'error', output: messageOf(error) });
      throw error;
    });
    const refusal = await this.#gate.permit(entry, action);
    if (refusal !== undefined) throw new Error(refusal);

    const id = randomUUID();
    const terminal: AgentTerminal = {
      stop: new AbortController(),
      output: '',
      cut: false,
      byteLimit: outputByteLimit ?? HELD_LENGTH,
    };
    this.#terminals.set(id, terminal);
    transcript.start(entry.id);
    const request = {
      command: withVariables(command, cosmetic),
      cwd: action.cwd.absolute,
      timeoutMs: TIMEOUT_MS,
      signal: AbortSignal.any([terminal.stop.signal, over]),
      onOutput: (data: string): void => {
        terminal.cut ||= terminal.output.length + data.length > HELD_LENGTH;
        terminal.output = (terminal.output + data).slice(-HELD_LENGTH);
      },
    };
    terminal.exited = host.context
      .runCommand(request)
      .catch((error: unknown) => ({ exitCode: null, durationMs: 0, output: messageOf(error) }))
      .then(({ exitCode, durationMs, output }) => {
        const status = exitCode === null ? 'interrupted' : exitCode === 0 ? 'ok' : 'error';
        finish({ status, output, card: { kind: 'command', exitCode, durationMs } });
        terminal.exitStatus = { exitCode, signal: exitCode === null ? 'SIGTERM' : null };
        return terminal.exitStatus;
      });
    return id;
  }

  output(id: string): TerminalOutputResponse {
    const { output, cut, byteLimit, exitStatus } = this.#find(id);
    const whole = this.#stage.host.mask(plainText(output));
    const kept = lastBytes(whole, byteLimit);
    return { output: kept, truncated: cut || kept.length < whole.length, exitStatus };
  }

  async wait(id: string): Promise<TerminalExitStatus> {
    return (await this.#find(id).exited) ?? {};
  }

  async kill(id: string): Promise<void> {
    this.#find(id).stop.abort();
    await this.wait(id);
  }

  async release(id: string): Promise<void> {
    await this.kill(id);
    this.#terminals.delete(id);
  }

  /** Resolves when every command is gone. */
  async close(): Promise<void> {
    await Promise.all([...this.#terminals.keys()].map((id) => this.kill(id)));
  }

  #find(id: string): AgentTerminal {
    const terminal = this.#terminals.get(id);
    if (!terminal) throw RequestError.resourceNotFound(id);
    return terminal;
  }

  /** The entry of the call that announced this very command, so that it is shown and asked once. One yes is one run. */
  #entryFor(command: string, cwd: string | undefined): Entry {
    const { board, host, transcript } = this.#stage;
    const intent = { kind: 'command', command, cwd } as const;
    const { name, input } = shownCall(host.context.root, intent);
    const announcing = board.open.find(({ call }) =>
      board.intentsOf(call).some((each) => each.kind === 'command' && each.command === command),
    );
    const announced = announcing && board.entryFor(announcing, intent);
    const entry =
      announced && !announced.refused && !this.#used.has(announced)
        ? announced
        : { id: transcript.call(name, input), intent, startedAt: Date.now() };
    this.#used.add(entry);
    return entry;
  }
}
