import path from 'node:path';
import { z } from 'zod';
import { judgeCommand } from '../permissions/judge-command.ts';
import { shellPath } from '../platform/shell-process.ts';
import { locate, missing, nameOf, statIfPresent } from './files.ts';
import { optional } from './parameters.ts';
import { type CommandResult, type Tool, ToolError } from './tool.ts';

const DEFAULT_TIMEOUT_SECONDS = 120;
const MAX_TIMEOUT_SECONDS = 3600;
/** Below what the system takes as one argument. */
const MAX_COMMAND_BYTES = process.platform === 'win32' ? 8000 : 100_000;
const SHELL = path.basename(shellPath());

const input = z.object({ command: z.string(), cwd: optional(z.string()), timeout_seconds: optional(z.number()) });

export const executeCommand: Tool<z.infer<typeof input>> = {
  name: 'execute_command',
  description: `Run a command in a new ${SHELL} shell, in the project root or cwd, and get its output and exit code. It is stopped after timeout_seconds (default ${DEFAULT_TIMEOUT_SECONDS}), so start no servers or watchers.`,
  input,

  async action({ command, cwd = '.' }, context) {
    if (command.trim() === '') throw new ToolError('The command is empty.');
    if (command.includes('\0')) throw new ToolError('A command cannot hold a NUL character.');
    if (Buffer.byteLength(command) > MAX_COMMAND_BYTES) {
      throw new ToolError(`A command can have at most ${MAX_COMMAND_BYTES} bytes. Write long text with write_to_file.`);
    }
    return judgeCommand(context.root, command, (await locate(cwd, context)).absolute);
  },

  async run({ command, cwd = '.', timeout_seconds = 0 }, context) {
    const folder = await locate(cwd, context);
    const stats = await statIfPresent(folder);
    if (!stats) throw missing(folder);
    if (!stats.isDirectory()) throw new ToolError(`cwd must be a folder, and ${nameOf(folder)} is not.`);
    const seconds = timeout_seconds > 0 ? Math.min(timeout_seconds, MAX_TIMEOUT_SECONDS) : DEFAULT_TIMEOUT_SECONDS;
    const result = await context.runCommand({ command, cwd: folder.absolute, timeoutMs: Math.ceil(seconds * 1000) });
    return {
      output: `${ending(result, seconds)}\n${result.output.trimEnd() || '(no output)'}`,
      failed: result.timedOut || result.exitCode !== 0,
      card: { kind: 'command', exitCode: result.exitCode, durationMs: result.durationMs },
    };
  },
};

function ending({ exitCode, timedOut }: CommandResult, seconds: number): string {
  if (timedOut)
    return `Timed out after ${seconds} s and was stopped. timeout_seconds can be up to ${MAX_TIMEOUT_SECONDS}.`;
  return exitCode === null ? 'Stopped before it finished.' : `Exit code ${exitCode}.`;
}
