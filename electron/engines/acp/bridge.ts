import type { CallToolResult, Tool } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { TurnEnding } from '#shared/domain/chat.ts';
import { Emitter } from '../../platform/emitter.ts';
import { parseJson } from '../../platform/json.ts';
import type { ToolSpec } from '../../tools/tool.ts';
import type { AgentHost, Turn } from '../engine.ts';
import { BridgeServer } from './bridge-server.ts';
import { imageBlocks, quoteInstructions, undoNotes } from './briefing.ts';
import { firstText, recordOf } from './loose-json.ts';
import type { Transcript } from './transcript.ts';

/** Every agent has tools of its own for these. */
const ITS_OWN = new Set([
  'read_file',
  'search_files',
  'list_files',
  'list_code_definition_names',
  'write_to_file',
  'apply_diff',
  'execute_command',
  'web_fetch',
]);

/** Many agents read the list of tools once, and ours changes with the mode and the stage of rigor. */
const USE_TOOL: ToolSpec = {
  name: 'use_tool',
  description: 'Call a Greenloop tool that you were told of later, and that is not in your list.',
  input: z.object({ name: z.string(), input: z.string().describe('Its parameters, as a JSON object.') }),
};

function describeTool({ name, description, input, jsonSchema }: ToolSpec): Tool {
  const { $schema: _dialect, ...schema } = jsonSchema ?? z.toJSONSchema(input, { io: 'input', unrepresentable: 'any' });
  return { name, description, inputSchema: { ...schema, type: 'object' } as Tool['inputSchema'] };
}

function unwrap(given: unknown): { name: string; input: unknown } {
  const { name, input } = recordOf(given);
  // Of text that is no JSON, the tool's own validation says what is wrong with it.
  return {
    name: firstText(name) ?? '',
    input: typeof input === 'string' ? (parseJson(input || '{}') ?? input) : input,
  };
}

const mistake = (text: string): CallToolResult => ({ content: [{ type: 'text', text }], isError: true });

interface BridgedCall {
  id: string;
  listedAs: string;
  /** Its name and input. */
  key: string;
  lost: boolean;
  abandoned: AbortSignal;
}

export interface BridgeOptions {
  turn: Turn;
  host: AgentHost;
  transcript: Transcript;
  over: AbortSignal;
  /** A tool has ended the turn. */
  onEnding(ending: TurnEnding): void;
}

/** Greenloop's own tools, as an agent reaches them. A call takes the same way as a model's: the log, the gate, the cards. */
export class Bridge {
  readonly server: BridgeServer;
  /** As the agent last got them. */
  instructions: string;
  readonly #options: BridgeOptions;
  /** Every tool that the agent has heard of. */
  readonly #offered = new Set<string>();
  readonly #running = new Set<BridgedCall>();
  readonly #settled = new Emitter();
  /** What the agent was no longer waiting for, and has not been told. */
  readonly #lostResults = new Map<BridgedCall, string>();
  #latest?: { call: BridgedCall; result: Promise<CallToolResult> };
  #eventsTold: number;

  constructor(options: BridgeOptions) {
    this.#options = options;
    this.instructions = options.turn.instructions;
    this.#eventsTold = options.turn.history().length;
    for (const { name } of this.#tools()) this.#offered.add(name);
    this.server = new BridgeServer({
      list: () => this.#tools().map(describeTool),
      call: (name, input, abandoned) => this.#call(name, input, abandoned),
    });
  }

  get busy(): boolean {
    return this.#running.size > 0;
  }

  serves(tool: string): boolean {
    return this.#offered.has(tool) || this.#tools().some(({ name }) => name === tool);
  }

  /** The agent has stopped waiting for this tool, or for all. */
  giveUp(tool?: string): void {
    for (const call of this.#running) call.lost ||= tool === undefined || call.listedAs === tool;
  }

  /** Waits for the calls that the agent has left behind, such as an open question, and gives their results. */
  async takeLostResults(): Promise<string[]> {
    this.giveUp();
    await this.#settled.until(() => !this.busy, this.#options.over).catch(() => undefined);
    return this.#takeLost();
  }

  /** What has changed since the agent last heard from us. */
  takeNews(): string[] {
    const { turn } = this.#options;
    const news = undoNotes(turn.history().slice(this.#eventsTold));
    this.#eventsTold = turn.history().length;
    if (turn.instructions !== this.instructions) {
      this.instructions = turn.instructions;
      news.push(`Your instructions from Greenloop are now these.\n${quoteInstructions(turn.instructions)}`);
    }
    const added = this.#tools().filter(({ name }) => !this.#offered.has(name));
    if (added.length === 0) return news;
    for (const { name } of added) this.#offered.add(name);
    void this.server.announceTools();
    const described = added.map((tool) => JSON.stringify(describeTool(tool))).join('\n');
    return [...news, `You now have these tools too. If your list lacks one, call it through use_tool.\n${described}`];
  }

  #tools(): ToolSpec[] {
    const tools = this.#options.turn.tools.filter(({ name }) => !ITS_OWN.has(name));
    return tools.length > 1 ? [...tools, USE_TOOL] : tools;
  }

  async #call(listedAs: string, given: unknown, abandoned: AbortSignal): Promise<CallToolResult> {
    const { transcript, over } = this.#options;
    const { name, input } = listedAs === USE_TOOL.name ? unwrap(given) : { name: listedAs, input: given };
    if (over.aborted) return mistake('The turn is over. Do nothing more.');
    if (!this.serves(name) || name === USE_TOOL.name) {
      const names = this.#tools().map((tool) => tool.name);
      return mistake(`There is no tool "${name}". The tools are: ${names.join(', ')}.`);
    }
    const key = JSON.stringify([name, input ?? {}]);
    const retried = this.#takeOver(key, abandoned);
    if (retried) return retried;
    const call = { id: transcript.call(name, input), listedAs, key, lost: false, abandoned };
    this.#latest = { call, result: this.#run(call, name) };
    return this.#latest.result;
  }

  /** A review or a card can outlast the agent's time-out. If it then does nothing but ask again, it gets that call's result. */
  #takeOver(key: string, abandoned: AbortSignal): Promise<CallToolResult> | undefined {
    const { call, result } = this.#latest ?? {};
    if (call?.key !== key || call.id !== this.#options.transcript.latestCallId) return undefined;
    const orphaned = this.#running.has(call) ? call.lost || call.abandoned.aborted : this.#lostResults.delete(call);
    if (!orphaned) return undefined;
    Object.assign(call, { lost: false, abandoned });
    return result;
  }

  #takeLost(): string[] {
    const lost = [...this.#lostResults.values()];
    this.#lostResults.clear();
    return lost;
  }

  async #run(call: BridgedCall, name: string): Promise<CallToolResult> {
    const { turn, host, transcript } = this.#options;
    this.#running.add(call);
    try {
      const { result, ending } = await host.runTool(call.id);
      transcript.finish(call.id, result);
      if (ending) this.#options.onEnding(ending);
      const more = ending ? ['The turn is over. Do nothing more.'] : [...this.#takeLost(), ...this.takeNews()];
      const text = [result.output, ...more].join('\n\n');
      const images = await imageBlocks(turn, result.images);
      if (call.lost || call.abandoned.aborted)
        this.#lostResults.set(call, `Your call to ${name} has its result now:\n${text}`);
      return { content: [{ type: 'text', text }, ...images], isError: result.status !== 'ok' };
    } finally {
      this.#running.delete(call);
      this.#settled.emit();
    }
  }
}
