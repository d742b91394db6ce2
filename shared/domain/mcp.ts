import type { Failure } from './failure.ts';

/** `project`: from `.mcp.json`. `user`: the user's own, in every project. */
export type McpSource = 'project' | 'user';

export type McpState =
  /** It is from the folder, and waits for the user's yes. */
  | 'unconfirmed'
  /** It starts when a chat first needs it. */
  | 'idle'
  | 'starting'
  | 'connected'
  | 'failed'
  /** Its entry, or the whole file, cannot be understood. */
  | 'invalid'
  | 'disabled'
  /** The project has a server of the same name. */
  | 'replaced';

/** What an entry runs or contacts. It never holds the value of a header or of a variable. */
export interface McpTarget {
  transport: 'stdio' | 'http' | 'sse';
  /** The command line or the address, as written. */
  text: string;
  /** The names of the variables or headers that the entry sets. */
  sets: string[];
  /** The names of the user's variables that it takes by `${NAME}`. */
  reads: string[];
}

export interface McpServerView {
  /** Changes whenever the entry does. Trust is given to these. */
  id: string;
  /** For a file that cannot be understood, the file's. */
  name: string;
  source: McpSource;
  state: McpState;
  /** Absent when the state is `invalid`. */
  target?: McpTarget;
  tools: { name: string; description: string }[];
  failure?: Failure;
  /** After a failure, the end of what it printed. */
  stderr?: string;
  warnings: Failure[];
}

/** Whether what the user typed for a new server is its address, and not its command line. */
export function isWebAddress(target: string): boolean {
  return /^\s*https?:\/\//i.test(target);
}
