import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Action } from '../../electron/permissions/action.ts';
import { writeAtomically } from '../../electron/platform/atomic-write.ts';
import { contentHash } from '../../electron/platform/content-hash.ts';
import { type Tool, type ToolContext, ToolError, type ToolResult } from '../../electron/tools/tool.ts';
import type { Files } from './folders.ts';
import { temporaryProject } from './project.ts';

export interface ToolBench {
  root: string;
  context: ToolContext;
  action: (tool: Tool, input: unknown) => Promise<Action>;
  /** Calls a tool as a chat does once the gate has let it through, and remembers what the model has seen. */
  call: (tool: Tool, input: unknown) => Promise<ToolResult>;
  /** The message of the ToolError that the call must end in. */
  mistake: (tool: Tool, input: unknown) => Promise<string>;
  bytes: (file: string) => Buffer;
}

/** A temporary project in which to call tools with no chat around them. */
export function toolBench(files: Files = {}, overrides: Partial<ToolContext> = {}): ToolBench {
  const root = temporaryProject(files);
  const seen: Record<string, string> = {};
  const context: ToolContext = {
    root,
    signal: new AbortController().signal,
    seenHash: (file) => seen[file],
    writeFile: (file, content, expectedHash) =>
      writeAtomically(file, content, {
        beforeCommit() {
          const present = existsSync(file) ? contentHash(readFileSync(file)) : null;
          if (present !== expectedHash) throw new Error('The tool expected other content.');
        },
      }),
    runCommand: () => Promise.reject(new Error('This test runs no commands.')),
    takeLease: () => Promise.resolve(),
    allows: () => Promise.resolve(false),
    ...overrides,
  };
  const action: ToolBench['action'] = (tool, input) => tool.action(tool.input.parse(input), context);
  const call: ToolBench['call'] = async (tool, input) => {
    await action(tool, input);
    const result = await tool.run(tool.input.parse(input), context);
    Object.assign(seen, result.seen);
    return result;
  };
  const mistake: ToolBench['mistake'] = (tool, input) =>
    call(tool, input).then(
      ({ output }) => Promise.reject(new Error(`The call succeeded: ${output}`)),
      (error: unknown) => (error instanceof ToolError ? error.message : Promise.reject(error as Error)),
    );
  return { root, context, action, call, mistake, bytes: (file) => readFileSync(path.join(root, file)) };
}
