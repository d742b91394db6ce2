import type { Rule } from './approval.ts';
import type { AutofixView } from './autofix.ts';
import type { ChatSummary } from './chat.ts';
import type { Failure } from './failure.ts';
import type { GitView } from './git.ts';
import type { JobRef, JobView } from './jobs.ts';
import type { McpServerView } from './mcp.ts';

/** A command from the project's configuration, as the trust dialog lists it. */
export interface ConfiguredCommand extends JobRef {
  /** Changes whenever anything that decides what runs changes. Trust is given to these. */
  id: string;
  command: string;
  /** Further lines that decide what runs: the body of an npm script, the `fix` command, `cwd`, `env`. */
  details: string[];
}

export interface TrustView {
  trusted: boolean;
  /** Commands that wait for the user's yes: all of them at first, later those that appeared or changed. */
  pending: ConfiguredCommand[];
  /** It is the user's home folder, or holds that. */
  holdsHome?: boolean;
}

export interface ConfigView {
  source: 'file' | 'detected';
  /** Faults in `build.yml` and the parser files. While there are any, the last good configuration runs. */
  failures: Failure[];
}

export interface ProjectView {
  id: string;
  root: string;
  name: string;
  trust: TrustView;
  config: ConfigView;
  /** Builds in dependency order, then deploy entries, then scripts. */
  jobs: JobView[];
  autofix: AutofixView;
  /** The most recently updated first. */
  chats: ChatSummary[];
  rules: Rule[];
  /** Null outside a repository, without git, and until the project is trusted. */
  git: GitView | null;
  mcp: McpServerView[];
  /** In plan mode the agent asks one question at a time, and proposes a solution before it writes the plan. */
  flow: boolean;
}

export interface RecentProject {
  root: string;
  name: string;
  openedAt: number;
}

/** A place in the window to bring forward. */
export interface Destination {
  projectId: string;
  chatId?: string;
  /** Change sets whose diff opens with the chat. */
  changeSets?: string[];
}

/** News for the user, who may be looking elsewhere. */
export interface Notice {
  /** `offer`: nothing went wrong, and what is left is the user's own. */
  kind: 'green' | 'needsYou' | 'needsModel' | 'offer' | 'cardWaiting';
  projectName: string;
  builds: string[];
  destination: Destination;
}
