import path from 'node:path';
import { REAL_AGENTS } from '../../agents/real-agents.ts';
import type { ScriptedModel, ScriptedReply } from '../../model/scripted-model.ts';
import { CHECKOUT } from '../../support/environment.ts';
import type { Files } from '../../support/folders.ts';
import { done, edit } from '../../support/replies.ts';
import { BROKEN, BUILD, FIXED, PROMPT, SOURCE } from './task.ts';

export const PEER_PACKAGES: readonly string[] = ['@openai/codex@0.177.3', 'cline@3.0.76'];

type Command = [program: string, ...args: string[]];

/** One program's way through the task, with an ideal model that makes one call a reply. */
export interface Runner {
  name: 'Greenloop' | 'Codex' | 'Cline';
  /** `files` go into its home, and `first` is run once, untimed. */
  setUp(model: ScriptedModel): { env?: Record<string, string>; files?: Files; first?: Command };
  command: Command;
  replies(root: string): ScriptedReply[];
}

export const GREENLOOP_REPLIES: ScriptedReply[] = [{ calls: [edit(SOURCE, BROKEN, FIXED)] }, done()];

export function runners(folder: string): Runner[] {
  const program = (name: string): string => path.join(folder, 'node_modules', '.bin', name);
  const codex = REAL_AGENTS.find(({ preset }) => preset === 'codex');
  if (!codex) throw new Error('Codex is not among the real agents.');
  return [
    {
      name: 'Greenloop',
      setUp: (model) => ({ env: model.env() }),
      command: [process.execPath, path.join(CHECKOUT, 'build', 'greenloop.js'), 'fix'],
      replies: () => GREENLOOP_REPLIES,
    },
    {
      name: 'Codex',
      setUp: (model) => codex.setUp(model),
      // The others have no sandbox to pay for, and with no network it would wait five seconds for plugins and analytics.
      command: [
        process.execPath,
        program('codex'),
        'exec',
        '--dangerously-bypass-approvals-and-sandbox',
        '--disable=plugins',
        '--config=analytics.enabled=false',
        PROMPT,
      ],
      replies: () => [
        { calls: [codex.read(SOURCE)] },
        { calls: [codex.edit(SOURCE, BROKEN, FIXED)] },
        { calls: [{ name: 'exec_command', input: { cmd: BUILD } }] },
        { text: 'Fixed.' },
      ],
    },
    {
      name: 'Cline',
      setUp: ({ apiKey, baseUrl }) => ({
        first: [program('cline'), 'auth', '-p', 'openai-compatible', '-k', apiKey, '-m', 'scripted', '-b', baseUrl],
      }),
      command: [program('cline'), PROMPT],
      replies: (root) =>
        [
          { name: 'read_files', input: { files: [{ path: path.join(root, SOURCE) }] } },
          { name: 'editor', input: { path: path.join(root, SOURCE), old_text: BROKEN, new_text: FIXED } },
          { name: 'run_commands', input: { commands: [BUILD] } },
          { name: 'submit_and_exit', input: { summary: 'Fixed the type error.', verified: true } },
        ].map((call) => ({ calls: [call] })),
    },
  ];
}
