import type { Mode } from '#shared/domain/approval.ts';

/** A path as the gate judges it: after links are resolved. */
export interface JudgedPath {
  absolute: string;
  /** From the project root, with forward slashes. Absent when the path is outside the project. */
  relative?: string;
  protected: boolean;
}

/** One simple command of a command line, also from inside a substitution. */
export interface CommandPart {
  words: string[];
  /** False when a prefix rule must not cover it, as with `X=1 cmd`, `> file` or `find -exec`. */
  plain: boolean;
  /** The folder that it runs in, from the project root (`.` for the root). Absent when that is not certain. */
  cwd?: string;
}

export interface CommandAction {
  kind: 'command';
  command: string;
  cwd: JudgedPath;
  /** Absent when the grammar cannot account for all of the text. */
  parts?: CommandPart[];
  destructive: boolean;
  /** The arguments and redirection targets that name paths. */
  paths: JudgedPath[];
  /** Those of `paths` that it is known to change. */
  writes?: JudgedPath[];
  /** It is known to change what checkpoints leave out: ignored folders, installed packages or git's data. */
  unwatched?: true;
  /** It may add an `ignore:` rule to a parser file. */
  addsIgnoreRule?: boolean;
}

export interface WriteAction {
  kind: 'write';
  path: JudgedPath;
  /** It adds an `ignore:` rule to a parser file, which could hide any problem. */
  addsIgnoreRule?: boolean;
}

/** What a tool call would do. The gate sees nothing else of it. */
export type Action =
  | { kind: 'none' }
  | { kind: 'read'; path: JudgedPath }
  | WriteAction
  | CommandAction
  /** `host` is lower case, with its port unless that is the scheme's own. */
  | { kind: 'host'; host: string }
  /** A tool of an MCP server or of an external agent: nothing is known of what it does. */
  | { kind: 'foreign' }
  /** Runs the project's own builds. */
  | { kind: 'builds' }
  | { kind: 'mode'; mode: Mode };
