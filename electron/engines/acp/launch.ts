import type { AgentChoice } from '#shared/domain/agents.ts';
import { FailureError } from '#shared/domain/failure.ts';
import { programName, quote, simpleCommands } from '../../builds/detect/shell-words.ts';
import { digest } from '../../platform/content-hash.ts';
import { findProgram, isProgramAt } from '../../platform/find-program.ts';
import { findAgent, PRESETS, presetNamed } from './presets.ts';

/** All that it takes to start one agent in one project. */
export interface Launch {
  /** For messages. */
  title: string;
  /** For the log. It holds no argument of a command, which could be a key. */
  label: string;
  /** A session can be resumed only by the agent with the same key. */
  key: string;
  /** A line for the shell. */
  command: string;
  cwd: string;
  env: Record<string, string>;
  askingMode?: string;
  /** How long it may take to start, and to send nothing while it thinks. */
  startMs: number;
  silenceMs: number;
}

export interface LaunchPlace {
  root: string;
  env: Record<string, string>;
  /** For files of ours that the agent reads. */
  folder: string;
}

const RUNNERS = /^(node|npx|bunx?|uvx|python3?|(ba)?sh)$/;
const SHELL_WORDS = /^(cd|exec|export|set|source|\.|command|eval|echo|printf|if|for|while|call|type|ulimit|umask)$/;

function millisecondsIn(env: Record<string, string>, variable: string, usualSeconds: number): number {
  const value = env[variable]?.trim();
  if (!value) return usualSeconds * 1000;
  if (!(Number(value) > 0 && Number(value) <= 86_400)) throw new FailureError('agentBadSeconds', { variable, value });
  return Number(value) * 1000;
}

/** Only a plain first word can be looked up. About any other, the shell has the last word. */
async function ensureStartable(program: string, { root, env }: LaunchPlace): Promise<void> {
  if (SHELL_WORDS.test(program) || /[=$%~*?{}<>!]/.test(program)) return;
  const found = /[\\/]/.test(program) ? await isProgramAt(root, program, env) : await findProgram(program, env);
  if (!found) throw new FailureError('agentCommandMissing', { program });
}

/** The program, or what it runs if it is only an interpreter. */
function titleOf(words: readonly string[]): string {
  const [program = 'command', next] = words.filter((word) => !/=|^(env|exec|-[ym])$/.test(word));
  const runs = RUNNERS.test(programName(program)) && next && !next.startsWith('-');
  return programName(runs ? next : program);
}

/** Rejects when there is no such agent. It starts nothing. */
export async function prepareLaunch(choice: AgentChoice, place: LaunchPlace): Promise<Launch> {
  const { root, env, folder } = place;
  const common = {
    cwd: root,
    startMs: millisecondsIn(env, 'GREENLOOP_AGENT_START_SECONDS', 45),
    silenceMs: millisecondsIn(env, 'GREENLOOP_AGENT_SILENCE_SECONDS', 300),
  };
  if (choice.agent !== 'preset') {
    const command = choice.command.trim();
    const words = simpleCommands(command)[0]?.words ?? [];
    await ensureStartable(words[0] ?? command, place);
    const title = titleOf(words);
    return { ...common, title, label: `agent/${title}`, key: digest(command), command, env };
  }

  const preset = presetNamed(choice.name);
  if (!preset) {
    throw new FailureError('agentUnknown', { name: choice.name, presets: PRESETS.map(({ name }) => name).join(', ') });
  }
  const { name, title, program, args, askingMode } = preset;
  const file = await findAgent(program, env);
  if (!file) throw new FailureError('agentMissing', { agent: title, program });
  const command = [file, ...args].map((word) => quote(word, process.platform)).join(' ');
  const added = await preset.environment?.(env, folder);
  return { ...common, title, label: `agent/${name}`, key: name, command, env: { ...env, ...added }, askingMode };
}
