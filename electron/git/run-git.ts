import { execFile } from 'node:child_process';
import { withoutRepositoryVariables } from '../platform/shell-environment.ts';

export interface GitOptions {
  cwd: string;
  env: Record<string, string>;
  /** The exit codes that are an answer and no failure. By default only 0. */
  accept?: readonly number[];
}

export interface GitResult {
  exitCode: number;
  stdout: string;
}

export class GitError extends Error {
  /** Undefined when git did not start, or was killed. */
  readonly exitCode: number | undefined;

  constructor(args: readonly string[], exitCode: number | undefined, detail: string) {
    super(`git ${args.join(' ')} failed: ${detail}`);
    this.exitCode = exitCode;
  }
}

/** Runs the system's git, with no shell between. It takes no lock that could make the user's own git fail. */
export function runGit(args: readonly string[], { cwd, env, accept = [0] }: GitOptions): Promise<GitResult> {
  const options = {
    cwd,
    env: { ...withoutRepositoryVariables(env), GIT_TERMINAL_PROMPT: '0' },
    maxBuffer: Infinity,
    windowsHide: true,
  };
  return new Promise((resolve, reject) => {
    const child = execFile('git', ['--no-optional-locks', ...args], options, (error, stdout, stderr) => {
      const code = error ? error.code : 0;
      const exitCode = typeof code === 'number' ? code : undefined;
      if (exitCode !== undefined && accept.includes(exitCode)) resolve({ exitCode, stdout });
      else reject(new GitError(args, exitCode, stderr.trim() || (error?.message ?? 'exit code 0')));
    });
    child.stdin?.end();
  });
}
