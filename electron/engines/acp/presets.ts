import type { AgentPreset } from '#shared/domain/agents.ts';
import type { Environment } from '../../platform/paths.ts';
import { findProgram } from './find-program.ts';

/** How to start an agent so that it speaks the protocol, and asks before it acts. */
export interface Preset extends Omit<AgentPreset, 'installed'> {
  args: string[];
}

export const PRESETS: readonly Preset[] = [
  { name: 'claude', title: 'Claude Code', program: 'claude-agent-acp', args: [] },
  { name: 'codex', title: 'Codex CLI', program: 'codex-acp', args: [] },
  { name: 'gemini', title: 'Gemini CLI', program: 'gemini', args: ['--acp'] },
  { name: 'qwen', title: 'Qwen Code', program: 'qwen', args: ['--acp'] },
  { name: 'opencode', title: 'opencode', program: 'opencode', args: ['acp'] },
  { name: 'antigravity', title: 'Antigravity CLI', program: 'agy_acp_server', args: [] },
  { name: 'gigacode', title: 'GigaCode', program: 'gigacode', args: ['--acp'] },
];

export function listPresets(env: Environment): Promise<AgentPreset[]> {
  return Promise.all(
    PRESETS.map(async ({ name, title, program }) => {
      return { name, title, program, installed: (await findProgram(program, env)) !== undefined };
    }),
  );
}
