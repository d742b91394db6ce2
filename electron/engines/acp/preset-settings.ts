import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { writeAtomically } from '../../platform/atomic-write.ts';
import type { Environment } from '../../platform/paths.ts';
import { readText } from '../../platform/text-file.ts';
import { listOf, recordOf } from './loose-json.ts';

const QWEN_SYSTEM_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/QwenCode',
  win32: 'C:\\ProgramData\\qwen-code',
};
const QWEN_ASKS = ['Bash', 'Edit', 'Read', 'WebFetch'];
/** Its subagents do not ask, and its questions and plan mode would stand in for ours. */
const QWEN_DISABLED = ['agent', 'ask_user_question', 'enter_plan_mode', 'exit_plan_mode'];

async function parseSettings(text = ''): Promise<Record<string, unknown>> {
  const { parse } = await import('jsonc-parser');
  return recordOf(parse(text));
}

/** Qwen Code joins these lists with the user's own, so its lowest layer of settings is enough, and no file of theirs changes. */
export async function qwenEnvironment(env: Environment, folder: string): Promise<Record<string, string>> {
  const systemFolder = env.QWEN_CODE_SYSTEM_SETTINGS_PATH
    ? path.dirname(env.QWEN_CODE_SYSTEM_SETTINGS_PATH)
    : (QWEN_SYSTEM_FOLDERS[process.platform] ?? '/etc/qwen-code');
  const replaced = env.QWEN_CODE_SYSTEM_DEFAULTS_PATH || path.join(systemFolder, 'system-defaults.json');
  const defaults = await parseSettings(await readText(replaced).catch(() => undefined));
  const [permissions, tools] = [recordOf(defaults.permissions), recordOf(defaults.tools)];
  const settings = {
    ...defaults,
    // A further request after every turn, whose answer nobody would see.
    ui: { enableFollowupSuggestions: false, ...recordOf(defaults.ui) },
    permissions: { ...permissions, ask: [...listOf(permissions.ask), ...QWEN_ASKS] },
    tools: { ...tools, disabled: [...listOf(tools.disabled), ...QWEN_DISABLED] },
  };
  const file = path.join(folder, 'qwen-settings.json');
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeAtomically(file, Buffer.from(JSON.stringify(settings)), {});
  // Otherwise its first request goes out before it has our tools.
  return { QWEN_CODE_SYSTEM_DEFAULTS_PATH: file, QWEN_CODE_LEGACY_MCP_BLOCKING: '1' };
}

/** A project's own configuration could switch the asking off again, and subagents do not ask. */
export function opencodeEnvironment(): Record<string, string> {
  return {
    OPENCODE_DISABLE_PROJECT_CONFIG: '1',
    OPENCODE_PERMISSION: JSON.stringify({ '*': 'ask', read: 'ask', todowrite: 'allow', task: 'deny' }),
  };
}
