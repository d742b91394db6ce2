import type { AgentPreset } from '#shared/domain/agents.ts';
import { findProgram, variable } from '../../platform/find-program.ts';
import type { Environment } from '../../platform/paths.ts';
import { opencodeEnvironment, qwenEnvironment } from './preset-settings.ts';

/** How to start an agent so that it speaks the protocol, and asks before it acts. */
export interface Preset extends Omit<AgentPreset, 'installed'> {
  args: string[];
  /** The one of its own modes in which it asks. */
  askingMode?: string;
  /** Added to the user's environment. `folder` is where it may keep a settings file. */
  environment?(env: Environment, folder: string): Record<string, string> | Promise<Record<string, string>>;
}

const ASKING = ['--acp', '--approval-mode', 'default'];

export const PRESETS: readonly Preset[] = [
  { name: 'claude', title: 'Claude Code', program: 'claude-agent-acp', args: [], askingMode: 'default' },
  {
    name: 'codex',
    title: 'Codex CLI',
    program: 'codex-acp',
    args: [],
    askingMode: 'read-only',
    environment: () => ({ INITIAL_AGENT_MODE: 'read-only' }),
  },
  { name: 'gemini', title: 'Gemini CLI', program: 'gemini', args: ASKING, askingMode: 'default' },
  {
    name: 'qwen',
    title: 'Qwen Code',
    program: 'qwen',
    args: ASKING,
    askingMode: 'default',
    environment: qwenEnvironment,
  },
  { name: 'opencode', title: 'opencode', program: 'opencode', args: ['acp'], environment: opencodeEnvironment },
  { name: 'antigravity', title: 'Antigravity CLI', program: 'agy_acp_server', args: [], askingMode: 'default' },
  { name: 'gigacode', title: 'GigaCode', program: 'gigacode', args: ['--acp'], askingMode: 'default' },
];

/** By its name, its title or its program, however it is spelt: `qwen`, `Qwen Code`, `qwen-code`. */
export function presetNamed(given: string): Preset | undefined {
  const plain = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, '');
  return PRESETS.find(({ name, title, program }) => [name, title, program].map(plain).includes(plain(given)));
}

/** As `findProgram`, but in the folders of `GREENLOOP_AGENT_PATH` where that is set. */
export function findAgent(name: string, env: Environment): Promise<string | undefined> {
  const folders = variable(env, 'GREENLOOP_AGENT_PATH');
  return findProgram(name, folders ? { ...env, PATH: folders } : env);
}

export function listPresets(env: Environment): Promise<AgentPreset[]> {
  return Promise.all(
    PRESETS.map(async ({ name, title, program }) => {
      return { name, title, program, installed: (await findAgent(program, env)) !== undefined };
    }),
  );
}
