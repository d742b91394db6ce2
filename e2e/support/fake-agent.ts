import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { quote } from '../../electron/builds/detect/shell-words.ts';

/** One thing that the fake agent does. Paths are from the project root. */
export type AgentStep =
  | { say: string }
  | { think: string }
  /** A `session/update`, as it is. */
  | { update: Record<string, unknown> }
  /** Asks for permission unless `asks` is false, then writes through the client or by itself. */
  | { edit: string; text: string; via?: 'client' | 'itself'; asks?: boolean; ignoresNo?: boolean }
  /** Asks for permission for this call, and reports it as done if it gets it. */
  | { ask: Record<string, unknown>; options?: string[] }
  /** Asks, then runs the command in the client's terminal. */
  | { run: string; env?: Record<string, string>; killAt?: string; limit?: number }
  /** Any request to the client. `path` is made absolute. */
  | { request: string; params: Record<string, unknown> }
  /** Asks as an agent does, then calls the bridge. With `leaves`, it does not wait for the result. */
  | { tool: string; input?: Record<string, unknown>; leaves?: boolean }
  | { listTools: true }
  /** Writes and says nothing of it. */
  | { sneak: string; text: string }
  | { stdout: string }
  | { stderr: string }
  /** Starts a process that leaves the agent's session, and holds its pipes. */
  | { child: true }
  /** Waits for a file beside the script, for a cancel, or for ever. */
  | { wait: 'release' | 'cancel' | 'ever' }
  | { exit: number }
  | { fail: { code: number; message: string } }
  | { end: Record<string, unknown> };

export interface AgentScript {
  /**
   * The steps for each prompt, counted across the agent's processes. `REVIEW_ID` stands for the one in the prompt, and
   * `BRIDGE_KEY` for the bridge's.
   */
  prompts?: AgentStep[][];
  /** Before it speaks the protocol. */
  atStart?: AgentStep[];
  protocolVersion?: number;
  capabilities?: Record<string, unknown>;
  modes?: Record<string, unknown>;
  needsLogin?: boolean;
  forgetsSessions?: boolean;
}

/** What the agent saw: a request that it got, or the answer to a step. */
export interface Sighting {
  what: string;
  // oxlint-disable-next-line typescript/no-explicit-any -- whatever went over the wire
  value: any;
}

export function nodeCommand(...args: string[]): string {
  return [process.execPath, ...args].map((word) => quote(word, process.platform)).join(' ');
}

function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // In a container, nothing may reap an orphan.
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** A real process that speaks the Agent Client Protocol from a script, and keeps a record of what it saw. */
export class FakeAgent {
  readonly command: string;
  readonly #folder: string;

  /** `folder` must lie outside the project. */
  constructor(folder: string, script: AgentScript) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(path.join(folder, 'script.json'), JSON.stringify(script));
    this.#folder = folder;
    this.command = nodeCommand(path.join(import.meta.dirname, 'fake-agent-main.ts'), folder);
  }

  saw(what: string): Sighting['value'][] {
    const file = path.join(this.#folder, 'seen.jsonl');
    const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n').slice(0, -1) : [];
    return lines
      .map((line) => JSON.parse(line) as Sighting)
      .flatMap((each) => (each.what === what ? [each.value] : []));
  }

  get prompts(): string[] {
    return this.saw('session/prompt').map(({ prompt }) => prompt[0].text);
  }

  /** Those of its processes, and of their children, that still run. */
  get survivors(): number[] {
    return this.saw('pid').filter(isAlive);
  }

  release(): void {
    writeFileSync(path.join(this.#folder, 'release'), '');
  }
}
