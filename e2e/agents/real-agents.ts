import type { ScriptedModel, ScriptedReply } from '../model/scripted-model.ts';
import type { Files } from '../support/folders.ts';

export type Call = NonNullable<ScriptedReply['calls']>[number];

/** How to point one real agent at the scripted model, and what its own tools are called. */
export interface RealAgent {
  preset: string;
  pinned: string;
  /** `files` go into its temporary home. */
  setUp(model: ScriptedModel): { env: Record<string, string>; files?: Files };
  read(file: string): Call;
  edit(file: string, from: string, to: string): Call;
  create(file: string, text: string): Call;
  run(command: string): Call;
  /** The reply that calls a tool of Greenloop's. */
  bridged(tool: string, input: object): ScriptedReply;
}

const prefixed =
  (prefix: string) =>
  (tool: string, input: object): ScriptedReply => ({ calls: [{ name: prefix + tool, input }] });
const patch = (body: string): Call => ({
  name: 'exec_command',
  input: { cmd: `apply_patch <<'END'\n*** Begin Patch\n${body}\n*** End Patch\nEND` },
});

/** Codex puts a server's tools in a namespace, which the scripted model's own calls do not have. */
function namespacedCall(name: string, input: object): ScriptedReply {
  const id = `call_${name}`;
  const item = {
    type: 'function_call',
    id,
    call_id: id,
    namespace: 'mcp__greenloop',
    name,
    arguments: JSON.stringify(input),
  };
  const events = [
    { type: 'response.created', response: { id } },
    { type: 'response.output_item.done', output_index: 0, item },
    { type: 'response.completed', response: { id } },
  ];
  return { events };
}

export const REAL_AGENTS: readonly RealAgent[] = [
  {
    preset: 'qwen',
    pinned: '@qwen-code/qwen-code@0.24.4',
    setUp: ({ apiKey, baseUrl }) => ({
      env: { OPENAI_API_KEY: apiKey, OPENAI_BASE_URL: baseUrl, OPENAI_MODEL: 'scripted' },
      files: {
        '.qwen/settings.json': JSON.stringify({
          privacy: { usageStatisticsEnabled: false },
          // Its note-taking would use up the script's replies.
          memory: { enableManagedAutoMemory: false },
        }),
      },
    }),
    read: (file) => ({ name: 'read_file', input: { file_path: file } }),
    edit: (file, from, to) => ({ name: 'edit', input: { file_path: file, old_string: from, new_string: to } }),
    create: (file, content) => ({ name: 'write_file', input: { file_path: file, content } }),
    run: (command) => ({ name: 'run_shell_command', input: { command, is_background: false } }),
    bridged: prefixed('mcp__greenloop__'),
  },
  {
    preset: 'opencode',
    pinned: 'opencode-ai@1.19.5',
    setUp: ({ apiKey, baseUrl }) => ({
      env: { OPENCODE_DISABLE_MODELS_FETCH: '1', OPENCODE_DISABLE_AUTOUPDATE: '1' },
      files: {
        '.config/opencode/opencode.json': JSON.stringify({
          model: 'scripted/model',
          enabled_providers: ['scripted'],
          provider: {
            scripted: {
              npm: '@ai-sdk/openai-compatible',
              options: { baseURL: baseUrl, apiKey },
              models: { model: {} },
            },
          },
        }),
      },
    }),
    read: (filePath) => ({ name: 'read', input: { filePath } }),
    edit: (filePath, oldString, newString) => ({ name: 'edit', input: { filePath, oldString, newString } }),
    create: (filePath, content) => ({ name: 'write', input: { filePath, content } }),
    run: (command) => ({ name: 'bash', input: { command, description: 'A command' } }),
    bridged: prefixed('greenloop_'),
  },
  {
    preset: 'gemini',
    pinned: '@google/gemini-cli@0.72.0',
    setUp: ({ apiKey, baseUrl }) => ({
      env: { GEMINI_API_KEY: apiKey, GOOGLE_GEMINI_BASE_URL: new URL(baseUrl).origin },
      files: {
        '.gemini/settings.json': JSON.stringify({
          security: { auth: { selectedType: 'gemini-api-key' }, folderTrust: { enabled: false } },
          model: { name: 'gemini-2.5-pro' },
          privacy: { usageStatisticsEnabled: false },
        }),
      },
    }),
    read: (file) => ({ name: 'read_file', input: { file_path: file } }),
    edit: (file, from, to) => ({
      name: 'replace',
      input: { file_path: file, old_string: from, new_string: to, instruction: 'Edit it' },
    }),
    create: (file, content) => ({ name: 'write_file', input: { file_path: file, content } }),
    run: (command) => ({ name: 'run_shell_command', input: { command } }),
    bridged: prefixed('mcp_greenloop_'),
  },
  {
    preset: 'codex',
    pinned: '@agentclientprotocol/codex-acp@2.13.0',
    setUp: ({ apiKey, baseUrl }) => ({
      env: { SCRIPTED_KEY: apiKey },
      files: {
        '.codex/config.toml': [
          'model = "scripted"',
          'model_provider = "scripted"',
          '[model_providers.scripted]',
          'name = "Scripted"',
          `base_url = "${baseUrl}"`,
          'env_key = "SCRIPTED_KEY"',
          'wire_api = "responses"',
        ].join('\n'),
      },
    }),
    read: (file) => ({ name: 'exec_command', input: { cmd: `cat '${file}'` } }),
    edit: (file, from, to) => patch(`*** Update File: ${file}\n@@\n-${from}\n${to.replace(/^/gm, '+')}`),
    create: (file, text) => patch(`*** Add File: ${file}\n${text.trimEnd().replace(/^/gm, '+')}`),
    run: (cmd) => ({
      name: 'exec_command',
      input: { cmd, sandbox_permissions: 'require_escalated', justification: 'To write' },
    }),
    bridged: namespacedCall,
  },
];
