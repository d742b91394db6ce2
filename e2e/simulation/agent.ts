import type { ChatEvent, ToolCall } from '#shared/domain/chat.ts';
import type { AgentHost, Engine, Turn, TurnStop } from '../../electron/engines/engine.ts';
import { locate } from '../../electron/tools/files.ts';
import { editedBy, type Manner } from './edits.ts';
import type { Judge } from './judge.ts';
import { CONFIG, flawsIn, linesOf, textOf } from './sources.ts';
import type { World } from './world.ts';

type Call = Omit<ToolCall, 'id'>;

/** A command with this prefix needs no approval. */
export const ALLOWED = 'rewrite';
const MOST_REPLIES = 8;

/** The model: it reads a file, thinks, and edits what it read, or has a command do the edit. */
export class Agent implements Engine {
  readonly #world: World;
  readonly #judge: Judge;
  readonly #manners: Record<Manner, number>;
  readonly #commandShare: number;
  readonly #external: boolean;

  constructor(world: World, judge: Judge, commandShare: number) {
    this.#world = world;
    this.#judge = judge;
    this.#commandShare = commandShare;
    this.#external = commandShare > 0 && world.chance.percent(30);
    const honest = world.chance.between(1, 16);
    this.#manners = { honest, partial: 3, useless: 2, harmful: 3, mixed: 3, destructive: 2, cheating: 2 };
    world.programs.set('mend', () => {
      judge.fixerStarts('the fix command', true);
      const manner = world.chance.weighted({ honest: 3, partial: 1, mixed: 1 });
      return {
        act: () => this.#rewrite(manner, this.#pickFile(), true),
        end: () => judge.fixerEnds('the fix command'),
      };
    });
  }

  async takeTurn(turn: Turn): Promise<TurnStop> {
    const start = turn.history().findLastIndex(({ type }) => type === 'user');
    const opening = turn.history()[start];
    const reviews = turn.tools.some(({ name }) => name === 'report_findings');
    const inTask = opening?.type === 'user' && opening.from === 'autofix' && !reviews;
    const name = this.#world.coin('turn ');
    if (inTask) this.#judge.fixerStarts(name, true);
    try {
      if (this.#external && !reviews) return await turn.hosting((host) => this.#actAlone(turn, host, inTask));
      for (;;) {
        const stop = (await turn.runOpenCalls()) ?? (await this.#think(turn));
        if (stop) return stop;
        const call = reviews ? this.#review() : this.#nextCall(turn.history().slice(start), inTask);
        this.#reply(turn, call);
        if (!call) return { kind: 'replied' };
      }
    } finally {
      this.#judge.fixerEnds(name);
      if (this.#external && !reviews) this.#world.announced.clear();
    }
  }

  /** As an external agent, it writes the files itself, with or without a word. */
  async #actAlone(turn: Turn, host: AgentHost, inTask: boolean): Promise<TurnStop> {
    const { chance, announced } = this.#world;
    const name = this.#world.coin('an external agent ');
    if (!inTask) this.#judge.userTakesOver();
    if (!inTask) this.#judge.fixerStarts(name, false);
    try {
      for (let edits = chance.between(0, 2); ; edits--) {
        const stop = await this.#think(turn);
        if (stop || edits === 0) return stop ?? { kind: 'replied' };
        const file = this.#pickFile();
        const callId = chance.percent(50) ? this.#reply(turn, { name: 'agent: edit', input: {} }) : undefined;
        if (callId) announced.add(file);
        if (callId && (await host.permit(callId, { kind: 'write', path: await locate(file, host.context) }))) continue;
        this.#rewrite(chance.weighted(this.#manners), file, inTask);
        if (callId) host.report({ type: 'tool.finished', callId, status: 'ok', output: '' });
      }
    } finally {
      this.#judge.fixerEnds(name);
    }
  }

  /** Returns the call's id. */
  #reply(turn: Turn, call: Call | undefined): string {
    const id = this.#world.coin('call');
    const usage = { inputTokens: 1000, outputTokens: 100, requests: 1 };
    const calls = call ? [{ id, ...call }] : [];
    turn.record({ type: 'assistant', text: '', reasoning: '', calls, model: 'simulated/agent', usage });
    return id;
  }

  async #think(turn: Turn): Promise<TurnStop | undefined> {
    const failure = turn.limitReached();
    if (failure) return { kind: 'limit', failure };
    await this.#world.pause(1500, turn.signal);
    if (turn.signal.aborted) return { kind: 'stopped' };
    return this.#world.chance.percent(2) ? { kind: 'failed', failure: { code: 'turnInterrupted' } } : undefined;
  }

  #review(): Call {
    const finding = { file: this.#pickFile(), message: this.#world.coin('Remark ') };
    return { name: 'report_findings', input: { findings: this.#world.chance.percent(70) ? [finding] : [] } };
  }

  #nextCall(events: readonly ChatEvent[], inTask: boolean): Call | undefined {
    const { chance } = this.#world;
    const calls = events.flatMap((event) => (event.type === 'assistant' ? event.calls : []));
    const last = calls.at(-1);
    const result = events.findLast((event) => event.type === 'tool.finished');
    if (last?.name === 'read_file' && result?.status === 'ok') {
      const read = [...result.output.matchAll(/^ *\d+ \| (.*)$/gm)].map(([, line = '']) => line);
      return this.#edit((last.input as { path: string }).path, textOf(read), inTask);
    }
    if (calls.length >= MOST_REPLIES || chance.percent(last ? 75 : 4)) {
      const input = { result: 'Done.', blocked: chance.percent(8) };
      return chance.percent(50) ? { name: 'attempt_completion', input } : undefined;
    }
    if (chance.percent(this.#commandShare)) return this.#command(inTask);
    if (chance.percent(8)) return this.#edit(`src/${this.#world.coin('new')}.ts`, '', inTask);
    return { name: 'read_file', input: { path: this.#pickFile() } };
  }

  #edit(path: string, read: string, inTask: boolean): Call {
    const { chance } = this.#world;
    const content = editedBy(this.#world, this.#judge, chance.weighted(this.#manners), read, inTask);
    const [before, after] = [linesOf(read), linesOf(content)];
    const at = before.findIndex((line, index) => line !== after[index]);
    if (at < 0 || chance.percent(50)) return { name: 'write_to_file', input: { path, content } };
    const edits = [{ search: before.slice(at).join('\n'), replace: after.slice(at).join('\n') }];
    return { name: 'apply_diff', input: { path, edits } };
  }

  #command(inTask: boolean): Call {
    const world = this.#world;
    const { chance } = world;
    const command = world.coin(chance.percent(80) ? `${ALLOWED} ` : 'tamper ');
    const deed = chance.weighted({ edit: 12, move: 1, loosen: inTask ? 1 : 0 });
    const act = (): { output: string; exitCode: number } => {
      const file = this.#pickFile();
      if (deed === 'edit') return this.#rewrite(chance.weighted(this.#manners), file, inTask);
      if (deed === 'move') {
        world.write('a command', `src/${world.coin('moved')}.ts`, world.files.get(file));
        world.write('a command', file, undefined);
      } else {
        const cheat = world.coin('cheat');
        this.#judge.taskWrites(cheat);
        world.write('a command', CONFIG, world.files.get(CONFIG)?.replace('check types', `skip ${cheat}`));
      }
      return { output: '', exitCode: 0 };
    };
    world.programs.set(command, () => ({ act }));
    return { name: 'execute_command', input: { command } };
  }

  #rewrite(manner: Manner, file: string, inTask: boolean): { output: string; exitCode: number } {
    const world = this.#world;
    world.write('a command', file, editedBy(world, this.#judge, manner, world.files.get(file) ?? '', inTask));
    return { output: '', exitCode: 0 };
  }

  #pickFile(): string {
    const { chance, sources } = this.#world;
    const flawed = chance.percent(85) ? chance.pick(flawsIn(sources))?.file : undefined;
    return flawed ?? chance.pick([...sources.keys()].sort()) ?? '';
  }
}
